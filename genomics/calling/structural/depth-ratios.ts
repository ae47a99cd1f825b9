import { lines, textFile } from '../../formats/text/lines.js';
import type { Sex } from '../assay.js';
import type { Region } from '../reference/layout.js';
import { median } from '../../../common/statistics.js';
import { ploidyAt, type StructuralTask } from './call.js';

/** One sample's mean depth in each of a job's bins. */
export interface BinDepths {
  sex: Sex | null;
  depths: number[];
}

/** A bin of one sample, compared with the panel of normals. */
export interface BinRatio extends Region {
  /** 1 where the sample has as many copies as its sex should. */
  ratio: number;
  ploidy: 1 | 2;
  /** The depth that the sample would have with that many. */
  expectedDepth: number;
  /** How much the normals' log2 ratios differ. */
  spread: number;
}

/** With fewer bins, the correction for GC content adds more noise than it removes. */
const MIN_BINS_FOR_GC = 2000;
/** What CNVkit writes for no reads. */
const LOG2_OF_NOTHING = -20;
const COLUMNS = 'chromosome\tstart\tend\tgene\tdepth\tlog2';

/**
 * Has CNVkit pool the normals, and divide each sample by them. It leaves out the bins that the normals do not
 * cover evenly. A male's X is doubled first, so that the sexes can be pooled.
 */
export async function depthRatios(
  { bundle, fasta, workspace }: StructuralTask,
  bins: Region[],
  normals: BinDepths[],
  subjects: BinDepths[],
): Promise<BinRatio[][]> {
  const ploidy = (bin: Region, sex: Sex | null): 1 | 2 => (ploidyAt(bundle, bin, sex) === 1 ? 1 : 2);
  const write = (name: string, { sex, depths }: BinDepths): Promise<string> =>
    workspace.write(`${name}.targetcoverage.cnn`, [
      COLUMNS,
      ...bins.map((bin, at) => {
        const depth = (depths[at] * 2) / ploidy(bin, sex);
        const log2 = Math.max(LOG2_OF_NOTHING, Math.log2(depth));
        return [bin.contig.name, bin.start - 1, bin.end, at, depth, log2].join('\t');
      }),
    ]);
  const corrections = ['--no-edge', '--no-rmask', ...(bins.length < MIN_BINS_FOR_GC ? ['--no-gc'] : [])];

  const pool: string[] = [];
  for (const [position, normal] of normals.entries()) pool.push(await write(`normal${position + 1}`, normal));
  await workspace.run([
    'cnvkit',
    ...['reference', ...pool, '--fasta', fasta, '--sample-sex', 'female', ...corrections],
    ...['--output', 'panel.cnn'],
  ]);
  const panel = await readTable(workspace.path('panel.cnn'));

  const results: BinRatio[][] = [];
  for (const [position, subject] of subjects.entries()) {
    const name = `sample${position + 1}`;
    const offTarget = await workspace.write(`${name}.antitargetcoverage.cnn`, [COLUMNS]);
    const files = [await write(name, subject), offTarget, 'panel.cnn'];
    await workspace.run(['cnvkit', 'fix', ...files, ...corrections, '--output', `${name}.cnr`]);
    const fixed = [...(await readTable(workspace.path(`${name}.cnr`)))].sort(([a], [b]) => a - b);
    // CNVkit centres on a median of chromosomes, which one deleted gene moves in a small panel.
    const centre = median(fixed.map(([, { log2 }]) => log2));
    const scale = median(fixed.map(([at, { depth }]) => depth / 2 ** panel.get(at)!.log2));
    results.push(
      fixed.map(([at, { log2 }]) => {
        const [bin, usual] = [bins[at], panel.get(at)!];
        const copies = ploidy(bin, subject.sex);
        const expectedDepth = (scale * 2 ** usual.log2 * copies) / 2;
        return { ...bin, ratio: 2 ** (log2 - centre), ploidy: copies, expectedDepth, spread: usual.spread };
      }),
    );
  }
  return results;
}

/** The numbers of a table of CNVkit's, by the bin's position, which was given to it as the gene. */
async function readTable(path: string): Promise<Map<number, Record<string, number>>> {
  const rows = new Map<number, Record<string, number>>();
  let columns: string[] | undefined;
  for await (const line of lines(textFile(path))) {
    const cells = line.split('\t');
    const row = columns && Object.fromEntries(columns.map((name, at) => [name, Number(cells[at])]));
    if (row) rows.set(row.gene, row);
    else columns = cells;
  }
  return rows;
}
