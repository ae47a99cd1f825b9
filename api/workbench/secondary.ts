import type { PhenotypeProfile } from '../../genomics/phenotype/profile.js';
import { SUFFICIENT_EVIDENCE } from '../../genomics/reference/layers/dosage/types.js';
import {
  SECONDARY_FINDINGS_GENES,
  secondaryFindingCondition,
} from '../../genomics/rows/secondary-findings.js';
import type { StructuralVariant } from '../../genomics/structural/annotation.js';
import type { ReportFinding } from './report-schema.js';

/** A gene whose disease explains this share of the phenotype belongs to the reason for testing. */
const INDICATED_FIT = 0.5;
const COVERED_SHARE_OF_REGION = 0.5;

/** The reason for testing. */
export interface Indication {
  genes: string[];
  profile: PhenotypeProfile | null;
}

function germlineGenes(finding: ReportFinding): string[] {
  if (finding.classification_type === 'sv') return finding.genes;
  return finding.classification_type === 'acmg' && finding.gene !== null ? [finding.gene] : [];
}

function isIndicated(gene: string, { genes, profile }: Indication): boolean {
  const isNamed = genes.some((name) => name.toUpperCase() === gene.toUpperCase());
  return isNamed || (profile?.similarity(gene)?.score ?? 0) >= INDICATED_FIT;
}

/** The finding's genes that are on the ACMG's list and were not tested for. */
export function unsoughtGenes(finding: ReportFinding, indication: Indication): string[] {
  return germlineGenes(finding).filter(
    (gene) => SECONDARY_FINDINGS_GENES.includes(gene) && !isIndicated(gene, indication),
  );
}

/** A known deletion or duplication syndrome is a diagnosis, whatever listed gene it takes along. */
function hitsAnotherLocus(sv: StructuralVariant, genes: string[]): boolean {
  const score = sv.dosage_change === 'gain' ? 'triplosensitivity' : 'haploinsufficiency';
  return [
    ...sv.genes.filter(({ symbol }) => genes.includes(symbol) && !SECONDARY_FINDINGS_GENES.includes(symbol)),
    ...sv.dosage_regions.filter(({ overlap }) => overlap >= COVERED_SHARE_OF_REGION),
  ].some((locus) => locus[score] === SUFFICIENT_EVIDENCE);
}

export function isSecondary(finding: ReportFinding, indication: Indication): boolean {
  if (unsoughtGenes(finding, indication).length === 0) return false;
  if (finding.classification_type !== 'sv') return true;
  const { sv, genes } = finding;
  return !genes.some((gene) => isIndicated(gene, indication)) && !hitsAnotherLocus(sv, genes);
}

/** Null where any of the finding's listed genes is reportable as it is. */
export function reportingCondition(finding: ReportFinding, indication: Indication): string | null {
  const conditions = unsoughtGenes(finding, indication).map(secondaryFindingCondition);
  return conditions.includes(null) ? null : [...new Set(conditions)].join(' ');
}
