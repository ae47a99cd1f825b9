import { Problem } from '../common/problem.js';
import type { CaseRecord } from '../storage/cases/case.js';
import { CaseStore } from '../storage/cases/case-store.js';
import type { Case, CaseJob } from './case.js';
import type { Lab } from './lab.js';
import { resolveLinks } from './sample-links.js';

type Stores = Pick<Lab, 'database' | 'jobs'>;

/** Another account's case gets the same answer as one that does not exist. */
export function requireOwn(record: CaseRecord | null, accountId: string): CaseRecord {
  if (record?.accountId === accountId) return record;
  throw new Problem('not_found', 'This account has no case with that id.');
}

export async function findCase(lab: Stores, accountId: string, caseId: string): Promise<Case> {
  const store = new CaseStore(lab.database);
  const [found, links] = await Promise.all([store.find(caseId), store.links(caseId)]);
  const record = requireOwn(found, accountId);
  const jobs = await Promise.all(
    links.map(async ({ jobId, samples }): Promise<CaseJob[]> => {
      const job = await lab.jobs.find(jobId);
      return job ? [{ job, samples: resolveLinks(record, job, samples) }] : [];
    }),
  );
  return { ...record, ofJob: false, jobs: jobs.flat() };
}

/** The case that holds the job. Null where there is none, or several, as for a cohort of many families. */
export async function onlyCaseOf(lab: Stores, job: { id: string; accountId: string }): Promise<Case | null> {
  const ids = await new CaseStore(lab.database).idsOfJob(job.id);
  return ids.length === 1 ? findCase(lab, job.accountId, ids[0]) : null;
}
