import type { Request } from 'express';
import { Problem } from '../../common/problem.js';
import type { Services } from '../../runtime/services.js';
import type { Caller } from '../../storage/accounts/key-store.js';
import { requestCounter } from '../../storage/accounts/request-counter.js';

/** Finds who is calling and counts the request against their account. */
export function gatekeeper({ keys, database, settings }: Services): (request: Request) => Promise<Caller> {
  const count = requestCounter(database);
  return async (request) => {
    const secret = /^Bearer +(\S+) *$/i.exec(request.get('authorization') ?? '')?.[1];
    if (secret === undefined)
      throw new Problem('unauthorized', 'Send an API key as "Authorization: Bearer <API_KEY>".');
    const caller = await keys.authenticate(secret);
    if (caller === null)
      throw new Problem(
        'unauthorized',
        'This API key is unknown or revoked, or its sign-in has expired. Ask the operator for a new one.',
      );

    const limit = caller.account.requestsPerMinute ?? settings.VARLOOM_REQUESTS_PER_MINUTE;
    const { requests, msLeftInMinute } = await count(caller.account.id);
    if (requests <= limit) return caller;
    const retryAfterSeconds = Math.max(1, Math.ceil(msLeftInMinute / 1000));
    const detail = `The account may make ${limit} requests a minute. Try again in ${retryAfterSeconds} seconds.`;
    throw new Problem('rate_limited', detail, { retryAfterSeconds });
  };
}

export function requirePaidTier({ account }: Caller, feature: string): void {
  if (account.tier !== 'free') return;
  throw new Problem(
    'tier_required',
    `${feature} needs the trial, plus or pro tier, and this account is on free. Ask the operator.`,
  );
}
