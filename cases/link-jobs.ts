import { invalidField, Problem } from '../common/problem.js';
import type { Caller } from '../storage/accounts/key-store.js';
import type { SampleLink } from '../storage/cases/case.js';
import { CaseStore } from '../storage/cases/case-store.js';
import { inTransaction, type Queryable } from '../storage/database.js';
import type { Job } from '../storage/jobs/job.js';
import { SweepStore } from '../storage/jobs/sweep-store.js';
import type { Case } from './case.js';
import { findCase, requireOwn } from './find-case.js';
import type { Lab } from './lab.js';
import { requireFindingsKept } from './reports/findings-kept.js';
import { requireAdmin } from './roles.js';
import { checkedLinks, type GivenLinks, linksByName } from './sample-links.js';

export const MOST_JOBS = 100;

/** For a transaction, such as the one that makes the job. Null `samples` links by name. */
export async function saveLink(
  connection: Queryable,
  caseId: string,
  job: Pick<Job, 'id' | 'accountId' | 'options'>,
  samples: SampleLink[] | null,
): Promise<void> {
  const store = new CaseStore(connection);
  requireOwn(await store.find(caseId, { lock: true }), job.accountId);
  const assembly = await store.assemblyOf(caseId);
  if (assembly !== null && assembly !== job.options.assembly) {
    const detail = `The case's jobs are on ${assembly}, and this one is on ${job.options.assembly}. A case has one assembly.`;
    throw new Problem('assembly_mismatch', detail);
  }
  await store.link(caseId, { jobId: job.id, samples }, job.options.sample_name);
  if ((await store.links(caseId)).length > MOST_JOBS)
    throw new Problem('conflict', `A case may hold ${MOST_JOBS} jobs. Unlink one first.`);
}

function withoutJob(ofCase: Case, jobId: string): Case {
  return { ...ofCase, jobs: ofCase.jobs.filter(({ job }) => job.id !== jobId) };
}

/** Adds a job to the case, or says anew whose its samples are. Without `given`, they are linked by name. */
export async function linkJob(
  lab: Lab,
  caller: Caller,
  id: string,
  job: Job,
  given?: GivenLinks,
): Promise<Case> {
  const before = await findCase(lab, caller.account.id, id);
  if (job.status === 'failed' || job.status === 'cancelled')
    throw new Problem('conflict', `The job is ${job.status}, so it has no variants to give the case.`);
  const samples = given ? checkedLinks(before, job, given) : null;
  if (job.status === 'completed' && (samples ?? linksByName(before, job)).length === 0)
    throw invalidField(
      'samples',
      "is required, since no sample of the job has the name of one of the case's people.",
    );
  const jobs = [...withoutJob(before, job.id).jobs, { job, samples: samples ?? linksByName(before, job) }];
  await requireFindingsKept(lab, before, { ...before, jobs }, caller);
  await inTransaction(lab.database, (connection) => saveLink(connection, id, job, samples));
  return findCase(lab, caller.account.id, id);
}

/** The job itself is kept. */
export async function unlinkJob(lab: Lab, caller: Caller, id: string, jobId: string): Promise<Case> {
  const before = await findCase(lab, caller.account.id, id);
  if (!before.jobs.some(({ job }) => job.id === jobId))
    throw new Problem('not_found', 'The case has no such job.');
  await requireFindingsKept(lab, before, withoutJob(before, jobId), caller);
  await new CaseStore(lab.database).unlink(id, jobId);
  return findCase(lab, caller.account.id, id);
}

/** Erases the case with its verdicts and reports, and each job that no other case holds. Gives those jobs' ids. */
export async function eraseCase(lab: Lab, caller: Caller, id: string): Promise<string[]> {
  return inTransaction(lab.database, async (connection) => {
    const store = new CaseStore(connection);
    requireOwn(await store.find(id, { lock: true }), caller.account.id);
    requireAdmin(caller, 'Erasing a case');
    const jobIds = await store.remove(id);
    for (const jobId of jobIds) await new SweepStore(connection).deleteJob(jobId);
    return jobIds;
  });
}
