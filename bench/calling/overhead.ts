import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Workspace } from '../../genomics/calling/process/workspace.js';
import { rounded } from '../../common/statistics.js';
import { type Usage, usageOf } from './usage.js';
import { CONTIG, measureJob, prepareWorkload, type Workload } from './workload.js';

const TARGET_RATIO = 1.15;
const SHORTEST_FAIR_RUN_SECONDS = 100;

/** A job beside the commands that one would type, with freebayes split over the cores. */
export async function measureOverhead(megabases: number): Promise<void> {
  const workload = await prepareWorkload(megabases);
  const workspace = new Workspace(workload.directory);
  if (!existsSync(workspace.path('genome.fa.fai'))) {
    await workspace.run(['bwa', 'index', 'genome.fa']);
    await workspace.run(['samtools', 'faidx', 'genome.fa']);
  }
  const cores = availableParallelism();
  const [bare, bareCalls] = await usageOf(process.pid, async () => {
    await alignBare(workspace, workload, cores);
    return callBare(workspace, workload, cores);
  });
  const job = await measureJob(workload);

  const row = ({ seconds, cpuSeconds }: Usage, calls: number): object => ({
    seconds: rounded(seconds, 1),
    ratio: rounded(seconds / bare.seconds, 2),
    'CPU seconds': rounded(cpuSeconds, 1),
    'CPU ratio': rounded(cpuSeconds / bare.cpuSeconds, 2),
    calls,
  });
  console.log(`${megabases} Mb at 30x, simulated`);
  console.table({ 'bare commands': row(bare, bareCalls), job: row(job, job.calls) });
  console.log(`The job's steps, in seconds: ${job.steps}`);
  console.log('Its peak memory, in MB:', job.peakMegabytes);
  if (bare.seconds < SHORTEST_FAIR_RUN_SECONDS) {
    console.log(
      `The target of ${TARGET_RATIO} is for runs of ${SHORTEST_FAIR_RUN_SECONDS} s or more. Raise --megabases.`,
    );
  } else if (job.seconds > TARGET_RATIO * bare.seconds) process.exitCode = 1;
}

async function alignBare(workspace: Workspace, { reads }: Workload, cores: number): Promise<void> {
  await workspace.run(
    [
      'bwa',
      'mem',
      '-t',
      String(cores),
      '-K',
      '100000000',
      '-Y',
      '-R',
      '@RG\\tID:S\\tSM:S',
      'genome.fa',
      ...reads,
    ],
    ['samtools', 'fixmate', '-m', '-u', '-', '-'],
    ['samtools', 'sort', '-u', '-'],
    ['samtools', 'markdup', '-', 'bare.bam'],
  );
  await workspace.run(['samtools', 'index', 'bare.bam']);
}

/** Gives the number of calls. */
async function callBare(workspace: Workspace, { length }: Workload, parts: number): Promise<number> {
  const boundary = (part: number): number => Math.round((length * part) / parts);
  const outputs = await Promise.all(
    Array.from({ length: parts }, (_, part) =>
      workspace.run(
        [
          'freebayes',
          '-f',
          'genome.fa',
          '-r',
          `${CONTIG}:${boundary(part)}-${boundary(part + 1)}`,
          'bare.bam',
        ],
        ['bcftools', 'view', '--no-header', '-i', 'QUAL>=20'],
      ),
    ),
  );
  return outputs.join('').split('\n').length - 1;
}
