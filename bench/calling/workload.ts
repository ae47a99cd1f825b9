import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ReadsSubmission } from '../../client/reads.js';
import { Random } from '../../common/random.js';
import { Workspace } from '../../genomics/calling/process/workspace.js';
import { installManifest } from '../../genomics/reference/install.js';
import { stepTimes, timeJob } from '../support/jobs.js';
import { benchDirectory } from '../support/measure.js';
import { withService } from '../support/service.js';
import { otherBase, randomBases, writeSimulatedReads } from './simulate.js';
import { type Usage, usageOf } from './usage.js';

export const CONTIG = 'simulated';

/** A folder with a random genome as `genome.fa`, installed in `home`, and reads of it. */
export interface Workload {
  directory: string;
  home: string;
  length: number;
  reads: string[];
  /** A few, to have the service build its index before it is timed. */
  warmUpReads: string[];
}

export type MeasuredJob = Usage & { calls: number; steps: string };

export async function prepareWorkload(megabases: number, depth = 30): Promise<Workload> {
  const directory = benchDirectory('calling', `simulated-${megabases}-${depth}x`);
  const pairOf = (name: string): string[] =>
    ['R1', 'R2'].map((mate) => join(directory, `${name}_${mate}.fastq.gz`));
  const length = Math.round(megabases * 1e6);
  const workload = {
    directory,
    home: join(directory, 'home'),
    length,
    reads: pairOf('reads'),
    warmUpReads: pairOf('few'),
  };
  const workspace = new Workspace(directory);
  if (!existsSync(workspace.path('manifest.json'))) {
    const random = new Random(1);
    const genome = randomBases(random, length);
    await workspace.write('genome.fa', [`>${CONTIG}`, genome]);
    await writeSimulatedReads(workload.reads, {
      haplotypes: [withVariants(genome, random), withVariants(genome, random)],
      depth: depth / 2,
      seed: 1,
    });
    await writeSimulatedReads(workload.warmUpReads, {
      haplotypes: [genome.slice(0, 2000)],
      depth: 15,
      seed: 1,
    });
    writeFileSync(
      workspace.path('manifest.json'),
      JSON.stringify({ assembly: 'GRCh38', sources: { fasta: 'genome.fa' } }),
    );
  }
  await installManifest(workload.home, workspace.path('manifest.json'));
  return workload;
}

/** A whole job, from the upload's first byte to `completed`, on a service whose index is built. */
export function measureJob({ home, reads, warmUpReads }: Workload): Promise<MeasuredJob> {
  return withService({ VARLOOM_HOME: home }, ['serve', '--no-welcome'], async (client, { pid }) => {
    const run = async (files: string[]): Promise<MeasuredJob> => {
      const [usage, { job }] = await usageOf(pid, () =>
        timeJob(client, () => client.uploadReads(submissionOf(files))),
      );
      const { calls } = (await (await client.jobs.file(job.job_id, 'qc.json')).json()) as {
        calls: { passing: number };
      };
      await client.jobs.delete(job.job_id);
      return { ...usage, calls: calls.passing, steps: stepTimes(job) };
    };
    await run(warmUpReads);
    return run(reads);
  });
}

export function submissionOf([r1, r2]: string[]): ReadsSubmission {
  return {
    pipeline_type: 'germline',
    sequencer_type: 'illumina',
    data_type: 'wgs',
    sample_name: 'simulated',
    assembly: 'GRCh38',
    samples: [{ label: 'simulated', relationship: 'proband', r1, r2 }],
  };
}

/** A variant about every 1,500 bases, one in five of them an indel. */
function withVariants(genome: string, random: Random): string {
  const parts: string[] = [];
  for (let start = 0; start < genome.length;) {
    const stretch = genome.slice(start, (start += random.between(100, 2900)));
    const kind = random.between(1, 10);
    if (kind === 1) parts.push(stretch, randomBases(random, random.between(1, 8)));
    else if (kind === 2) parts.push(stretch.slice(0, -random.between(1, 8)));
    else parts.push(stretch.slice(0, -1), otherBase(stretch.at(-1)!));
  }
  return parts.join('');
}
