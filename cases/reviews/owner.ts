import { invalidField } from '../../common/problem.js';
import type { VerdictOwner } from '../../storage/reviews/verdict.js';
import type { Case } from '../case.js';
import { findCase } from '../find-case.js';
import { caseAroundJob } from '../job-case.js';
import type { Lab } from '../lab.js';

/** The case that a classification or a verdict is about. Null where it names neither a case nor a job. */
export async function caseOfOwner(
  lab: Pick<Lab, 'database' | 'jobs'>,
  accountId: string,
  { case_id, job_id }: VerdictOwner,
): Promise<Case | null> {
  if (case_id !== null) return findCase(lab, accountId, case_id);
  const job = job_id === null ? null : await lab.jobs.find(job_id);
  return job && caseAroundJob(lab, job);
}

export function requireJobOfCase(ofCase: Case, jobId: string): void {
  if (!ofCase.jobs.some(({ job }) => job.id === jobId))
    throw invalidField(
      'case_id',
      `the case does not hold this job; link it with POST /cases/${ofCase.id}/jobs`,
    );
}
