import type { ClinvarClass } from '../../reference/layers/clinvar/record.js';
import { met, notAssessed, notMet } from '../assessment.js';
import { type AcmgClass, VUS } from '../codes.js';
import { isBenign, isPathogenic } from '../evidence/known-variants.js';
import type { AcmgEvidence, ClinvarEntry, Neighbourhood, OwnClinvar } from '../evidence/types.js';
import type { Assessment, ExpertVerdict } from '../result.js';
import { plural, shortList } from '../wording.js';
import { BP4, PP3 } from './prediction-rules.js';

const EXPERT_STARS = 3;

const EXPERT_CLASSES: Partial<Record<ClinvarClass, AcmgClass>> = {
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

function ownRecord({ clinvar }: AcmgEvidence, agrees: (classification: ClinvarClass) => boolean): Assessment {
  if (clinvar.status !== 'found') return withoutOwnRecord(clinvar.status);
  const reason = `ClinVar's record of this variant: ${describeEntry(clinvar)}.`;
  if (clinvar.stars === 0 || !agrees(clinvar.classification)) return notMet(reason, [clinvar.evidenceId]);
  return met(clinvar.stars === 1 ? 'supporting' : 'strong', reason, [clinvar.evidenceId]);
}

export function PP5(evidence: AcmgEvidence): Assessment {
  return ownRecord(evidence, isPathogenic);
}

export function BP6(evidence: AcmgEvidence): Assessment {
  return ownRecord(evidence, isBenign);
}

export function expertVerdict({ clinvar }: AcmgEvidence): ExpertVerdict | null {
  if (clinvar.status !== 'found' || clinvar.stars < EXPERT_STARS) return null;
  const classification = EXPERT_CLASSES[clinvar.classification];
  return classification ? { classification, evidence_id: clinvar.evidenceId } : null;
}

type Comparator = Neighbourhood['sameResidue'][number];

/** A comparator that is only likely pathogenic, or has one submitter, counts a step less. */
function isEstablished({ classification, stars }: Comparator): boolean {
  return classification !== 'likely_pathogenic' && stars >= 2;
}

function cite(comparators: Comparator[]): [names: string, evidenceIds: string[]] {
  const names = comparators.map((entry) => `${entry.name} (${entry.evidenceId}: ${describeEntry(entry)})`);
  return [shortList(names), comparators.map(({ evidenceId }) => evidenceId)];
}

function withComparators(
  evidence: AcmgEvidence,
  assess: (same: Comparator[], different: Comparator[]) => Assessment,
): Assessment {
  const { effect, neighbourhood } = evidence;
  if (!effect.newResidue) return notMet('It is not a missense change of one residue.', ['consequence']);
  if (!neighbourhood) return notAssessed(NO_CLINVAR);
  // A comparator in a splice motif may be pathogenic through splicing, which a change outside the motif would spare.
  const usable = neighbourhood.sameResidue.filter(
    ({ nearSpliceSite }) => !nearSpliceSite || effect.nearSpliceSite,
  );
  return assess(
    usable.filter(({ newResidue }) => newResidue === effect.newResidue),
    usable.filter(({ newResidue }) => newResidue !== effect.newResidue),
  );
}

export function PS1(evidence: AcmgEvidence): Assessment {
  return withComparators(evidence, (same) => {
    if (same.length === 0)
      return notMet(
        'The installed ClinVar data have no other pathogenic variant that makes this amino acid change.',
      );
    const [names, ids] = cite(same);
    return met(
      same.some(isEstablished) ? 'strong' : 'moderate',
      `Another variant makes the same amino acid change: ${names}.`,
      ids,
    );
  });
}

export function PM5(evidence: AcmgEvidence): Assessment {
  return withComparators(evidence, (same, different) => {
    if (different.length === 0)
      return notMet('The installed ClinVar data have no other pathogenic missense change of this residue.');
    const [names, ids] = cite(different);
    const reason = `Another missense change of this residue is pathogenic: ${names}.`;
    if (same.length > 0) return notMet(`${reason} PS1 already counts the residue.`, ids);
    if (BP4(evidence).state === 'met')
      return notMet(`${reason} But this one is predicted to be milder (BP4).`, ids);
    const changesAmong = (comparators: Comparator[]) =>
      new Set(comparators.map(({ newResidue }) => newResidue)).size;
    const established = changesAmong(different.filter(isEstablished));
    // As many panels specify: two different established changes are strong, if this one is predicted as bad.
    if (established > 1 && PP3(evidence).state === 'met') return met('strong', reason, ids);
    return met(established > 0 || changesAmong(different) > 1 ? 'moderate' : 'supporting', reason, ids);
  });
}
