import { alignSample } from '../../genomics/calling/align.js';
import { checkReads as checkReadFiles } from '../../genomics/calling/check-reads.js';
import { measureCoverage } from '../../genomics/calling/qc/coverage.js';
import { requirePrograms } from '../../genomics/calling/recipes/registry.js';
import { INTERVAL_FIELD, readFields } from '../../genomics/calling/request.js';
import { readTargets } from '../../genomics/calling/targets.js';
import type { FastqFile } from '../../genomics/formats/fastq/check.js';
import { jobKeys } from '../../storage/jobs/job.js';
import { publishResult } from '../job-files.js';
import { once, resultOf, targetsOf } from './checkpoints.js';
import { type CallingContext, resultName } from './context.js';

/** The quick checks, which spare a doomed job the long ones. It gives the positions of the samples. */
export async function checkTargets(context: CallingContext): Promise<number[]> {
  const { services, job, assay, samples, reference, signal } = context;
  requirePrograms(assay);
  await once(context, 'targets', 0, async () => {
    if (!job.inputs.some(({ field }) => field === INTERVAL_FIELD)) return null;
    const path = await services.blobs.localPath(jobKeys.input(job.id, INTERVAL_FIELD), signal);
    const { targets, warnings } = await readTargets(path, reference.bundle);
    await services.jobs.record(job.id, { warnings: { targets: warnings } });
    return targets.toJSON();
  });
  return [...samples.keys()];
}

export async function checkReads(context: CallingContext, position: number): Promise<void> {
  const { assay, samples, signal, onProgress } = context;
  await once(context, 'reads', position, async () =>
    checkReadFiles(assay, await readFiles(context, position), {
      signal,
      onProgress: samples.length === 1 ? onProgress : undefined,
    }),
  );
}

/** A step of its own so that users see why a bundle's first job is slow. Other workers build theirs when they align. */
export async function buildIndex({ assay, recipe, reference, signal }: CallingContext): Promise<void> {
  await reference.index(recipe.aligner(assay), signal);
  await reference.fasta(signal);
}

export async function alignReads(context: CallingContext, position: number): Promise<void> {
  const { services, job, assay, recipe, reference, workspace, settings } = context;
  const sample = context.samples[position];
  await once(context, 'alignment', position, async () => {
    const { bam, index, counts } = await alignSample(workspace, {
      assay,
      sample,
      reads: (await readFiles(context, position)).map(({ path }) => path),
      summary: await resultOf(context, 'reads', position),
      aligner: recipe.aligner(assay),
      reference,
      threads: settings.VARLOOM_ALIGNER_THREADS,
    });
    const name = resultName(context, sample.id, '.bam');
    const storedAs = `sample_${position + 1}.bam`;
    const files = [
      await publishResult(context, {
        name,
        kind: 'alignment',
        sample: sample.label,
        path: workspace.path(bam),
        storedAs,
      }),
      await publishResult(context, {
        name: `${name}.bai`,
        kind: 'index',
        sample: sample.label,
        path: workspace.path(index),
        storedAs: `${storedAs}.bai`,
      }),
    ];
    await services.jobs.record(job.id, { files });
    return { bamKey: files[0].blobKey, indexKey: files[1].blobKey, counts, programs: workspace.programs };
  });
}

export async function measureDepth(context: CallingContext, position: number): Promise<void> {
  const { workspace, reference } = context;
  await once(context, 'coverage', position, async () => {
    const bam = await localAlignment(context, position);
    const coverage = await measureCoverage(workspace, bam, reference.bundle, await targetsOf(context));
    return { coverage, programs: workspace.programs };
  });
}

/** The path of a sample's BAM on this machine, with its index beside it. */
export async function localAlignment(context: CallingContext, position: number): Promise<string> {
  const { blobs } = context.services;
  const { bamKey, indexKey } = await resultOf(context, 'alignment', position);
  const bam = await blobs.localPath(bamKey, context.signal);
  await blobs.localPath(indexKey, context.signal);
  return bam;
}

function readFiles(
  { services, job, request, signal }: CallingContext,
  position: number,
): Promise<FastqFile[]> {
  return Promise.all(
    readFields(request.samples[position].index, request.read_layout).map(async (field) => ({
      path: await services.blobs.localPath(jobKeys.input(job.id, field), signal),
      name: `${field} (${job.inputs.find((input) => input.field === field)!.name})`,
    })),
  );
}
