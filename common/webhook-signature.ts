import { createHmac } from 'node:crypto';

/** The `webhook-signature` header of the Standard Webhooks scheme. */
export function webhookSignature(
  secret: string,
  message: { id: string; timestamp: string; body: string },
): string {
  const key = Buffer.from(secret.replace(/^whsec_/, ''), 'base64');
  return `v1,${createHmac('sha256', key).update(`${message.id}.${message.timestamp}.${message.body}`).digest('base64')}`;
}
