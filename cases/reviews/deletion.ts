import { Problem } from '../../common/problem.js';
import type { Caller } from '../../storage/accounts/key-store.js';
import { type Deletable, dependantsOf } from '../../storage/reviews/dependants.js';
import type { Lab } from '../lab.js';
import { requireReviewer } from '../roles.js';

/** Refuses a deletion that would take away what a report rests on, or a signature. Gives the verdicts that will go. */
export async function requireDeletable(
  { database }: Pick<Lab, 'database'>,
  caller: Caller,
  kind: Deletable,
  id: string,
): Promise<string[]> {
  const { verdictIds, reports } = await dependantsOf(database, kind, id);
  if (reports.length > 0) {
    const detail = `The issued report ${reports.join(', ')} rests on this ${kind}. To correct it, withdraw the verdict and amend the report. To erase it, an admin deletes the case.`;
    throw new Problem('conflict', detail);
  }
  if (verdictIds.length > 0 && !caller.admin)
    requireReviewer(caller, `Deleting a ${kind} that has been reviewed`);
  return verdictIds;
}
