import { defineScore } from '../../../annotation/score.js';
import { maxentscanLayer } from './index.js';

/** Computed from the sequence, on the transcript that the row shows. */
export const maxentscan = defineScore({
  name: 'maxentscan',
  label: 'Splice score (MaxEntScan)',
  csq: ['MaxEntScan_score', 'MaxEntScan_ACMG'],
  layers: ['maxentscan'],
  calibration: {
    source: "Varloom's own, on variants with measured RNA",
    pathogenic: [[0.5, 'supporting']],
    benign: [[0.1, 'supporting']],
  },
  open(bundle) {
    const predictor = bundle.layer(maxentscanLayer);
    return ({ shown }) => {
      const effect = shown && predictor?.predict(shown);
      return effect ? { score: effect.score } : null;
    };
  },
});
