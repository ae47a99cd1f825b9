import { createHash } from 'node:crypto';
import { lines, textFile } from '../../formats/text/lines.js';
import type { Bundle } from '../../reference/bundle.js';
import type { Regions } from '../../reference/regions.js';
import type { IntervalDepth } from '../qc/interval-depths.js';
import type { Region } from '../reference/layout.js';
import { rounded } from '../../../common/statistics.js';

/** CNVkit's own choice: an average exon is one bin. */
const BIN_BASES = 267;
const HEADER = ['##format=1', '#chrom\tstart\tend\tmean_depth'];

/** The targets, cut into the pieces whose depths are compared between samples. */
export function targetBins({ genome }: Bundle, targets: Regions): Region[] {
  return genome.contigs.flatMap((contig) =>
    targets.spans(contig).flatMap(({ start, end }) => {
      const length = end - start + 1;
      const count = Math.max(1, Math.round(length / BIN_BASES));
      const edge = (bin: number): number => start + Math.round((bin * length) / count);
      return Array.from({ length: count }, (_, bin) => ({
        contig,
        start: edge(bin),
        end: edge(bin + 1) - 1,
      }));
    }),
  );
}

/** The same for two jobs only where their bins are, however their BED files were written. */
export function binsId(bins: Region[]): string {
  const hash = createHash('sha256');
  for (const { contig, start, end } of bins) hash.update(`${contig.name}:${start}-${end};`);
  return hash.digest('hex').slice(0, 32);
}

export function binTable(depths: IntervalDepth[]): string[] {
  const row = ({ interval: { contig, start, end }, mean }: IntervalDepth): string =>
    [contig.name, start, end, rounded(mean, 2)].join('\t');
  return [...HEADER, ...depths.map(row)];
}

/** The mean depth of each bin of a `binTable`. */
export async function readBinDepths(path: string): Promise<number[]> {
  const depths: number[] = [];
  for await (const line of lines(textFile(path)))
    if (!line.startsWith('#')) depths.push(Number(line.slice(line.lastIndexOf('\t') + 1)));
  return depths;
}
