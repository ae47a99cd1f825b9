import type { Signature } from '../../cases/reviews/sign.js';
import { requireReviewer } from '../../cases/roles.js';
import type { RouteContext } from '../http/route.js';

/** The caller's signature for this request, if they may sign. */
export function signatureOf({ caller, newId, response }: RouteContext, act?: string): Signature {
  return {
    reviewId: newId,
    accountId: caller.account.id,
    reviewer: requireReviewer(caller, act),
    keyId: caller.keyId,
    via: 'http',
    requestId: response.locals.requestId,
  };
}
