import { defineScore } from '../../../annotation/score.js';
import { found } from '../../alleles/lookup.js';
import { spliceaiLayer } from './index.js';

/** From its own layer, or else from the copy that gnomAD carries. */
export const spliceai = defineScore({
  name: 'spliceai',
  label: 'SpliceAI',
  csq: ['SpliceAI', 'SpliceAI_ACMG'],
  layers: ['spliceai', 'gnomad'],
  exported: true,
  calibration: {
    source: 'Walker et al. 2023',
    pathogenic: [[0.2, 'supporting']],
    benign: [[0.1, 'supporting']],
  },
  open(bundle) {
    const layer = bundle.layer(spliceaiLayer);
    return ({ allele, gnomad }) =>
      found(layer?.lookup(allele)) ?? (gnomad?.spliceaiMax == null ? null : { score: gnomad.spliceaiMax });
  },
});
