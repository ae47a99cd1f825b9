import { defineScore } from '../../../annotation/score.js';
import { MISSENSE_ROWS } from '../../../rows/field.js';
import { found } from '../../alleles/lookup.js';
import { alphamissenseLayer } from './index.js';

export const alphamissense = defineScore({
  name: 'alphamissense',
  label: 'AlphaMissense',
  csq: ['am_pathogenicity', 'am_ACMG'],
  layers: ['alphamissense'],
  expectedOf: MISSENSE_ROWS,
  exported: true,
  calibration: {
    source: 'Bergquist et al. 2025',
    pathogenic: [
      [0.99, 'strong'],
      [0.906, 'moderate'],
      [0.792, 'supporting'],
    ],
    benign: [
      [0.099, 'moderate'],
      [0.169, 'supporting'],
    ],
  },
  open(bundle) {
    const layer = bundle.layer(alphamissenseLayer);
    return ({ allele }) => found(layer?.lookup(allele));
  },
  more: (scored) => ({
    class: scored.text('AlphaMissense class', (record) => record.class, {
      column: 'alphamissense_class',
      csq: 'am_class',
    }),
  }),
});
