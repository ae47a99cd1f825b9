import { writeFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { CALLABLE_DEPTH, measureCoverage } from '../../genomics/calling/qc/coverage.js';
import { clinicalExons, exonTable } from '../../genomics/calling/qc/gene-coverage.js';
import { IntervalTally } from '../../genomics/calling/qc/interval-depths.js';
import type { Region } from '../../genomics/calling/reference/layout.js';
import { binTable, targetBins } from '../../genomics/calling/structural/bins.js';
import { DEPTH_TABLES, type DepthTable } from '../../storage/calling/depth-tables.js';
import type { JobFile } from '../../storage/jobs/job.js';
import { publishResult } from '../job-files.js';
import { localAlignment } from './alignments.js';
import { once, resultOf, targetsOf } from './checkpoints.js';
import { type CallingContext, ONE_THREAD, resultName } from './context.js';

/** One pass over a sample's depths gives its QC figures, its coverage by exon, and what a panel of normals needs of it. */
export async function measureDepth(context: CallingContext, position: number): Promise<void> {
  const { workspace, reference } = context;
  await once(context, 'coverage', position, async () => {
    const bam = await localAlignment(context, position);
    const [targets, bins] = [await targetsOf(context), await binsOf(context)];
    return context.withRoom(ONE_THREAD, async () => {
      const byExon = new IntervalTally(clinicalExons(reference.bundle), CALLABLE_DEPTH);
      const byBin = new IntervalTally(bins ?? [], 0);
      const coverage = await measureCoverage(workspace, bam, reference.bundle, targets, [byExon, byBin]);
      const files = [await publishTable(context, position, 'exons', exonTable(byExon.finish()))];
      if (bins) files.push(await publishTable(context, position, 'bins', binTable(byBin.finish())));
      return { coverage, files, programs: workspace.programs };
    });
  });
}

/** Null except for an exome or a panel with an `interval_file`. */
export async function binsOf(context: CallingContext): Promise<Region[] | null> {
  const isTargeted = context.assay.dataType === 'wes' && (await resultOf(context, 'targets')) !== null;
  return isTargeted ? targetBins(context.reference.bundle, await targetsOf(context)) : null;
}

async function publishTable(
  context: CallingContext,
  position: number,
  table: DepthTable,
  rows: string[],
): Promise<JobFile> {
  const { id, label } = context.samples[position];
  const storedAs = `sample_${position + 1}${DEPTH_TABLES[table]}`;
  const path = context.workspace.path(storedAs);
  await writeFile(path, await promisify(gzip)(`${rows.join('\n')}\n`));
  const name = resultName(context, id, DEPTH_TABLES[table]);
  return publishResult(context, { name, kind: 'qc', sample: label, path, storedAs });
}
