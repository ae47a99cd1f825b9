import { bwa } from '../../genomics/calling/recipes/aligners.js';
import { rounded } from '../../common/statistics.js';
import { type MeasuredJob, measureJob, prepareWorkload } from './workload.js';

const GROWTH = 10;
/** A larger index fits a processor's caches less well. */
const TOLERATED_SLOWING = 1.25;
const TOLERATED_MEGABYTES = 150;
/** samtools is only shown, since its sort fills a buffer of a fixed size and then spills to disk. */
const BOUNDED_PROGRAMS = ['node', 'bwa', 'freebayes'];

/** Time should grow with the genome, and memory by no more than the aligner's index. */
export async function measureScale(megabases: number, depth: number): Promise<void> {
  const jobs: MeasuredJob[] = [];
  const rows: Record<string, object> = {};
  for (const size of [megabases, GROWTH * megabases]) {
    const job = await measureJob(await prepareWorkload(size, depth));
    jobs.push(job);
    rows[`${size} Mb at ${depth}x`] = {
      seconds: rounded(job.seconds, 1),
      'CPU seconds': rounded(job.cpuSeconds, 1),
      ...Object.fromEntries(
        [...BOUNDED_PROGRAMS, 'samtools'].map((name) => [`${name} MB`, job.peakMegabytes[name]]),
      ),
    };
    console.log(`${size} Mb, in seconds: ${job.steps}`);
  }
  console.table(rows);

  const [small, large] = jobs;
  const growth = large.cpuSeconds / small.cpuSeconds;
  const indexMegabytes = bwa.bytesPerBase * (GROWTH - 1) * megabases;
  const grown = BOUNDED_PROGRAMS.filter(
    (name) => large.peakMegabytes[name] - small.peakMegabytes[name] > indexMegabytes + TOLERATED_MEGABYTES,
  );
  console.log(
    `CPU time grew ${rounded(growth, 1)} times, and the index by ${Math.round(indexMegabytes)} MB.`,
  );
  if (grown.length > 0) console.log(`Memory grew by more than that in: ${grown.join(', ')}.`);
  if (growth > TOLERATED_SLOWING * GROWTH || grown.length > 0) process.exitCode = 1;
}
