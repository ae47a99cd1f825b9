import { met, notAssessed, notMet } from '../assessment.js';
import { STRENGTHS } from '../codes.js';
import { type AssayResult, describeAssay } from '../evidence/assays.js';
import type { AcmgEvidence } from '../evidence/types.js';
import type { Assessment } from '../result.js';
import { maySplice } from './prediction-rules.js';

/** Assays of one gene are not independent, so the best calibrated counts alone. Assays that disagree settle nothing. */
function byAssays(assays: AssayResult[], readout: 'abnormal' | 'normal', needs: string): Assessment {
  if (assays.length === 0) return notAssessed(`It needs ${needs}.`);
  const ids = assays.map(({ evidenceId }) => evidenceId);
  const telling = assays
    .filter(({ strength }) => strength)
    .sort((a, b) => STRENGTHS.indexOf(b.strength!) - STRENGTHS.indexOf(a.strength!));
  const [best] = telling;
  if (!best) return notAssessed(describeAssay(assays[0]), ids);
  const opposed = telling.find((other) => other.readout !== best.readout);
  if (opposed)
    return notAssessed(`The assays disagree. ${describeAssay(best)} ${describeAssay(opposed)}`, ids);
  return best.readout === readout
    ? met(best.strength, describeAssay(best), ids)
    : notMet(describeAssay(best), ids);
}

export function PS3({ assays }: AcmgEvidence): Assessment {
  return byAssays(assays, 'abnormal', 'a functional study that shows damage');
}

export function BS3(evidence: AcmgEvidence): Assessment {
  const { assays } = evidence;
  const assessment = byAssays(assays, 'normal', 'a functional study that shows no damage');
  const seesSplicing = assays.some(({ assay, strength }) => assay.detectsSplicing && strength);
  return assessment.state === 'met' && !seesSplicing && maySplice(evidence)
    ? notAssessed(
        `${assessment.reason} But the variant may alter splicing, which that assay cannot see.`,
        assessment.evidence_ids,
      )
    : assessment;
}
