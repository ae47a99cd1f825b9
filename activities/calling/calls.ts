import { writeFile } from 'node:fs/promises';
import pLimit from 'p-limit';
import { callShard } from '../../genomics/calling/call-shard.js';
import { gatherShards } from '../../genomics/calling/gather.js';
import { distinctRuns, type ProgramRun } from '../../genomics/calling/process/workspace.js';
import { summarizeCalls } from '../../genomics/calling/qc/call-summary.js';
import { qcReport, type SampleFindings } from '../../genomics/calling/qc/report.js';
import { findSex } from '../../genomics/calling/qc/sex.js';
import { planShards } from '../../genomics/calling/scatter.js';
import { jobKeys } from '../../storage/jobs/job.js';
import { finishedCheckpoints, publishResult } from '../job-files.js';
import { checkpointName, once, resultOf, targetsOf } from './checkpoints.js';
import { type CallingContext, resultName } from './context.js';
import { localAlignment } from './reads.js';

const QC_FILE = 'qc.json';
const PARALLEL_FETCHES = 4;

/** Plans the shards, and gives the positions of those not yet called. */
export async function scatterRegions(context: CallingContext): Promise<number[]> {
  const { shards } = await once(context, 'scatter', 0, async () => {
    const findings = await sampleFindings(context);
    const coverages = findings.map(({ coverage }) => coverage);
    return {
      shards: planShards(
        context.reference,
        await targetsOf(context),
        coverages,
        context.settings.VARLOOM_CALLING_SHARD_BASES,
      ),
      sexes: findings.map(({ sex }) => sex.used),
    };
  });
  const finished = await finishedCheckpoints(context);
  return [...shards.keys()].filter((shard) => !finished.has(checkpointName('calls', shard)));
}

export async function callRegions(context: CallingContext, position: number): Promise<void> {
  const { services, job, assay, recipe, reference, workspace, signal } = context;
  await once(context, 'calls', position, async () => {
    const { shards, sexes } = await resultOf(context, 'scatter');
    const samples = await Promise.all(
      context.samples.map(async (sample, at) => ({
        sample,
        alignment: await localAlignment(context, at),
        sex: sexes[at],
      })),
    );
    const vcf = await callShard(workspace, { assay, recipe, reference, shard: shards[position], samples });
    const vcfKey = jobKeys.work(job.id, 'calls', `${position}.vcf`);
    await services.blobs.publish(vcfKey, vcf, signal);
    return { vcfKey, programs: workspace.programs };
  });
}

/** Joins the shards and writes the QC report. It gives the key of the joined VCF. */
export async function gatherCalls(context: CallingContext): Promise<string> {
  const { services, job, samples, recipe, reference, workspace, signal, onProgress } = context;
  const { vcfKey } = await once(context, 'gathered', 0, async () => {
    const { shards } = await resultOf(context, 'scatter');
    const parts = await Promise.all(shards.map((_shard, position) => resultOf(context, 'calls', position)));
    const files = await pLimit(PARALLEL_FETCHES).map(parts, (part) =>
      services.blobs.localPath(part.vcfKey, signal),
    );
    const findings = await sampleFindings(context);
    const programs = distinctRuns([...findings, ...parts].flatMap((step) => step.programs));
    const vcf = workspace.path('calls.vcf');
    await gatherShards(files, vcf, {
      bundle: reference.bundle,
      samples,
      recipe: recipe.name,
      programs,
      signal,
      onProgress,
    });
    await recordReport(context, vcf, findings, programs);
    const key = jobKeys.work(job.id, 'calls.vcf');
    await services.blobs.publish(key, vcf, signal);
    return { vcfKey: key };
  });
  return vcfKey;
}

async function recordReport(
  context: CallingContext,
  vcf: string,
  findings: SampleFindings[],
  programs: ProgramRun[],
): Promise<void> {
  const { services, job, request, assay, samples, recipe, workspace, signal } = context;
  const { bundle } = context.reference;
  const digestsOf = (label: string): string[] =>
    job.files
      .filter(({ kind, sample }) => kind === 'original' && sample === label)
      .map(({ sha256 }) => sha256);
  const report = qcReport({
    assay,
    bundle,
    recipe: recipe.name,
    hasIntervals: (await resultOf(context, 'targets')) !== null,
    samples: findings.map((each) => ({ ...each, digests: digestsOf(each.sample.label) })),
    calls: await summarizeCalls(vcf, bundle, samples, signal),
    programs,
  });
  const path = workspace.path(QC_FILE);
  const warnings = [...(job.warnings.targets ?? []), ...report.warnings];
  await writeFile(path, `${JSON.stringify({ ...report, warnings }, null, 2)}\n`);
  await services.jobs.record(job.id, {
    files: [
      await publishResult(context, {
        name: resultName(context, 'qc', '.json'),
        kind: 'qc',
        sample: null,
        path,
        storedAs: QC_FILE,
      }),
    ],
    samples: findings.map(({ sample, sex }) => ({
      name: sample.label,
      relationship: sample.relationship,
      sex: sex.used,
      role: sample.role,
    })),
    warnings: { calling: report.warnings },
    details: { calling: { ...request, recipe: recipe.name, programs } },
  });
}

function sampleFindings(context: CallingContext): Promise<(SampleFindings & { programs: ProgramRun[] })[]> {
  return Promise.all(
    context.samples.map(async (sample, position) => {
      const reads = await resultOf(context, 'reads', position);
      const aligned = await resultOf(context, 'alignment', position);
      const { coverage, programs } = await resultOf(context, 'coverage', position);
      const sex = findSex(sample, coverage);
      return {
        sample,
        reads,
        alignment: aligned.counts,
        coverage,
        sex,
        programs: [...aligned.programs, ...programs],
      };
    }),
  );
}
