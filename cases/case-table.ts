import { createHash, randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { asProblem, Problem } from '../common/problem.js';
import { TABLE_FORMAT } from '../genomics/rows/table-description.js';
import { COLUMNS, type StoredRow, variantRow, type VariantRow } from '../genomics/rows/row.js';
import { checkedPath } from '../storage/blobs/checked.js';
import { digestOfFile } from '../storage/blobs/transfers.js';
import type { SampleLink } from '../storage/cases/case.js';
import {
  CASE_TABLES_PREFIX,
  CaseTableStore,
  type StoredCaseTable,
} from '../storage/cases/case-table-store.js';
import { mainFile } from '../storage/jobs/job.js';
import { mergeTables } from '../storage/variant-tables/merge.js';
import { readRows } from '../storage/variant-tables/page.js';
import { withCallsOf } from '../storage/variant-tables/shown-calls.js';
import type { Statement } from '../storage/variant-tables/statement.js';
import { assemblyOf, type Case, currentJobs, probandOf } from './case.js';
import { findCase } from './find-case.js';
import type { Lab } from './lab.js';
import { columnOf } from './sample-links.js';

/** A row of a case. `row_id` is its place in that job, and `genotypes` is keyed as `columnsOf` says. */
export type CaseRow = VariantRow & { job_id: string };

/** The key of a linked sample in `genotypes`. A job's own case keeps the samples' names. */
export function columnIn({ ofJob }: Case, link: SampleLink): string | null {
  return ofJob ? link.sample : columnOf(link);
}

/** The keys of a row's `genotypes`: the people who have calls, with the proband first. */
export function columnsOf(ofCase: Case): string[] {
  const links = currentJobs(ofCase).flatMap(({ samples }) => samples);
  if (ofCase.ofJob) return links.flatMap(({ sample }) => sample ?? []);
  const proband = probandOf(ofCase)!;
  const columns = [proband, ...ofCase.people].flatMap(({ id }) =>
    links
      .filter(({ person }) => person === id)
      .map(columnOf)
      .sort(),
  );
  return columns.length > 0 ? [...new Set(columns)] : [proband.id];
}

export interface ReadRow {
  variant: CaseRow;
  stored: StoredRow;
}

/** Rows of the case's table by their places in it, with the calls of `columns`. */
export async function readCaseRows(
  ofCase: Case,
  statement: Statement,
  rowIds: readonly number[],
  columns = columnsOf(ofCase),
): Promise<ReadRow[]> {
  const shown = withCallsOf(
    statement.table,
    columns.map((column) => statement.sampleNumber(column) - 1),
  );
  return (await readRows(statement, rowIds, shown.columns)).map((stored) => ({
    stored,
    variant: {
      ...variantRow(stored, shown.table, [...columns.keys()]),
      job_id: ofCase.ofJob ? ofCase.id : (stored.job_id as string),
    },
  }));
}

function recipeOf(ofCase: Case): string {
  const jobs = currentJobs(ofCase).map(({ job, samples }) => [
    job.id,
    mainFile(job, 'parquet')!.sha256,
    samples,
  ]);
  const layout = [TABLE_FORMAT, COLUMNS.map(({ column }) => column)];
  return createHash('sha256')
    .update(JSON.stringify([layout, columnsOf(ofCase), jobs]))
    .digest('hex');
}

function blobOf({ prefix, sha256 }: Pick<StoredCaseTable, 'prefix' | 'sha256'>): {
  blobKey: string;
  sha256: string;
} {
  return { blobKey: `${prefix}/variants.parquet`, sha256 };
}

export interface CaseKey {
  accountId: string;
  caseId: string;
}

/** Merges the tables of the case's jobs, unless that has been done. This is work for a worker. */
export async function buildCaseTable(
  lab: Lab,
  { accountId, caseId }: CaseKey,
  signal?: AbortSignal,
): Promise<void> {
  const ofCase = await findCase(lab, accountId, caseId);
  const store = new CaseTableStore(lab.database);
  const recipe = recipeOf(ofCase);
  if ((await store.find(caseId))?.recipe === recipe) return;
  const samples = columnsOf(ofCase);
  const jobs = await Promise.all(
    currentJobs(ofCase).map(async ({ job, samples: links }) => ({
      jobId: job.id,
      path: await checkedPath(lab.blobs, mainFile(job, 'parquet')!, signal),
      samples: samples.map((column) => links.find((link) => columnOf(link) === column)?.sample),
    })),
  );
  await lab.scratch.use(async (spillDirectory) => {
    const path = join(spillDirectory, 'variants.parquet');
    await mergeTables({ assembly: assemblyOf(ofCase) ?? 'GRCh38', samples, jobs }, path, {
      spillDirectory,
      signal,
    });
    const table = {
      recipe,
      prefix: `${CASE_TABLES_PREFIX}/${randomUUID()}`,
      ...(await digestOfFile(path, signal)),
    };
    await store.expect(table.prefix);
    await lab.blobs.publish(blobOf(table).blobKey, path, signal);
    await store.save(
      caseId,
      jobs.map(({ jobId }) => jobId),
      table,
    );
  });
}

/** Null where the table is missing, out of date or damaged. */
async function storedTablePath(lab: Lab, ofCase: Case, signal?: AbortSignal): Promise<string | null> {
  if (ofCase.ofJob) return checkedPath(lab.blobs, mainFile(ofCase.jobs[0].job, 'parquet')!, signal);
  const store = new CaseTableStore(lab.database);
  const table = await store.find(ofCase.id);
  if (table?.recipe !== recipeOf(ofCase)) return null;
  return checkedPath(lab.blobs, blobOf(table), signal).catch(async (error: unknown) => {
    if (asProblem(error)?.code !== 'data_damaged') throw error;
    await store.forget(table.prefix);
    return null;
  });
}

/** The table of all the case's variants, made first if need be. The gateway passes a `build` that asks a worker. */
export async function caseTablePath(
  lab: Lab,
  ofCase: Case,
  signal?: AbortSignal,
  build = (wanted: CaseKey): Promise<void> => buildCaseTable(lab, wanted, signal),
): Promise<string> {
  const ready = await storedTablePath(lab, ofCase, signal);
  if (ready) return ready;
  await build({ accountId: ofCase.accountId, caseId: ofCase.id });
  const built = await storedTablePath(lab, ofCase, signal);
  if (built) return built;
  throw new Problem('unavailable', "The case's jobs changed while they were being read. Try again.", {
    retryAfterSeconds: 1,
  });
}

/** For a job that stands for its own case, the job must be completed. */
export async function queryCase<Result>(
  lab: Lab,
  ofCase: Case,
  query: (statement: Statement) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  return lab.variantTables.read(await caseTablePath(lab, ofCase, signal), query, signal, ofCase.accountId);
}
