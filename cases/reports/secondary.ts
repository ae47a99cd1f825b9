import { SUFFICIENT_EVIDENCE } from '../../genomics/reference/layers/dosage/types.js';
import {
  type ListedGene,
  type ReportingRule,
  SECONDARY_FINDINGS,
} from '../../genomics/rows/secondary-findings.js';
import type { StructuralVariant } from '../../genomics/structural/annotation.js';
import { affectsEveryCopy } from './copies.js';
import type { Finding } from './report.js';

const COVERED_SHARE_OF_REGION = 0.5;
const TRUNCATING = [
  'transcript_ablation',
  'stop_gained',
  'frameshift_variant',
  'splice_donor_variant',
  'splice_acceptor_variant',
  'start_lost',
];

/** The finding's genes that are on the ACMG's list and were not tested for. A tumour's own variant has none. */
export function unsoughtGenes(finding: Finding, sought: readonly string[]): string[] {
  if (finding.origin === 'somatic') return [];
  // Without a normal sample, a tumour's tiered variants, gains and losses are taken as its own.
  if (finding.classification_type !== 'acmg' && finding.origin === null) return [];
  return finding.genes.filter((gene) => SECONDARY_FINDINGS.has(gene) && !sought.includes(gene));
}

/** A known deletion or duplication syndrome is a diagnosis, whatever listed gene it takes along. */
function hitsAnotherLocus(sv: StructuralVariant, genes: string[]): boolean {
  const score = sv.dosage_change === 'gain' ? 'triplosensitivity' : 'haploinsufficiency';
  return [
    ...sv.genes.filter(({ symbol }) => genes.includes(symbol) && !SECONDARY_FINDINGS.has(symbol)),
    ...sv.dosage_regions.filter(({ overlap }) => overlap >= COVERED_SHARE_OF_REGION),
  ].some((locus) => locus[score] === SUFFICIENT_EVIDENCE);
}

/** Whether it matters only for a listed gene that nobody asked about. `sought` are its genes that were tested for. */
export function isUnsought(finding: Finding, sought: readonly string[]): boolean {
  if (sought.length > 0 || unsoughtGenes(finding, sought).length === 0) return false;
  return !(finding.classification_type === 'sv' && finding.sv && hitsAnotherLocus(finding.sv, finding.genes));
}

function isLoss(finding: Finding): boolean {
  const isDeleted = finding.classification_type === 'sv' && finding.sv?.dosage_change === 'loss';
  return isDeleted || finding.consequence.some((term) => TRUNCATING.includes(term));
}

interface Rule {
  asks: string;
  /** Null where the calls cannot tell. */
  holds(finding: Finding, gene: string, carried: readonly Finding[]): boolean | null;
}

const RULES: Record<ReportingRule, Rule | null> = {
  any: null,
  biallelic: { asks: 'Reportable only where every copy of the gene is affected.', holds: affectsEveryCopy },
  truncating: { asks: 'Reportable only for truncating variants.', holds: isLoss },
  no_loss: {
    asks: 'Not reportable for null variants or deletions, which do not cause the listed disease.',
    holds: (finding) => !isLoss(finding),
  },
  homozygous_c282y: {
    asks: 'Reportable only for homozygous p.Cys282Tyr.',
    holds: (finding) =>
      finding.classification_type !== 'sv' &&
      /Cys282Tyr/.test(finding.hgvsp ?? '') &&
      finding.zygosity &&
      finding.zygosity === 'homozygous',
  },
};

export interface Listing extends Pick<Finding, 'listed_for' | 'reporting_condition'> {
  /** Why the list does not ask for this finding. */
  refusal: string | null;
}

function listingFor(
  gene: string,
  { disease, rule, names }: ListedGene,
  finding: Finding,
  { carried, chosenDisease }: ListingContext,
): Listing {
  const listed = `${gene} is on the list of secondary findings for ${disease}.`;
  const asked = RULES[rule];
  const holds = asked ? asked.holds(finding, gene, carried) : true;
  const isForAnother = chosenDisease !== null && names !== undefined && !names.test(chosenDisease);
  const objection = holds === false ? asked!.asks : isForAnother && `It was signed for ${chosenDisease}.`;
  return {
    listed_for: disease,
    reporting_condition: holds === null || rule === 'biallelic' ? asked!.asks : null,
    refusal: objection ? `${listed} ${objection}` : null,
  };
}

interface ListingContext {
  /** Every signed variant that the patient carries. */
  carried: readonly Finding[];
  /** The name of the disease that a reviewer chose. */
  chosenDisease: string | null;
}

/** What the list says of a finding, for the first of its genes in which it is reportable. */
export function listingOf(finding: Finding, context: ListingContext): Listing {
  const listings = finding.genes.flatMap((gene) => {
    const listed = SECONDARY_FINDINGS.get(gene);
    return listed ? listingFor(gene, listed, finding, context) : [];
  });
  const unlisted = { listed_for: null, reporting_condition: null, refusal: null };
  return listings.find(({ refusal }) => refusal === null) ?? listings[0] ?? unlisted;
}
