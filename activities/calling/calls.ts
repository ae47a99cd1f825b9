import { callShard } from '../../genomics/calling/call-shard.js';
import type { ProgramRun } from '../../genomics/calling/process/workspace.js';
import { usualDepth } from '../../genomics/calling/qc/coverage.js';
import type { SampleFindings } from '../../genomics/calling/qc/findings.js';
import { findSex } from '../../genomics/calling/qc/sex.js';
import { planShards } from '../../genomics/calling/scatter.js';
import { sum } from '../../common/statistics.js';
import { type JobFile, jobKeys } from '../../storage/jobs/job.js';
import { finishedCheckpoints } from '../job-files.js';
import { alignmentOfShard } from './alignments.js';
import { checkpointName, once, readsOf, resultOf, targetsOf } from './checkpoints.js';
import { type CallingContext, ONE_THREAD } from './context.js';

/** Plans the shards, and gives the positions of those not yet called. */
export async function scatterRegions(context: CallingContext): Promise<number[]> {
  const { assay, recipe, reference, settings } = context;
  const { shards } = await once(context, 'scatter', 0, async () => {
    const findings = await sampleFindings(context);
    const coverages = findings.map(({ coverage }) => coverage);
    return {
      shards: planShards(
        reference,
        await targetsOf(context),
        coverages,
        settings.VARLOOM_CALLING_SHARD_BASES,
      ),
      sexes: findings.map(({ sex }) => sex.used),
      depthLimit: recipe.depthLimit?.(assay, sum(coverages.map(usualDepth))) ?? null,
    };
  });
  const finished = await finishedCheckpoints(context);
  return [...shards.keys()].filter((shard) => !finished.has(checkpointName('calls', shard)));
}

export async function callRegions(context: CallingContext, position: number): Promise<void> {
  const { services, job, assay, recipe, reference, workspace, settings, signal } = context;
  await once(context, 'calls', position, async () => {
    const { shards, sexes, depthLimit = null } = await resultOf(context, 'scatter');
    const shard = shards[position];
    const needs = recipe.needs?.(settings.VARLOOM_ALIGNER_THREADS) ?? ONE_THREAD;
    const vcf = await context.withRoom(needs, async () => {
      const samples = [];
      for (const [at, sample] of context.samples.entries())
        samples.push({ sample, alignment: await alignmentOfShard(context, at, shard), sex: sexes[at] });
      return callShard(workspace, {
        assay,
        recipe,
        reference,
        shard,
        samples,
        depthLimit,
        threads: needs.threads,
      });
    });
    const vcfKey = jobKeys.work(job.id, 'calls', `${position}.vcf`);
    await services.blobs.publish(vcfKey, vcf, signal);
    return { vcfKey, programs: workspace.programs };
  });
}

export function sampleFindings(
  context: CallingContext,
): Promise<(SampleFindings & { files: JobFile[]; programs: ProgramRun[] })[]> {
  return Promise.all(
    context.samples.map(async (sample, position) => {
      const reads = await readsOf(context, position);
      const aligned = await resultOf(context, 'alignment', position);
      const { coverage, files = [], programs } = await resultOf(context, 'coverage', position);
      const sex = findSex(sample, coverage);
      return {
        sample,
        reads,
        alignment: aligned.counts,
        coverage,
        sex,
        files,
        programs: [...aligned.programs, ...programs],
      };
    }),
  );
}
