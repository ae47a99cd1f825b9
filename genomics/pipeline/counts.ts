import type { RecordCounts } from './types.js';

/** Why a sound record is not annotated. */
const PASSED_THROUGH = {
  not_requested: 'annotation of their kind was not asked for',
  reference_block: 'they are gVCF blocks or have no alternate allele',
  spanning_deletion: 'their only alternate allele is *',
  unknown_contig: 'the reference bundle lacks their contig',
  hg19_mitochondrion: "they are on hg19's chrM (16,571 bases), whose positions are not those of the rCRS",
  no_copy_number_change: 'their copy number is normal',
  no_variant_in_row: 'their table row names no variant, or none that the reference data can resolve',
};

/** Why a record makes no sense. */
const REJECTED = {
  invalid_ref: 'REF is empty or is not made of bases',
  invalid_allele: 'ALT is empty or is no known kind of allele',
  too_many_alleles: 'they have more than 1,000 alternate alleles',
  same_as_reference: 'ALT is the same as REF',
  ref_mismatch: 'REF is not what the reference has at that position',
  outside_contig: 'they lie outside their contig',
  unknown_sv_type: 'their symbolic allele is of no known type',
  invalid_sv_extent: 'their END or SVLEN is missing or makes no sense',
  invalid_row: 'their table row is no valid variant',
  invalid_breakend: 'their breakend is malformed',
};

export type Reason = keyof typeof PASSED_THROUGH | keyof typeof REJECTED;

export const REASON_TEXTS: Record<Reason, string> = { ...PASSED_THROUGH, ...REJECTED };

export function isRejection(reason: Reason): boolean {
  return reason in REJECTED;
}

export interface ReasonCount {
  count: number;
  /** Such as `chr1:12345`. */
  first: string;
}

export type ReasonCounts = Partial<Record<Reason, ReasonCount>>;

export function recordCounts(records: number, reasons: ReasonCounts): RecordCounts {
  const entries = Object.entries(reasons).map(([reason, { count }]) => [reason as Reason, count] as const);
  const rejected = entries.filter(([reason]) => isRejection(reason));
  const passed = entries.filter(([reason]) => !isRejection(reason));
  const sum = (some: typeof entries): number => some.reduce((total, [, count]) => total + count, 0);
  return {
    records,
    annotated: records - sum(entries),
    passed_through: sum(passed),
    rejected: sum(rejected),
    passed_through_reasons: Object.fromEntries(passed),
    rejected_reasons: Object.fromEntries(rejected),
  };
}
