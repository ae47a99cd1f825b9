import type { Pedigree } from '../../genomics/inheritance/pedigree.js';
import type { Job, JobOptions } from '../../storage/jobs/job.js';
import { caseOfJob, readJobDetails } from '../job-case.js';
import type { Lab } from '../lab.js';
import { draftReport } from './draft.js';
import type { Draft, Finding, LeftOut } from './report.js';

export interface JobReport extends Draft, Pick<JobOptions, 'sample_name' | 'sample_type'> {
  job_id: string;
  samples: string[];
  pedigree: Pedigree | null;
  reference: Job['reference'];
  secondary_findings: { gene_list: string; findings: Finding[] } | null;
}

/** Programs hand a job's report on whole, so it does not name what the patient may not be told. */
function unnamedWithoutConsent(entry: LeftOut): LeftOut {
  return entry.code === 'no_consent' ? { ...entry, gene: null, name: null } : entry;
}

/** The draft of a job as a case of its own, with its secondary findings in a list apart. */
export async function jobReport(
  lab: Lab,
  job: Job,
  signal?: AbortSignal,
): Promise<{ report: JobReport; draft: Draft }> {
  const draft = await draftReport(lab, await caseOfJob(lab, job), signal);
  const { pedigree } = await readJobDetails(lab, job);
  const { consent, gene_list } = draft.secondary;
  const secondary = draft.findings.filter(({ section }) => section === 'secondary');
  const report = {
    ...draft,
    job_id: job.id,
    sample_name: job.options.sample_name,
    sample_type: job.options.sample_type,
    samples: pedigree?.members.map(({ sample }) => sample) ?? draft.people.flatMap(({ samples }) => samples),
    pedigree,
    reference: job.reference,
    findings: draft.findings.filter((finding) => !secondary.includes(finding)),
    secondary_findings: consent ? { gene_list, findings: secondary } : null,
    left_out: draft.left_out.map(unnamedWithoutConsent),
    limitations: [
      ...draft.incomplete.map(({ message }) => `This report is incomplete. ${message}`),
      ...draft.failed_checks.map(({ message }) => message),
      ...draft.limitations,
    ],
  };
  return { report, draft };
}
