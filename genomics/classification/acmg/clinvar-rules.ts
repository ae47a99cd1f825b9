import type { ClinvarClass } from '../../reference/layers/clinvar/record.js';
import { met, notAssessed, notMet } from '../assessment.js';
import { type AcmgClass, VUS } from '../codes.js';
import { isBenign, isPathogenic } from '../evidence/known-variants.js';
import type { AcmgEvidence, ClinvarEntry, OwnClinvar } from '../evidence/types.js';
import type { Assessment, ExpertVerdict } from '../result.js';
import { plural } from '../wording.js';

export const REVIEWED_STARS = 2;
const EXPERT_STARS = 3;

const CLASSES: Partial<Record<ClinvarClass, AcmgClass>> = {
  pathogenic: 'Pathogenic',
  pathogenic_or_likely: 'Likely Pathogenic',
  likely_pathogenic: 'Likely Pathogenic',
  uncertain: VUS,
  likely_benign: 'Likely Benign',
  benign_or_likely: 'Likely Benign',
  benign: 'Benign',
};

export const NO_CLINVAR = 'ClinVar is not installed.';

export function withoutOwnRecord(status: Exclude<OwnClinvar['status'], 'found'>): Assessment {
  if (status === 'absent') return notMet('The installed ClinVar data have no record of this variant.');
  if (status === 'hidden')
    return notAssessed("ClinVar's record of this variant, if any, was hidden on request.");
  return notAssessed(
    status === 'not_installed' ? NO_CLINVAR : 'The installed ClinVar data do not cover this position.',
  );
}

export function describeEntry({ significance, stars }: ClinvarEntry): string {
  return `${significance}, ${plural(stars, 'star')}`;
}

function ownRecord(evidence: AcmgEvidence, agrees: (classification: ClinvarClass) => boolean): Assessment {
  const { clinvar, disease, useClinvarCriteria } = evidence;
  if (clinvar.status !== 'found') return withoutOwnRecord(clinvar.status);
  const reason = `ClinVar's record of this variant: ${describeEntry(clinvar)}.`;
  if (!useClinvarCriteria)
    return notMet(`${reason} The laboratory has turned PP5 and BP6 off.`, [clinvar.evidenceId]);
  if (!disease.isOfOwnRecord) return notMet(`${reason} It is for another disease.`, [clinvar.evidenceId]);
  if (clinvar.stars === 0 || !agrees(clinvar.classification)) return notMet(reason, [clinvar.evidenceId]);
  return met(clinvar.stars === 1 ? 'supporting' : 'strong', reason, [clinvar.evidenceId]);
}

export function PP5(evidence: AcmgEvidence): Assessment {
  return ownRecord(evidence, isPathogenic);
}

export function BP6(evidence: AcmgEvidence): Assessment {
  return ownRecord(evidence, isBenign);
}

/** The variant's own record, where several laboratories agree on it or an expert panel has reviewed it. */
export function reviewedRecord({ clinvar }: AcmgEvidence): ExpertVerdict | null {
  if (clinvar.status !== 'found' || clinvar.stars < REVIEWED_STARS) return null;
  const classification = CLASSES[clinvar.classification];
  return classification ? { classification, evidence_id: clinvar.evidenceId } : null;
}

export function expertVerdict(evidence: AcmgEvidence): ExpertVerdict | null {
  const { clinvar, disease, useClinvarCriteria } = evidence;
  const isExpert = clinvar.status === 'found' && clinvar.stars >= EXPERT_STARS;
  return isExpert && useClinvarCriteria && disease.isOfOwnRecord ? reviewedRecord(evidence) : null;
}
