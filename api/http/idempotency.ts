import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { invalidField, Problem } from '../../common/problem.js';
import { type IdempotencyKey, LEASE_SECONDS } from '../../storage/idempotency/idempotency-store.js';
import { type Reply, type Route, type RouteContext, takesIdempotencyKey } from './route.js';

const LONGEST_KEY = 255;
const WAIT_FOR_FIRST_MS = 60_000;
const POLL_MS = 100;

/** Runs a POST once for each `Idempotency-Key`, and gives the first answer to every repeat. */
export async function answerOnce(
  route: Route,
  context: RouteContext,
  answer: () => Promise<Reply | void>,
): Promise<Reply | void> {
  const header = takesIdempotencyKey(route) ? context.request.get('idempotency-key') : undefined;
  if (!header) return answer();
  if (header.length > LONGEST_KEY)
    throw invalidField('Idempotency-Key', `is longer than ${LONGEST_KEY} characters`);

  const key = { accountId: context.caller.account.id, key: header };
  const earlier = await claimOrReplay(route, context, key);
  if (earlier !== null) return { ...earlier, headers: { ...earlier.headers, 'Idempotent-Replayed': 'true' } };

  const { idempotency } = context.services;
  const renewal = setInterval(() => idempotency.renew(key).catch(() => {}), (LEASE_SECONDS * 1000) / 3);
  let reply: Reply | void = undefined;
  try {
    return (reply = await answer());
  } finally {
    clearInterval(renewal);
    // If this fails the lease runs out, and the route's `recover` finds what was made.
    await idempotency.settle(key, reply ?? null).catch(() => {});
  }
}

/** The first request's answer, or null once this request holds the key. */
async function claimOrReplay(
  route: Route,
  context: RouteContext,
  key: IdempotencyKey,
): Promise<Reply | null> {
  const { idempotency } = context.services;
  const fingerprint = fingerprintOf(route, context);
  for (const deadline = Date.now() + WAIT_FOR_FIRST_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    const earlier = await idempotency.find<Reply>(key);
    if (earlier?.leased && earlier.reply === null) continue;
    const reply = earlier && (earlier.reply ?? (await route.recover?.(context, earlier.resourceId)));
    if (reply) {
      if (earlier.fingerprint === fingerprint) return reply;
      throw new Problem(
        'conflict',
        'This Idempotency-Key was used for a different request, or by another signer. Use a new key.',
      );
    }
    if (
      await idempotency.claim(key, {
        fingerprint,
        resourceId: context.newId,
        abandonedId: earlier?.resourceId,
      })
    )
      return null;
  }
  throw new Problem(
    'conflict',
    'The first request with this Idempotency-Key is still being answered. Try again later.',
  );
}

/** What a reviewer signs is theirs alone, so another holder's request is never a repeat of it. */
function fingerprintOf({ path, signs }: Route, { caller, params, query, body, files }: RouteContext): string {
  const contents = files.map(({ field, sha256 }) => `${field}:${sha256}`).sort();
  return createHash('sha256')
    .update(
      JSON.stringify([
        path,
        params,
        query,
        body,
        contents,
        ...(signs ? [caller.holder, caller.reviewer] : []),
      ]),
    )
    .digest('hex');
}
