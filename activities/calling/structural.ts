import type { Sex } from '../../genomics/calling/assay.js';
import { binsId, readBinDepths } from '../../genomics/calling/structural/bins.js';
import type { PanelOfNormals } from '../../genomics/calling/structural/copy-number.js';
import type { BinDepths } from '../../genomics/calling/structural/depth-ratios.js';
import { callStructural as callAll, structuralNeeds } from '../../genomics/calling/structural/index.js';
import { checkedPath } from '../../storage/blobs/checked.js';
import { depthTableOf } from '../../storage/calling/depth-tables.js';
import { findNormals } from '../../storage/calling/normals.js';
import { type JobFile, jobKeys } from '../../storage/jobs/job.js';
import { localAlignment } from './alignments.js';
import { once, readsOf, resultOf, targetsOf } from './checkpoints.js';
import type { CallingContext } from './context.js';
import { binsOf } from './coverage.js';

export async function callStructural(context: CallingContext): Promise<void> {
  const { services, job, assay, reference, workspace, settings, signal } = context;
  await once(context, 'structural', 0, async () => {
    const { sexes } = await resultOf(context, 'scatter');
    const samples = await Promise.all(
      context.samples.map(async (sample, at) => ({
        sample,
        sex: sexes[at],
        alignment: await localAlignment(context, at),
        paired: (await readsOf(context, at)).lanes.some(({ paired }) => paired),
      })),
    );
    const [targets, panel] = [await targetsOf(context), await panelOfNormals(context, sexes)];
    const needs = structuralNeeds(
      assay,
      samples.length,
      reference.indexedBases,
      settings.VARLOOM_ALIGNER_THREADS,
    );
    const { vcf, summary } = await context.withRoom(needs, async () => {
      const fasta = await reference.fasta(signal);
      const task = { assay, bundle: reference.bundle, samples, fasta, threads: needs.threads, workspace };
      return callAll(task, targets, panel);
    });
    const vcfKey = jobKeys.work(job.id, 'calls', 'structural.vcf');
    await services.blobs.publish(vcfKey, vcf, signal);
    return { vcfKey, summary, normalJobs: panel?.jobIds ?? [], programs: workspace.programs };
  });
}

async function panelOfNormals(
  context: CallingContext,
  sexes: (Sex | null)[],
): Promise<(PanelOfNormals & { jobIds: string[] }) | null> {
  const { services, job, samples, signal } = context;
  const bins = await binsOf(context);
  if (bins === null) return null;
  const read = async (table: JobFile, sex: Sex | null): Promise<BinDepths> => ({
    sex,
    depths: await readBinDepths(await checkedPath(services.blobs, table, signal)),
  });
  const subjects: BinDepths[] = [];
  for (const [at, { label }] of samples.entries()) {
    const { files = [] } = await resultOf(context, 'coverage', at);
    subjects.push(await read(depthTableOf(files, label, 'bins')!, sexes[at]));
  }
  const found = await findNormals(services, job, binsId(bins));
  const normals: BinDepths[] = [];
  for (const { table, sex } of found) normals.push(await read(table, sex));
  return { bins, normals, subjects, jobIds: [...new Set(found.map(({ jobId }) => jobId))] };
}
