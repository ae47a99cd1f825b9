import { availableParallelism } from 'node:os';
import type { VarloomClient } from '../../client/index.js';
import { Workspace } from '../../genomics/calling/process/workspace.js';
import { stepTimes, timeJob } from '../support/jobs.js';
import { withService } from '../support/service.js';
import { CONTIG, prepareWorkload, submissionOf, type Workload } from './workload.js';

const TARGET_RATIO = 1.2;
const SHORTEST_FAIR_RUN_SECONDS = 120;

/** A whole job, from the upload's first byte to `completed`, beside the commands that one would type. */
export async function measureOverhead(megabases: number): Promise<void> {
  const workload = await prepareWorkload(megabases);
  const workspace = new Workspace(workload.directory);
  const cores = availableParallelism();
  const [aligning] = await timed(() => alignBare(workspace, workload, cores));
  const [calling, bareCalls] = await timed(() => callBare(workspace, workload, 1));
  const [callingOnAllCores] = await timed(() => callBare(workspace, workload, cores));
  const job = await withService(
    { VARLOOM_HOME: workload.home },
    ['serve', '--no-welcome'],
    async (client) => {
      await runJob(client, workload.warmUpReads);
      return runJob(client, workload.reads);
    },
  );

  const row = (seconds: number, calls: number): object => ({
    seconds: Number(seconds.toFixed(1)),
    'job / this': Number((job.seconds / seconds).toFixed(2)),
    calls,
  });
  console.log(`${megabases} Mb at 30x`);
  console.table({
    'bare commands': row(aligning + calling, bareCalls),
    'the same, with freebayes split over the cores': row(aligning + callingOnAllCores, bareCalls),
    job: row(job.seconds, job.calls),
  });
  console.log(`The job's steps, in seconds: ${job.steps}`);
  if (aligning + calling < SHORTEST_FAIR_RUN_SECONDS) {
    console.log(
      `The target of ${TARGET_RATIO} is for runs of ${SHORTEST_FAIR_RUN_SECONDS} s or more. Raise --megabases.`,
    );
  } else if (job.seconds > TARGET_RATIO * (aligning + calling)) process.exitCode = 1;
}

async function timed<Result>(work: () => Promise<Result>): Promise<[seconds: number, result: Result]> {
  const started = performance.now();
  const result = await work();
  return [(performance.now() - started) / 1000, result];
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

async function runJob(
  client: VarloomClient,
  reads: string[],
): Promise<{ seconds: number; calls: number; steps: string }> {
  const { job, seconds } = await timeJob(client, () => client.uploadReads(submissionOf(reads)));
  const report = (await (await client.jobs.file(job.job_id, 'qc.json')).json()) as {
    calls: { passing: number };
  };
  await client.jobs.delete(job.job_id);
  return { seconds, calls: report.calls.passing, steps: stepTimes(job) };
}
