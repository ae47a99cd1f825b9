import { Problem } from '../common/problem.js';
import type { Caller } from '../storage/accounts/key-store.js';

/** Gives the name to sign with. `act` begins the refusal's sentence. */
export function requireReviewer({ reviewer, holder }: Caller, act = 'A review'): string {
  if (reviewer && holder) return holder;
  throw new Problem(
    'reviewer_required',
    `${act} needs a reviewer key that names its holder. The operator can make one with "varloom keys create --holder NAME --reviewer".`,
  );
}

export function requireAdmin({ admin }: Caller, act: string): void {
  if (admin) return;
  throw new Problem(
    'admin_required',
    `${act} needs an admin key. The operator can make one with "varloom keys create --admin".`,
  );
}
