import type { Bundle } from '../../reference/bundle.js';
import { civicLayer } from '../../reference/layers/civic/index.js';
import type { VariantPattern } from '../../reference/layers/civic/types.js';
import { transcriptsLayer } from '../../reference/layers/transcripts/index.js';
import { AMPLIFIED_COPIES } from '../../structural/amplicon.js';
import type { StructuralVariant } from '../../structural/annotation.js';
import type { AlterationData } from '../request.js';
import { type Biomarker, biomarkerProfiles } from './biomarkers.js';
import { DIAGNOSTIC_MARKERS } from './diagnostic-markers.js';
import { geneRole } from './gene-role.js';

const DELETED_COPIES = 0.5;
/** With this share of the reads across a deletion's junction, the tumour has kept no whole copy. */
const HOMOZYGOUS_FRACTION = 0.9;

/** What the tumour's call says of how many copies there are. */
export interface Dosage {
  copies: number | null;
  isHomozygous: boolean;
  fraction: number | null;
}

/** What a structural call may mean for one gene, or for a pair. */
export interface StructuralDriver {
  data: AlterationData;
  /** Why the call does not show the alteration. Null where it does. */
  doubt: string | null;
}

/** Every way in which a source of clinical evidence describes changes of the gene. */
export function patternsOfGene(bundle: Bundle, biomarkers: Biomarker[], gene: string): VariantPattern[] {
  return [
    ...(bundle.layer(civicLayer)?.gene(gene)?.profiles ?? []),
    ...biomarkerProfiles(DIAGNOSTIC_MARKERS, gene),
    ...biomarkerProfiles(biomarkers, gene),
  ].flatMap(({ patterns }) => patterns);
}

function doubtOfGain({ copies }: Dosage): string | null {
  if (copies === null)
    return 'The call states no copy number, so it is unknown whether the gene is amplified.';
  return copies >= AMPLIFIED_COPIES
    ? null
    : `With ${copies} copies it is a gain. An amplification has ${AMPLIFIED_COPIES} or more.`;
}

function doubtOfLoss({ copies, isHomozygous, fraction }: Dosage): string | null {
  if (copies !== null)
    return copies < DELETED_COPIES ? null : `The tumour keeps a copy (copy number ${copies}).`;
  return isHomozygous || (fraction ?? 0) >= HOMOZYGOUS_FRACTION
    ? null
    : 'The call does not show that every copy is lost.';
}

/** The amplifications, deletions and fusions that a call may be. `genes` are all that it touches. */
export function structuralDrivers(
  bundle: Bundle,
  biomarkers: Biomarker[],
  { sv, genes, dosage }: { sv: StructuralVariant; genes: readonly string[]; dosage: Dosage },
): StructuralDriver[] {
  const drivers = sv.fusions.map(({ five_prime_gene, three_prime_gene, frame }): StructuralDriver => ({
    data: { fusion: [five_prime_gene, three_prime_gene] },
    doubt: frame === 'frameshift' ? 'The fusion is predicted to be out of frame. RNA would settle it.' : null,
  }));
  if (sv.dosage_change === null) return drivers;
  const alteration = sv.dosage_change === 'gain' ? 'amplification' : 'deletion';
  for (const gene of genes) {
    const { oncogene, suppressor } = geneRole(bundle, gene);
    const hasEvidence = patternsOfGene(bundle, biomarkers, gene).some(({ kind }) => kind === alteration);
    if (!hasEvidence && !(alteration === 'amplification' ? oncogene : suppressor)) continue;
    const { cds, exons } = bundle.layer(transcriptsLayer)?.byGene(gene)[0] ?? {};
    if (!cds) continue;
    const [start, end] = [Math.max(sv.start, cds.start), Math.min(sv.end, cds.end)];
    if (alteration === 'amplification' && start === cds.start && end === cds.end)
      drivers.push({ data: { gene, alteration }, doubt: doubtOfGain(dosage) });
    if (
      alteration === 'deletion' &&
      start <= end &&
      exons!.some((exon) => exon.start <= end && exon.end >= start)
    )
      drivers.push({ data: { gene, alteration }, doubt: doubtOfLoss(dosage) });
  }
  return drivers;
}
