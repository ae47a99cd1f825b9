import { mkdtempSync } from 'node:fs';
import { basename, join } from 'node:path';
import { alignSample } from '../../genomics/calling/align.js';
import type { Assay, Sample } from '../../genomics/calling/assay.js';
import { callShard } from '../../genomics/calling/call-shard.js';
import { gatherShards } from '../../genomics/calling/gather.js';
import { Workspace } from '../../genomics/calling/process/workspace.js';
import { measureCoverage, usualDepth } from '../../genomics/calling/qc/coverage.js';
import { IntervalTally } from '../../genomics/calling/qc/interval-depths.js';
import type { SampleFindings } from '../../genomics/calling/qc/findings.js';
import { findSex } from '../../genomics/calling/qc/sex.js';
import { checkReads } from '../../genomics/calling/reads/check.js';
import type { Recipe } from '../../genomics/calling/recipes/recipe.js';
import { recipeFor } from '../../genomics/calling/recipes/registry.js';
import type { CallingReference } from '../../genomics/calling/reference/calling-reference.js';
import { planShards } from '../../genomics/calling/scatter.js';
import { callingSettings } from '../../genomics/calling/settings.js';
import { sum } from '../../common/statistics.js';
import { targetBins } from '../../genomics/calling/structural/bins.js';
import type { PanelOfNormals } from '../../genomics/calling/structural/copy-number.js';
import { callStructural } from '../../genomics/calling/structural/index.js';
import { readSettings } from '../../common/settings.js';
import type { Regions } from '../../genomics/reference/regions.js';

/** A job's steps run one after another in one folder, with no service. */
export interface LocalJob {
  assay: Assay;
  reference: CallingReference;
  targets: Regions;
  directory: string;
  /** Default: the usual one. */
  recipe?: Recipe;
}

export type LocalSample = SampleFindings & { bam: string; binDepths: number[] };

const settings = readSettings(callingSettings);

/** Each lane is one file, or the two of a pair. */
export async function alignLocally(
  job: LocalJob,
  sample: Sample,
  ...paths: string[][]
): Promise<LocalSample> {
  const { assay, reference, targets } = job;
  const workspace = newWorkspace(job, sample.id);
  const lanes = paths.map((lane) => lane.map((path) => ({ path, name: basename(path) })));
  const summary = await checkReads(workspace, { assay, lanes, reference });
  const { bam, counts } = await alignSample(workspace, {
    assay,
    sample,
    lanes,
    summaries: summary.lanes,
    aligner: recipeFor(assay).aligner(assay),
    reference,
    threads: settings.VARLOOM_ALIGNER_THREADS,
  });
  const byBin = new IntervalTally(assay.dataType === 'wes' ? targetBins(reference.bundle, targets) : [], 0);
  const coverage = await measureCoverage(workspace, bam, reference.bundle, targets, [byBin]);
  return {
    sample,
    reads: summary,
    alignment: counts,
    coverage,
    sex: findSex(sample, coverage),
    bam: workspace.path(bam),
    binDepths: byBin.finish().map(({ mean }) => mean),
  };
}

export async function callLocally(
  job: LocalJob,
  aligned: LocalSample[],
  shardBases = settings.VARLOOM_CALLING_SHARD_BASES,
): Promise<{ vcf: string; shardCount: number }> {
  const { assay, reference, targets } = job;
  const recipe = job.recipe ?? recipeFor(assay);
  const depthLimit =
    recipe.depthLimit?.(assay, sum(aligned.map(({ coverage }) => usualDepth(coverage)))) ?? null;
  const samples = aligned.map(({ sample, bam, sex }) => ({ sample, alignment: bam, sex: sex.used }));
  const shardFiles: string[] = [];
  for (const shard of planShards(
    reference,
    targets,
    aligned.map(({ coverage }) => coverage),
    shardBases,
  )) {
    shardFiles.push(
      await callShard(newWorkspace(job, 'shard'), {
        assay,
        recipe,
        reference,
        shard,
        samples,
        depthLimit,
        threads: 1,
      }),
    );
  }
  const vcf = newWorkspace(job, 'gathered').path('calls.vcf');
  const header = {
    bundle: reference.bundle,
    samples: aligned.map(({ sample }) => sample),
    recipe: recipe.name,
    programs: [],
  };
  await gatherShards(shardFiles, vcf, header);
  return { vcf, shardCount: shardFiles.length };
}

export async function callStructuralLocally(
  job: LocalJob,
  aligned: LocalSample[],
  panel: PanelOfNormals | null = null,
): ReturnType<typeof callStructural> {
  const { assay, reference, targets } = job;
  const task = {
    assay,
    bundle: reference.bundle,
    samples: aligned.map(({ sample, bam, sex, reads }) => ({
      sample,
      alignment: bam,
      sex: sex.used,
      paired: reads.lanes[0].paired,
    })),
    fasta: await reference.fasta(),
    threads: 1,
    workspace: newWorkspace(job, 'structural'),
  };
  return callStructural(task, targets, panel);
}

function newWorkspace({ directory }: LocalJob, name: string): Workspace {
  return new Workspace(mkdtempSync(join(directory, `${name}-`)));
}
