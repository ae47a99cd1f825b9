import { isDoubted } from '../../../common/gene-validity.js';
import { AUTOSOMAL_RECESSIVE, SUFFICIENT_EVIDENCE } from '../../reference/layers/dosage/types.js';
import type { AssumedDisease, GeneFacts } from '../evidence/types.js';
import { plural } from '../wording.js';

export interface Mechanism {
  /** Whether losing the gene's function causes its disease. */
  lossOfFunction: 'established' | 'probable' | 'no' | 'unknown';
  /** A clause that says how that is known. */
  why: string;
  evidenceIds: string[];
}

/** ClinGen's bar for the mechanism: three null variants, and a tenth of all the pathogenic ones. */
const MIN_NULL_VARIANTS = 3;
const MIN_NULL_SHARE = 0.1;
/** With this many pathogenic variants, a lack of null ones says something. */
const WELL_STUDIED = 20;
const CONSTRAINED_PLI = 0.9;
const EMERGING_EVIDENCE = 2;

function fromCurators({ panel, haploinsufficiency }: GeneFacts): Mechanism | null {
  if (panel?.applies.PVS1 === true)
    return {
      lossOfFunction: 'established',
      why: 'the expert panel applies PVS1',
      evidenceIds: ['gene_rules'],
    };
  if (panel?.applies.PVS1 === false)
    return { lossOfFunction: 'no', why: 'the expert panel does not apply PVS1', evidenceIds: ['gene_rules'] };
  if (haploinsufficiency === SUFFICIENT_EVIDENCE) {
    return {
      lossOfFunction: 'established',
      why: 'ClinGen finds the gene haploinsufficient',
      evidenceIds: ['dosage'],
    };
  }
  return haploinsufficiency === AUTOSOMAL_RECESSIVE
    ? {
        lossOfFunction: 'established',
        why: 'ClinGen ties loss of both copies to a recessive disease',
        evidenceIds: ['dosage'],
      }
    : null;
}

function fromClinvar({ spectrum }: GeneFacts): Mechanism | null {
  if (!spectrum) return null;
  const { pathogenic, pathogenicNull } = spectrum;
  const why = `${pathogenicNull} of ClinVar's ${plural(pathogenic, 'other pathogenic variant')} in the gene leave no product`;
  const hasShare = pathogenicNull >= MIN_NULL_SHARE * pathogenic;
  if (hasShare && pathogenicNull >= MIN_NULL_VARIANTS)
    return { lossOfFunction: 'established', why, evidenceIds: ['clinvar_gene'] };
  // Where no truncation triggers decay, as in a gene of one exon, truncations are all there is to count.
  if (spectrum.pathogenicTruncating >= Math.max(MIN_NULL_VARIANTS, MIN_NULL_SHARE * pathogenic)) {
    const truncating = `ClinVar has ${spectrum.pathogenicTruncating} other pathogenic truncating variants, though few that trigger nonsense-mediated decay`;
    return { lossOfFunction: 'probable', why: truncating, evidenceIds: ['clinvar_gene'] };
  }
  return pathogenic >= WELL_STUDIED && !hasShare
    ? { lossOfFunction: 'no', why: `only ${why}`, evidenceIds: ['clinvar_gene'] }
    : null;
}

/** Constraint shows that losing a copy is selected against, not that it causes this disease. */
function fromConstraint({
  constraint,
  spectrum,
  haploinsufficiency,
  hasDisease,
}: GeneFacts): Mechanism | null {
  const isConstrained =
    constraint?.loeuf == null
      ? (constraint?.pli ?? 0) >= CONSTRAINED_PLI
      : constraint.loeuf < constraint.loeufLimit;
  const hasNullCase = haploinsufficiency === EMERGING_EVIDENCE || (spectrum?.pathogenicNull ?? 0) > 0;
  if (!isConstrained || !(hasNullCase || (hasDisease && !spectrum?.pathogenicMissense))) return null;
  return {
    lossOfFunction: 'probable',
    why: 'it is a disease gene that gnomAD shows to be intolerant of loss',
    evidenceIds: ['constraint'],
  };
}

/** Nearly every recessive disease comes from loss of function. */
function fromInheritance({ inheritance, condition }: AssumedDisease): Mechanism | null {
  return inheritance === 'autosomal recessive' && !isDoubted(condition?.validity)
    ? { lossOfFunction: 'probable', why: 'the disease is recessive', evidenceIds: [] }
    : null;
}

export function mechanismOf(gene: GeneFacts, disease?: AssumedDisease): Mechanism {
  return (
    fromCurators(gene) ??
    fromClinvar(gene) ??
    fromConstraint(gene) ??
    (disease && fromInheritance(disease)) ?? {
      lossOfFunction: 'unknown',
      why: "no expert panel's rule, ClinGen dosage score, ClinVar null variants or constraint show it",
      evidenceIds: [],
    }
  );
}
