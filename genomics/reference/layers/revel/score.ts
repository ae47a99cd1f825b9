import { defineScore } from '../../../annotation/score.js';
import { MISSENSE_ROWS } from '../../../rows/field.js';
import { found } from '../../alleles/lookup.js';
import { revelLayer } from './index.js';

/** From its own layer, or else from the copy that gnomAD carries. */
export const revel = defineScore({
  name: 'revel',
  label: 'REVEL',
  csq: ['REVEL', 'REVEL_ACMG'],
  layers: ['revel', 'gnomad'],
  expectedOf: MISSENSE_ROWS,
  exported: true,
  calibration: {
    source: 'Pejaver et al. 2022',
    pathogenic: [
      [0.932, 'strong'],
      [0.773, 'moderate'],
      [0.644, 'supporting'],
    ],
    benign: [
      [0.003, 'very_strong'],
      [0.016, 'strong'],
      [0.183, 'moderate'],
      [0.29, 'supporting'],
    ],
  },
  open(bundle) {
    const layer = bundle.layer(revelLayer);
    return ({ allele, gnomad }) =>
      found(layer?.lookup(allele)) ?? (gnomad?.revelMax == null ? null : { score: gnomad.revelMax });
  },
});
