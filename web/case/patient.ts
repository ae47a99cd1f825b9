import type { JobView } from '../../api/jobs/schemas.js';
import type { CaseView } from '../../api/workbench/schemas.js';
import { jobPath } from '../../client/jobs.js';
import { useApi } from '../app/requests.js';

/** Undefined until it has been read, and null where the job has none. */
export function usePedigree(job: JobView): CaseView['pedigree'] | undefined {
  return useApi<CaseView>(`${jobPath(job.job_id)}/case`).data?.pedigree;
}

/** The sample that the case is about: the proband, or the tumour. */
export function patientOf(job: JobView, pedigree: CaseView['pedigree'] | undefined): string | undefined {
  return pedigree?.proband ?? job.samples.find(({ role }) => role === 'tumor')?.name;
}
