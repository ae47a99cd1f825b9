import { Problem } from '../../common/problem.js';
import { alignmentNeeds, alignSample } from '../../genomics/calling/align.js';
import { requireInstalled } from '../../genomics/calling/programs.js';
import { checkReads as checkLanes } from '../../genomics/calling/reads/check.js';
import type { Lane } from '../../genomics/calling/reads/lane.js';
import { INTERVAL_FIELD, lanesOf, programsFor } from '../../genomics/calling/request.js';
import { readTargets } from '../../genomics/calling/targets.js';
import { jobKeys } from '../../storage/jobs/job.js';
import { jobFilePath, publishResult } from '../job-files.js';
import { once, readsOf } from './checkpoints.js';
import { type CallingContext, ONE_THREAD, resultName } from './context.js';

/** The quick checks, which spare a doomed job the long ones. It gives the positions of the samples. */
export async function checkTargets(context: CallingContext): Promise<number[]> {
  const { services, job, request, samples, reference } = context;
  await requireInstalled(programsFor(request));
  samples.forEach(({ label }) => refuseRepeatedFiles(context, label));
  await once(context, 'targets', 0, async () => {
    if (!job.inputs.some(({ field }) => field === INTERVAL_FIELD)) return null;
    const path = await jobFilePath(context, jobKeys.input(job.id, INTERVAL_FIELD));
    const { targets, warnings } = await readTargets(path, reference.bundle);
    await services.jobs.record(job.id, { warnings: { targets: warnings } });
    return targets.toJSON();
  });
  return [...samples.keys()];
}

/** Every read of a lane that was sent twice would count twice. Within a lane, the check of mates names the fault. */
function refuseRepeatedFiles({ job, request }: CallingContext, label: string): void {
  const { index } = request.samples.find((sample) => sample.label === label)!;
  const firstFiles = lanesOf(job.inputs, index).map(([{ name }]) =>
    job.files.find((file) => file.name === name)!,
  );
  for (const file of firstFiles) {
    const twin = firstFiles.find(({ sha256 }) => sha256 === file.sha256)!;
    if (twin === file) continue;
    throw new Problem(
      'invalid_reads',
      `${twin.name} and ${file.name} of ${label} are the same file. Send each lane once.`,
    );
  }
}

export async function checkReads(context: CallingContext, position: number): Promise<void> {
  const { assay, samples, reference, workspace } = context;
  await once(context, 'reads', position, async () => {
    const lanes = await localLanes(context, position);
    const onProgress = samples.length === 1 ? context.onProgress : undefined;
    return context.withRoom(ONE_THREAD, () => checkLanes(workspace, { assay, lanes, reference, onProgress }));
  });
}

/** A step of its own so that users see why a genome's first job is slow. */
export async function buildIndex(context: CallingContext): Promise<void> {
  const { assay, samples, recipe, reference, signal } = context;
  const reads = await Promise.all(samples.map((_sample, position) => readsOf(context, position)));
  const aligner = recipe.aligner(assay);
  await context.withRoom(
    { threads: 1, bytes: Math.ceil(aligner.bytesPerBase * reference.indexedBases) },
    async () => {
      if (reads.some(({ lanes }) => !lanes[0].aligned)) await reference.index(aligner, signal);
      await reference.fasta(signal);
    },
  );
}

export async function alignReads(context: CallingContext, position: number): Promise<void> {
  const { services, job, assay, recipe, reference, workspace, settings } = context;
  const sample = context.samples[position];
  await once(context, 'alignment', position, async () => {
    const options = {
      assay,
      sample,
      lanes: await localLanes(context, position),
      summaries: (await readsOf(context, position)).lanes,
      aligner: recipe.aligner(assay),
      reference,
      threads: settings.VARLOOM_ALIGNER_THREADS,
    };
    const { bam, index, counts } = await context.withRoom(alignmentNeeds(options), () =>
      alignSample(workspace, options),
    );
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

function localLanes(context: CallingContext, position: number): Promise<Lane[]> {
  const { job, request } = context;
  return Promise.all(
    lanesOf(job.inputs, request.samples[position].index).map((lane) =>
      Promise.all(
        lane.map(async ({ field, name }) => ({
          path: await jobFilePath(context, jobKeys.input(job.id, field)),
          name: `${field.split('.')[0]} (${name})`,
        })),
      ),
    ),
  );
}
