import type { Bundle } from '../../genomics/reference/bundle.js';
import { AlleleIndexStore, type Chore } from '../../storage/allele-index/index-store.js';
import { mergeSegments, writeSegment } from '../../storage/allele-index/write.js';
import { checkedPath } from '../../storage/blobs/checked.js';
import { type Job, mainFile } from '../../storage/jobs/job.js';
import type { Lab } from '../lab.js';
import { segmentPaths } from './open-index.js';

/** The genome to left-align these jobs' alleles with. Null where annotation has done that, or none is installed. */
export async function aligningBundle(
  { bundles }: Pick<Lab, 'bundles'>,
  jobs: readonly Job[],
): Promise<Bundle | null> {
  if (jobs.every(({ options }) => options.snv_annotation)) return null;
  const current = await bundles.current(jobs[0].options.assembly);
  return current && bundles.open(current.id);
}

/** Adds the job's alleles to its account's index. Its results must be stored. Doing it twice is harmless. */
export async function indexJob(lab: Lab, job: Job, signal?: AbortSignal): Promise<void> {
  const store = new AlleleIndexStore(lab.database);
  if (!(await store.expect(job.id))) return;
  const slots = Math.max(job.samples.length, 1);
  const table = {
    path: await checkedPath(lab.blobs, mainFile(job, 'parquet')!, signal),
    bundle: await aligningBundle(lab, [job]),
    firstSlot: await store.takeSlots(job.accountId, slots),
  };
  await lab.scratch.use(async (directory) => {
    const { path, hasEvents } = await writeSegment(table, { directory, signal });
    const owner = { accountId: job.accountId, assembly: job.options.assembly };
    await store.add(lab.blobs, path, owner, [
      { jobId: job.id, firstSlot: table.firstSlot, slots, hasEvents },
    ]);
  });
}

export async function doChore(lab: Lab, chore: Chore, signal?: AbortSignal): Promise<void> {
  if ('jobId' in chore) {
    const job = await lab.jobs.find(chore.jobId);
    if (job) await indexJob(lab, job, signal);
    return;
  }
  const store = new AlleleIndexStore(lab.database);
  const [paths, jobs] = [await segmentPaths(lab, chore.segments, signal), await store.jobsIn(chore.segments)];
  if (paths === null) return;
  const kept = jobs.flatMap(({ firstSlot, slots }) =>
    Array.from({ length: slots }, (_, index) => firstSlot + index),
  );
  await lab.scratch.use(async (directory) =>
    store.add(
      lab.blobs,
      await mergeSegments(paths, kept, { directory, signal }),
      chore,
      jobs,
      chore.segments,
    ),
  );
}
