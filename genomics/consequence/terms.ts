export const IMPACTS = ['HIGH', 'MODERATE', 'LOW', 'MODIFIER'] as const;

export type Impact = (typeof IMPACTS)[number];

/** The Sequence Ontology terms of small variants, most severe first, in Ensembl's order. */
const IMPACT_OF_TERM = {
  transcript_ablation: 'HIGH',
  splice_acceptor_variant: 'HIGH',
  splice_donor_variant: 'HIGH',
  stop_gained: 'HIGH',
  frameshift_variant: 'HIGH',
  stop_lost: 'HIGH',
  start_lost: 'HIGH',
  inframe_insertion: 'MODERATE',
  inframe_deletion: 'MODERATE',
  missense_variant: 'MODERATE',
  protein_altering_variant: 'MODERATE',
  splice_donor_5th_base_variant: 'LOW',
  splice_region_variant: 'LOW',
  splice_donor_region_variant: 'LOW',
  splice_polypyrimidine_tract_variant: 'LOW',
  incomplete_terminal_codon_variant: 'LOW',
  start_retained_variant: 'LOW',
  stop_retained_variant: 'LOW',
  synonymous_variant: 'LOW',
  coding_sequence_variant: 'MODIFIER',
  mature_miRNA_variant: 'MODIFIER',
  '5_prime_UTR_variant': 'MODIFIER',
  '3_prime_UTR_variant': 'MODIFIER',
  non_coding_transcript_exon_variant: 'MODIFIER',
  intron_variant: 'MODIFIER',
  NMD_transcript_variant: 'MODIFIER',
  non_coding_transcript_variant: 'MODIFIER',
  coding_transcript_variant: 'MODIFIER',
  upstream_gene_variant: 'MODIFIER',
  downstream_gene_variant: 'MODIFIER',
  intergenic_variant: 'MODIFIER',
} as const satisfies Record<string, Impact>;

export type Term = keyof typeof IMPACT_OF_TERM;

export const TERMS = Object.keys(IMPACT_OF_TERM) as readonly Term[];

/** A set of terms as bits; the lowest bit is the most severe. Test with `set & TERM.stop_gained`. */
export type TermSet = number;

export const TERM = Object.fromEntries(TERMS.map((term, rank) => [term, 1 << rank])) as Readonly<
  Record<Term, TermSet>
>;

const IMPACT_BY_RANK: readonly Impact[] = Object.values(IMPACT_OF_TERM);
const listsBySet = new Map<TermSet, readonly Term[]>();

/** The rank of the most severe term: 0 is the worst. */
export function severityRank(terms: TermSet): number {
  return 31 - Math.clz32(terms & -terms);
}

export function impactOf(terms: TermSet): Impact {
  return IMPACT_BY_RANK[severityRank(terms)];
}

/** The terms of a set, most severe first. Equal sets give the very same array. */
export function termsOf(terms: TermSet): readonly Term[] {
  let list = listsBySet.get(terms);
  if (!list) {
    list = TERMS.filter((term) => terms & TERM[term]);
    listsBySet.set(terms, list);
  }
  return list;
}
