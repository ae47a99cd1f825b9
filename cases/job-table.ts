import { ASSEMBLIES } from '../common/assembly.js';
import { asProblem } from '../common/problem.js';
import type { Bundle } from '../genomics/reference/bundle.js';
import { checkedPath } from '../storage/blobs/checked.js';
import { type Job, mainFile } from '../storage/jobs/job.js';
import type { Statement } from '../storage/variant-tables/statement.js';
import { assemblyOf, type Case, currentJobs } from './case.js';
import type { Lab } from './lab.js';

export async function queryJob<Result>(
  lab: Lab,
  job: Job,
  query: (statement: Statement) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  return lab.variantTables.read(
    await checkedPath(lab.blobs, mainFile(job, 'parquet')!, signal),
    query,
    signal,
    job.accountId,
  );
}

/** The bundle behind the job's results; null where it had none, or the operator has removed it. */
export async function bundleOf({ bundles }: Pick<Lab, 'bundles'>, job: Job): Promise<Bundle | null> {
  if (job.bundleId === null) return null;
  return bundles.open(job.bundleId).catch((error: unknown) => {
    if (asProblem(error)?.code === 'reference_not_installed') return null;
    throw error;
  });
}

/** The bundle of the case's newest job that still has one. A case without such a job reads the current bundle. */
export async function bundleOfCase(lab: Pick<Lab, 'bundles'>, ofCase: Case): Promise<Bundle | null> {
  const jobs = currentJobs(ofCase).map(({ job }) => job);
  for (const job of jobs.sort((first, second) => Number(second.createdAt) - Number(first.createdAt))) {
    const bundle = await bundleOf(lab, job);
    if (bundle) return bundle;
  }
  const assembly = assemblyOf(ofCase);
  for (const wanted of assembly === null ? ASSEMBLIES : [assembly]) {
    const current = await lab.bundles.current(wanted);
    if (current) return lab.bundles.open(current.id);
  }
  return null;
}
