import { webhookSignature } from '../../common/webhook-signature.js';
import type { Services } from '../../runtime/services.js';
import { guardedRequest } from '../../transfer/request.js';

const ANSWER_WITHIN_MS = 15_000;

export interface Webhook {
  accountId: string;
  url: string;
  /** The same for each attempt. */
  id: string;
  /** It holds no patient data: the receiver fetches what it names with its own key. */
  event: object;
}

export async function postWebhook(
  { accounts }: Services,
  { accountId, url, id, event }: Webhook,
  signal: AbortSignal,
): Promise<void> {
  const { webhookSecret } = await accounts.byId(accountId);
  const message = { id, timestamp: String(Math.floor(Date.now() / 1000)), body: JSON.stringify(event) };
  const response = await guardedRequest(url, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      'webhook-id': message.id,
      'webhook-timestamp': message.timestamp,
      'webhook-signature': webhookSignature(webhookSecret, message),
    },
    body: message.body,
    signal: AbortSignal.any([signal, AbortSignal.timeout(ANSWER_WITHIN_MS)]),
  });
  response.body.on('error', () => {}).destroy();
  if (response.status < 200 || response.status > 299)
    throw new Error(`The receiver answered ${response.status}.`);
}
