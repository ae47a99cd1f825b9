import { invalidField } from '../common/problem.js';
import type { Warning } from '../common/warning.js';
import { shortList } from '../genomics/classification/wording.js';
import { parsePed } from '../genomics/inheritance/ped-file.js';
import { buildPedigree, type FamilyMember } from '../genomics/inheritance/pedigree.js';
import type { Caller } from '../storage/accounts/key-store.js';
import { type JobCaseDetails, JobCaseStore } from '../storage/cases/job-case-store.js';
import type { Job } from '../storage/jobs/job.js';
import { recordJobChecks } from './checks/index.js';
import { jobAsCase, readJobDetails } from './job-case.js';
import type { Lab } from './lab.js';
import { requireFindingsKept } from './reports/findings-kept.js';

const PEOPLE_NAMED = 10;

/** Changes what is said of a job as a case of its own. */
export async function changeJobDetails(
  lab: Lab,
  caller: Caller,
  job: Job,
  changes: Partial<JobCaseDetails>,
): Promise<void> {
  const details = await readJobDetails(lab, job);
  const [before, after] = [details, { ...details, ...changes }].map((said) => jobAsCase(job, said));
  await requireFindingsKept(lab, before, after, caller);
  await new JobCaseStore(lab.database).update(job.id, changes, details);
  if (changes.pedigree !== undefined && job.status === 'completed') await recordJobChecks(lab, job);
}

export async function setJobPedigree(
  lab: Lab,
  caller: Caller,
  job: Job,
  { members, ped, proband }: { members?: FamilyMember[]; ped?: string; proband?: string },
): Promise<Warning[]> {
  if ((members === undefined) === (ped === undefined))
    throw invalidField('members', 'give either members or ped');
  const samples = job.samples.map(({ name }) => name);
  const { members: family, unsequenced } = members ? { members, unsequenced: [] } : parsePed(ped!, samples);
  await changeJobDetails(lab, caller, job, { pedigree: buildPedigree(family, samples, proband) });
  // A misspelt name looks just like a relative who was not sequenced.
  const message = `These people of the PED file are no samples of this job, and were left out: ${shortList(unsequenced, PEOPLE_NAMED)}.`;
  return unsequenced.length > 0 ? [{ code: 'people_not_in_job', message, count: unsequenced.length }] : [];
}
