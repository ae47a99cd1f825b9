import type { Impact } from '../consequence/terms.js';
import type { SkippedStructural, StructuralType } from '../formats/vcf/structural/call.js';

/** 1 benign, 2 likely benign, 3 uncertain, 4 likely pathogenic, 5 pathogenic. */
export type Rank = 1 | 2 | 3 | 4 | 5;

/** How an event lies on a gene: over all of it, over one of its ends, or with every breakpoint inside it. */
export type GeneOverlap = 'whole' | 'five_prime' | 'three_prime' | 'within';

export interface GeneHit {
  symbol: string;
  transcript: string;
  /** False where only a minor isoform is hit. */
  main_transcript: boolean;
  protein_coding: boolean;
  /** `mate` where the gene lies at the other end of a breakend. */
  at: 'variant' | 'mate';
  overlap: GeneOverlap;
  /** A Sequence Ontology term. */
  consequence: string;
  impact: Impact;
  /** Where the event starts and ends, in the transcript's direction, such as `intron 2 to exon 5`. */
  location: string;
  /** The exons touched, counted along the transcript; null where none is. */
  first_exon: number | null;
  last_exon: number | null;
  exon_count: number;
  /** The share of the coding sequence inside the event; null for a non-coding gene. */
  coding_fraction: number | null;
  /** Null where the event does not simply remove or repeat coding sequence in the gene, or is imprecise. */
  frame: 'in_frame' | 'frameshift' | null;
  /** ClinGen's scores: 0 to 3 for the evidence, 30 recessive, 40 unlikely to be dosage sensitive. */
  haploinsufficiency: number | null;
  triplosensitivity: number | null;
  pli: number | null;
  loeuf: number | null;
}

export interface Fusion {
  five_prime_gene: string;
  three_prime_gene: string;
  five_prime_location: string;
  three_prime_location: string;
  /** Null unless both breakpoints lie in introns of the coding sequence. */
  frame: 'in_frame' | 'frameshift' | null;
}

export interface DosageRegionHit {
  id: string;
  name: string;
  haploinsufficiency: number | null;
  triplosensitivity: number | null;
  /** The share of the region inside the event. */
  overlap: number;
}

export interface PopulationMatch {
  source: 'gnomad_sv' | 'dgv';
  id: string | null;
  start: number;
  end: number;
  af: number | null;
  /** False for a site that failed gnomAD's filters, or a small DGV study. Such a match earns no points. */
  reliable: boolean;
  /** Reciprocal overlap; null for a match by breakpoint distance. */
  overlap: number | null;
}

export interface ClinvarMatch {
  id: string | null;
  significance: string;
  /** Null where the source gives no review status. */
  stars: number | null;
  start: number;
  end: number;
  /** Reciprocal overlap; null for a match by breakpoint distance. */
  overlap: number | null;
}

export interface RegulatoryHit {
  id: string | null;
  type: string;
  start: number;
  end: number;
}

export interface RankReason {
  /** A section of the ACMG/ClinGen standard, such as `2A`, or one of Varloom's rules, `V1` and so on. */
  section: string;
  /** Null for a section that could not be assessed. */
  points: number | null;
  text: string;
}

/** Found, looked for and not found, or the two ways of not knowing. */
export type LookupStatus = 'found' | 'absent' | 'not_covered' | 'not_installed';

/**
 * The `sv` object of a row. Lists are capped, the most important entries first. Each has a count that
 * gives the true total, and is null where the answer is unknown.
 */
export interface StructuralVariant {
  type: StructuralType;
  /** The caller's finer name, such as `TANDEM` or `ME:ALU`. */
  subtype: string | null;
  /** The first and last base affected. For an insertion or a breakend both are the base beside it. */
  start: number;
  end: number;
  length: number | null;
  /** The confidence intervals as positions, clamped to the contig. */
  start_range: [number, number] | null;
  end_range: [number, number] | null;
  copy_number: number | null;
  /** Which of the standard's two tables applies; null where the event is neither. */
  dosage_change: 'loss' | 'gain' | null;
  mate: { chrom: string; pos: number } | null;
  /** The same text on both records of a breakend pair, and on both alleles of a loss of heterozygosity. */
  event: string | null;
  genes: GeneHit[];
  gene_count: number | null;
  protein_coding_gene_count: number | null;
  fusions: Fusion[];
  dosage_regions: DosageRegionHit[];
  dosage_region_count: number | null;
  gnomad_af: number | null;
  gnomad_status: LookupStatus;
  dgv_af: number | null;
  dgv_status: LookupStatus;
  /** The match behind each of the two frequencies. */
  population: PopulationMatch[];
  clinvar: ClinvarMatch[];
  clinvar_count: number | null;
  regulatory: RegulatoryHit[];
  regulatory_count: number | null;
  rank: Rank;
  /** `acmg_clingen` is Riggs et al. 2020; `varloom` is our own rule, for what that standard leaves out. */
  rank_method: 'acmg_clingen' | 'varloom';
  score: number;
  reasons: RankReason[];
}

export const CAVEAT_CODES = [
  'ref_mismatch',
  'beyond_contig',
  'length_conflict',
  'copy_number_conflict',
  'sex_dependent',
] as const;

/** A doubt about the call itself. Each is also the first of the `reasons`. */
export interface Caveat {
  code: (typeof CAVEAT_CODES)[number];
  text: string;
}

export interface AnnotatedStructural {
  status: 'annotated';
  sv: StructuralVariant;
  caveats: Caveat[];
  /** Every gene hit, uncapped, for filters. */
  geneSymbols: string[];
  /** Every distinct Sequence Ontology term, the gravest first. */
  consequences: string[];
  impact: Impact;
}

export type StructuralAnnotation = AnnotatedStructural | SkippedStructural;
