import type { AnnotatedAllele } from '../annotation/allele-annotation.js';
import type { VcfRecord } from '../formats/vcf/record.js';
import type { AnnotatedStructural } from '../structural/annotation.js';
import type { AlleleCalls } from './allele-calls.js';
import type { TableDescription } from './table-description.js';

/** What an allele does together with its neighbours in the same codon, in one sample. */
export interface RowJointEffect {
  sample: string;
  /** `unknown` where the calls are unphased, so that the effect is only possible. */
  phase: 'cis' | 'unknown';
  consequence: readonly string[];
  hgvsp: string | null;
  amino_acids: string | null;
}

/** What a row's fields take their values from. */
export interface RowFacts {
  table: TableDescription;
  record: VcfRecord;
  recordNumber: number;
  altIndex: number;
  /** False for a table's row that could not be made into an allele. */
  namesAllele: boolean;
  contig: string;
  calls: AlleleCalls;
  small: AnnotatedAllele | null;
  structural: AnnotatedStructural | null;
  jointEffects: readonly RowJointEffect[] | null;
  notAnnotated: { code: string; detail: string | null } | null;
}
