import type { JobView } from '../../api/jobs/schemas.js';
import type { Variant } from '../../client/variants.js';
import { type Query, withQuery } from '../../client/connection.js';

/** What is being analysed: a case, or one job by itself. The tabs that both pages have know only this. */
export interface Scope {
  /** `/cases/ID` or `/jobs/ID`, in the API and in the page's links alike. */
  path: string;
  /** Names it in a request for classifications. */
  owner: { case_id: string; job_id?: undefined } | { job_id: string; case_id?: undefined };
  assembly: JobView['assembly'];
  /** The completed jobs that hold its variants. There is at least one. */
  jobs: JobView[];
  /** The names under which rows have genotypes: a job's samples, or a case's people. */
  samples: string[];
  /** The proband, or the tumour. */
  patient: string | undefined;
  hasPedigree: boolean;
  isSomatic: boolean;
  /** The proband's features, or the tumour's type. */
  phenotypeTerms: string[];
}

export function tabLink({ path }: Pick<Scope, 'path'>, tab: string, query?: Query): string {
  return withQuery(`${path}/${tab}`, query);
}

/** Where the phenotype and the family are entered. */
export function intakeLink(scope: Scope): string {
  return tabLink(scope, scope.owner.case_id ? 'intake' : 'case');
}

/** The value of `open` in the URL. A case's row is named with its job. */
export function rowKey({ job_id, row_id }: Pick<Variant, 'row_id'> & { job_id?: string }): string {
  return job_id === undefined ? String(row_id) : `${job_id}:${row_id}`;
}

/** The job is undefined where the link is older than the case's jobs. */
export function rowOfKey({ jobs }: Scope, key: string): { job: JobView | undefined; rowId: number } {
  const [rowId, jobId = jobs[0].job_id] = key.split(':').reverse();
  return { job: jobs.find(({ job_id }) => job_id === jobId), rowId: Number(rowId) };
}
