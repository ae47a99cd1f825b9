import { met, notAssessed, notMet } from '../assessment.js';
import { type Strength, weakerOf } from '../codes.js';
import type { AcmgEvidence, ClinvarEntry, Neighbourhood } from '../evidence/types.js';
import type { Assessment } from '../result.js';
import { shortList } from '../wording.js';
import { describeEntry, NO_CLINVAR, REVIEWED_STARS } from './clinvar-rules.js';
import { PVS1 } from './null-variant-rule.js';
import { BP4, PP3, splicePrediction } from './prediction-rules.js';
import { givenEffect } from './rule.js';

/** Two splice scores this close predict the same effect. */
const SIMILAR_SCORE = 0.05;

type SpliceComparator = Neighbourhood['sameMotif'][number];
type Comparator = Neighbourhood['sameResidue'][number];

/** A comparator that is only likely pathogenic, or has one submitter, counts a step less. */
function isEstablished({ classification, stars }: ClinvarEntry): boolean {
  return classification !== 'likely_pathogenic' && stars >= REVIEWED_STARS;
}

function cite(comparators: ClinvarEntry[]): [names: string, evidenceIds: string[]] {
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

/** Walker 2023. `loss` is the strength of PVS1, and null outside the two bases at each end of the intron. */
function spliceStrength(loss: Strength | null, comparator: SpliceComparator): Strength | null {
  const isSure = isEstablished(comparator);
  if (loss === null && comparator.isSameBase) return isSure ? 'strong' : 'moderate';
  if (loss === null) return isSure ? 'moderate' : 'supporting';
  if (comparator.isCanonical && !isSure) return null;
  if (loss === 'very_strong' || !isSure) return 'supporting';
  return comparator.isCanonical ? 'strong' : 'moderate';
}

/** Null where no pathogenic variant is predicted to harm the same splice site, and no more than this one does. */
function sameSpliceEffect(evidence: AcmgEvidence): Assessment | null {
  const { effect, neighbourhood, splicing } = evidence;
  if (!neighbourhood?.sameMotif.length) return null;
  const loss = effect.kind === 'splice_site' ? PVS1(evidence).strength : null;
  const isWeakened =
    !effect.loss && splicing?.kind.endsWith('_loss') && splicePrediction(evidence, null)?.criterion === 'PP3';
  if (!loss && !isWeakened) return null;
  const comparable = neighbourhood.sameMotif.filter(
    ({ spliceScore }) => loss || (spliceScore ?? 1) <= splicing!.score + SIMILAR_SCORE,
  );
  for (const strength of ['strong', 'moderate', 'supporting'] as const) {
    const [names, ids] = cite(
      comparable.filter((comparator) => spliceStrength(loss, comparator) === strength),
    );
    if (names)
      return met(
        strength,
        `Another variant that is predicted to harm this splice site is pathogenic: ${names}.`,
        ids,
      );
  }
  return null;
}

/** Every lost start has the same effect on the protein. ACGS counts one such comparator as moderate. */
function sameStart(evidence: AcmgEvidence): Assessment | null {
  const established = evidence.neighbourhood?.sameStart.filter(isEstablished) ?? [];
  if (established.length === 0) return null;
  const [names, ids] = cite(established);
  return met(
    established.length > 1 ? 'strong' : 'moderate',
    `Another variant that destroys the start codon is pathogenic: ${names}.`,
    ids,
  );
}

/** Some panels count a premature stop once more where it triggers decay, or lies before a known pathogenic one. */
function knownTruncations(evidence: AcmgEvidence): Assessment | null {
  const { effect, gene, neighbourhood } = evidence;
  const isProven = effect.loss?.outcome === 'no_product' || (neighbourhood?.laterTruncations ?? 0) > 0;
  if (
    !gene.panel?.pm5Truncating ||
    effect.kind !== 'truncating' ||
    !isProven ||
    PVS1(evidence).state !== 'met'
  )
    return null;
  return met('supporting', 'The expert panel applies PM5 to a premature stop in this part of the gene.', [
    'consequence',
    'gene_rules',
  ]);
}

function sameChange(evidence: AcmgEvidence): Assessment {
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

function sameResidue(evidence: AcmgEvidence): Assessment {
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
    if (established > 1 && PP3(evidence).state === 'met')
      return met(weakerOf('strong', evidence.gene.panel?.pm5Limit ?? 'strong'), reason, ids);
    return met(established > 0 || changesAmong(different) > 1 ? 'moderate' : 'supporting', reason, ids);
  });
}

export const PS1 = givenEffect((evidence) => {
  const byResidue = sameChange(evidence);
  return byResidue.state === 'met'
    ? byResidue
    : (sameStart(evidence) ?? sameSpliceEffect(evidence) ?? byResidue);
});

export const PM5 = givenEffect((evidence) => knownTruncations(evidence) ?? sameResidue(evidence));
