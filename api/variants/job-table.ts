import { queryJob } from '../../cases/job-table.js';
import { Problem } from '../../common/problem.js';
import { checkedPath } from '../../storage/blobs/checked.js';
import { type Job, mainFile } from '../../storage/jobs/job.js';
import { readRows } from '../../storage/variant-tables/page.js';
import type { Statement } from '../../storage/variant-tables/statement.js';
import type { StoredRow } from '../../storage/variant-tables/stored-row.js';
import type { RouteContext } from '../http/route.js';

export type Context = Pick<RouteContext, 'services' | 'caller' | 'signal'>;

export function requireResults(job: Job): Job {
  if (job.status === 'completed') return job;
  throw new Problem('conflict', `The job is ${job.status}, and has variants only once it is completed.`);
}

export function resultPath(
  { services, signal }: Context,
  job: Job,
  kind: 'vcf' | 'parquet',
): Promise<string> {
  return checkedPath(services.blobs, mainFile(requireResults(job), kind)!, signal);
}

export async function queryTable<Result>(
  context: Context,
  job: Job,
  query: (statement: Statement) => Promise<Result>,
): Promise<Result> {
  return queryJob(context.services, requireResults(job), query, context.signal);
}

export async function requireRow(statement: Statement, rowId: number): Promise<StoredRow> {
  const [row] = await readRows(statement, [rowId]);
  if (row) return row;
  throw new Problem('not_found', 'The job has no variant with that row_id.');
}
