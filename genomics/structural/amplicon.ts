import type { Bundle } from '../reference/bundle.js';
import { civicLayer } from '../reference/layers/civic/index.js';
import type { GeneEffect } from './genes/gene-effects.js';

/** Fewer copies than this are a gain, such as a trisomy, to which evidence on amplifications does not apply. */
export const AMPLIFIED_COPIES = 5;

/** An amplicon's genes, led by those on whose amplification CIViC has the most evidence. The rest keep their order. */
export function withDriverFirst(bundle: Bundle, effects: GeneEffect[]): GeneEffect[] {
  const statementsOn = ({ hit }: GeneEffect): number =>
    (hit.overlap === 'whole' ? (bundle.layer(civicLayer)?.gene(hit.symbol)?.profiles ?? []) : [])
      .filter(({ patterns }) => patterns.some(({ kind }) => kind === 'amplification'))
      .reduce((sum, { statements }) => sum + statements.length, 0);
  return effects.toSorted((first, second) => statementsOn(second) - statementsOn(first));
}
