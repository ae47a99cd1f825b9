import { timingSafeEqual } from 'node:crypto';
import { webhookSignature } from '../common/webhook-signature.js';

const TOLERANCE_SECONDS = 300;

/** Whether a webhook's raw body was signed with the account's secret in the last five minutes. */
export function verifyWebhook(
  secret: string,
  headers: Record<string, string | string[] | undefined>,
  body: string,
): boolean {
  const [id, timestamp, signature] = ['id', 'timestamp', 'signature'].map((name) =>
    String(headers[`webhook-${name}`]),
  );
  const [given, expected] = [signature, webhookSignature(secret, { id, timestamp, body })].map((text) =>
    Buffer.from(text),
  );
  const fresh = Math.abs(Date.now() / 1000 - Number(timestamp)) <= TOLERANCE_SECONDS;
  return fresh && given.length === expected.length && timingSafeEqual(given, expected);
}
