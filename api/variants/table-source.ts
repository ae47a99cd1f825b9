import type { z } from 'zod';
import { bundleOf } from '../../cases/job-table.js';
import { familyForMode, type InheritanceQuestion } from '../../cases/family.js';
import { caseOfJob, readJobDetails } from '../../cases/job-case.js';
import type { Warning } from '../../common/warning.js';
import type { Family } from '../../genomics/inheritance/patterns.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import type { VariantNote } from '../../storage/cases/note-store.js';
import type { Job } from '../../storage/jobs/job.js';
import type { Statement } from '../../storage/variant-tables/statement.js';
import type { RouteContext } from '../http/route.js';
import { type Context, requireResults, resultPath } from './job-table.js';

/** A variant table as the variant routes need it, whether it is one job's or made from several. */
export interface TableSource {
  /** Names its exports, and ties a cursor to it. */
  id: string;
  /** The jobs whose rows it has. Their options and bundles say which filters have data. */
  jobs: Job[];
  /** Columns beyond the declared ones, which rows and exports show as they are. */
  extraColumns: string[];
  /** Only a case has tags and notes. */
  notes?(): Promise<VariantNote[]>;
  /** What every reader of its rows must know. */
  warnings: Warning[];
  /** Its Parquet file on this machine. */
  path(): Promise<string>;
  /** For looking up the names of genes. */
  bundle(): Promise<Bundle | null>;
  /** Refuses the request where there is no pedigree. */
  family(question: InheritanceQuestion): Promise<{ family: Family; warnings: Warning[] }>;
}

/** What has a variant table, such as `/jobs/:id`. */
export interface TableOwner {
  path: string;
  noun: string;
  params: z.ZodType<{ id: string }>;
  /** Of a row, with the source's extra columns. */
  row: z.ZodType;
  open(context: RouteContext<{ id: string }>): Promise<TableSource>;
}

export function jobSource(context: Context, job: Job): TableSource {
  return {
    id: job.id,
    jobs: [requireResults(job)],
    extraColumns: [],
    warnings: [],
    path: () => resultPath(context, job, 'parquet'),
    bundle: () => bundleOf(context.services, job),
    async family(question) {
      const { services, signal } = context;
      const [{ pedigree }, ofCase] = await Promise.all([
        readJobDetails(services, job),
        caseOfJob(services, job),
      ]);
      return familyForMode(services, ofCase, pedigree, question, signal);
    },
  };
}

export async function querySource<Result>(
  { services, caller, signal }: Context,
  source: TableSource,
  query: (statement: Statement) => Promise<Result>,
): Promise<Result> {
  return services.variantTables.read(await source.path(), query, signal, caller.account.id);
}
