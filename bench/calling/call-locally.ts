import { mkdtempSync } from 'node:fs';
import { basename, join } from 'node:path';
import { alignSample } from '../../genomics/calling/align.js';
import type { Assay, Sample } from '../../genomics/calling/assay.js';
import { callShard } from '../../genomics/calling/call-shard.js';
import { checkReads } from '../../genomics/calling/check-reads.js';
import { gatherShards } from '../../genomics/calling/gather.js';
import { Workspace } from '../../genomics/calling/process/workspace.js';
import { measureCoverage } from '../../genomics/calling/qc/coverage.js';
import type { SampleFindings } from '../../genomics/calling/qc/report.js';
import { findSex } from '../../genomics/calling/qc/sex.js';
import { recipeFor } from '../../genomics/calling/recipes/registry.js';
import type { CallingReference } from '../../genomics/calling/reference/calling-reference.js';
import { planShards } from '../../genomics/calling/scatter.js';
import { callingSettings } from '../../genomics/calling/settings.js';
import { readSettings } from '../../common/settings.js';
import type { Regions } from '../../genomics/reference/regions.js';

/** A job's steps run one after another in one folder, with no service. */
export interface LocalJob {
  assay: Assay;
  reference: CallingReference;
  targets: Regions;
  directory: string;
}

export type LocalSample = SampleFindings & { bam: string };

const settings = readSettings(callingSettings);

export async function alignLocally(job: LocalJob, sample: Sample, reads: string[]): Promise<LocalSample> {
  const { assay, reference, targets } = job;
  const workspace = newWorkspace(job, sample.id);
  const summary = await checkReads(
    assay,
    reads.map((path) => ({ path, name: basename(path) })),
  );
  const aligner = recipeFor(assay).aligner(assay);
  const threads = settings.VARLOOM_ALIGNER_THREADS;
  const { bam, counts } = await alignSample(workspace, {
    assay,
    sample,
    reads,
    summary,
    aligner,
    reference,
    threads,
  });
  const coverage = await measureCoverage(workspace, bam, reference.bundle, targets);
  return {
    sample,
    reads: summary,
    alignment: counts,
    coverage,
    sex: findSex(sample, coverage),
    bam: workspace.path(bam),
  };
}

export async function callLocally(
  job: LocalJob,
  aligned: LocalSample[],
  shardBases = settings.VARLOOM_CALLING_SHARD_BASES,
): Promise<{ vcf: string; shardCount: number }> {
  const { assay, reference, targets } = job;
  const recipe = recipeFor(assay);
  const samples = aligned.map(({ sample, bam, sex }) => ({ sample, alignment: bam, sex: sex.used }));
  const shardFiles: string[] = [];
  for (const shard of planShards(
    reference,
    targets,
    aligned.map(({ coverage }) => coverage),
    shardBases,
  )) {
    shardFiles.push(
      await callShard(newWorkspace(job, 'shard'), { assay, recipe, reference, shard, samples }),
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

function newWorkspace({ directory }: LocalJob, name: string): Workspace {
  return new Workspace(mkdtempSync(join(directory, `${name}-`)));
}
