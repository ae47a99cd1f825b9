import { found } from '../reference/alleles/lookup.js';
import type { Bundle } from '../reference/bundle.js';
import { alphamissenseLayer } from '../reference/layers/alphamissense/index.js';
import type { GnomadRecord } from '../reference/layers/gnomad/record.js';
import { revelLayer } from '../reference/layers/revel/index.js';
import { spliceaiLayer } from '../reference/layers/spliceai/index.js';
import type { Allele } from '../reference/allele.js';
import type { CalibratedScore, PathogenicityScores } from './allele-annotation.js';
import { scoreEvidence, type ScoreName } from './score-strengths.js';

export type ScoreLookup = (allele: Allele, gnomad: GnomadRecord | null) => PathogenicityScores;

/** Each score comes from its own layer, or else from the copy that gnomAD carries. */
export function scoreLookup(bundle: Bundle): ScoreLookup {
  const alphamissense = bundle.layer(alphamissenseLayer);
  const revel = bundle.layer(revelLayer);
  const spliceai = bundle.layer(spliceaiLayer);
  return (allele, gnomad) => {
    const missense = found(alphamissense?.lookup(allele));
    return {
      alphamissense: missense && { ...calibrated('alphamissense', missense.score)!, class: missense.class },
      revel: calibrated('revel', found(revel?.lookup(allele))?.score ?? gnomad?.revelMax),
      spliceai: calibrated('spliceai', found(spliceai?.lookup(allele))?.score ?? gnomad?.spliceaiMax),
    };
  };
}

function calibrated(name: ScoreName, score: number | null | undefined): CalibratedScore | null {
  return score == null ? null : { score, evidence: scoreEvidence(name, score) };
}
