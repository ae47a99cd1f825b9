import { writeFile } from 'node:fs/promises';
import pLimit from 'p-limit';
import { gatherShards } from '../../genomics/calling/gather.js';
import { distinctRuns, type ProgramRun } from '../../genomics/calling/process/workspace.js';
import { summarizeCalls } from '../../genomics/calling/qc/call-summary.js';
import type { SampleFindings } from '../../genomics/calling/qc/findings.js';
import { qcReport } from '../../genomics/calling/qc/report.js';
import { binsId } from '../../genomics/calling/structural/bins.js';
import { type JobFile, jobKeys } from '../../storage/jobs/job.js';
import { publishResult } from '../job-files.js';
import { sampleFindings } from './calls.js';
import { once, resultOf } from './checkpoints.js';
import { type CallingContext, resultName } from './context.js';
import { binsOf } from './coverage.js';

const QC_FILE = 'qc.json';
const PARALLEL_FETCHES = 4;

/** Joins the shards and writes the QC report. It gives the key of the joined VCF. */
export async function gatherCalls(context: CallingContext): Promise<string> {
  const { services, job, request, samples, recipe, reference, workspace, signal, onProgress } = context;
  const { vcfKey } = await once(context, 'gathered', 0, async () => {
    const { shards } = await resultOf(context, 'scatter');
    const parts = await Promise.all(shards.map((_shard, position) => resultOf(context, 'calls', position)));
    const files = await pLimit(PARALLEL_FETCHES).map(parts, (part) =>
      services.blobs.localPath(part.vcfKey, signal),
    );
    const findings = await sampleFindings(context);
    const structural = request.sv_calling ? await resultOf(context, 'structural') : undefined;
    const programs = distinctRuns(
      [...findings, ...parts, structural].flatMap((step) => step?.programs ?? []),
    );
    const vcf = workspace.path('calls.vcf');
    await gatherShards(files, vcf, {
      bundle: reference.bundle,
      samples,
      recipe: recipe.name,
      programs,
      structural: structural && (await services.blobs.localPath(structural.vcfKey, signal)),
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
  findings: (SampleFindings & { files: JobFile[] })[],
  programs: ProgramRun[],
): Promise<void> {
  const { services, job, request, assay, samples, recipe, workspace, signal } = context;
  const { bundle } = context.reference;
  const digestsOf = (label: string): string[] =>
    job.files
      .filter(({ kind, sample }) => kind === 'original' && sample === label)
      .map(({ sha256 }) => sha256);
  const structural = request.sv_calling ? await resultOf(context, 'structural') : null;
  const bins = await binsOf(context);
  const report = qcReport({
    assay,
    bundle,
    recipe: recipe.name,
    hasIntervals: (await resultOf(context, 'targets')) !== null,
    samples: findings.map((each) => ({ ...each, digests: digestsOf(each.sample.label) })),
    calls: await summarizeCalls(vcf, { assay, bundle, samples }, signal),
    depthLimit: (await resultOf(context, 'scatter')).depthLimit ?? null,
    structural: structural?.summary ?? null,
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
      // After the report, which clients take to be the first file of its kind.
      ...findings.flatMap(({ files }) => files),
    ],
    samples: findings.map(({ sample, sex }) => ({
      name: sample.label,
      relationship: sample.relationship,
      sex: sex.used,
      role: sample.role,
    })),
    warnings: { calling: report.warnings },
    details: {
      calling: {
        ...request,
        recipe: recipe.name,
        programs,
        bins_id: bins && binsId(bins),
        structural_variants: structural && { ...structural.summary, normal_jobs: structural.normalJobs },
      },
    },
  });
}
