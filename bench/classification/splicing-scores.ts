import { AlleleAnnotator } from '../../genomics/annotation/annotator.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { maxentscanLayer } from '../../genomics/reference/layers/maxentscan/index.js';
import { parseJoinedCoordinates } from '../../genomics/variant/variant-data.js';
import { readTruth, type Row } from './truth.js';

export interface SpliceCall {
  row: Row;
  affects: boolean;
  score: number;
}

/** The chance that a variant which alters splicing scores above one which does not. */
export function areaUnderCurve(calls: Pick<SpliceCall, 'affects' | 'score'>[]): number {
  const [altering, sparing] = [
    calls.filter(({ affects }) => affects),
    calls.filter(({ affects }) => !affects),
  ];
  let wins = 0;
  for (const one of altering)
    for (const other of sparing) wins += (Math.sign(one.score - other.score) + 1) / 2;
  return wins / (altering.length * sparing.length);
}

/** The variants whose RNA was measured, inside the bundle. One that gets no score counts as 0. */
export async function scoreSplicing(bundle: Bundle): Promise<SpliceCall[]> {
  const annotator = new AlleleAnnotator(bundle);
  const rows = await readTruth('extra/splice_effects.tsv.gz');
  return rows
    .filter((row) => row.in_reference === '1' && row.assay !== 'mrna_level')
    .map((row) => {
      const { chrom, pos, ref, alt } = parseJoinedCoordinates(row.vcf_grch38)!;
      const annotation = annotator.annotate(chrom, pos, ref, alt);
      const shown = annotation.status === 'annotated' ? annotation.shown : null;
      const effect = shown && bundle.layer(maxentscanLayer)!.predict(shown);
      return { row, affects: row.affects_splicing === '1', score: effect?.score ?? 0 };
    });
}
