import type { Assembly } from '../../common/assembly.js';
import type { Warning } from '../../common/warning.js';
import type { WorkOptions } from '../../common/work.js';
import type { SampleRoles } from '../formats/vcf/sample-roles.js';
import type { VcfLimits } from '../formats/vcf/scanner.js';

// Every step works in one folder. It reads and writes files there by the bare names given below, which
// hold no text of the user's, so a caller can carry them between machines under the same names.

/** What to annotate, and from which bundle. */
export interface AnnotationRequest {
  bundleDirectory: string;
  smallVariants: boolean;
  structuralVariants: boolean;
  scores: boolean;
}

/** `records` = `annotated` + `passed_through` + `rejected`, and each of the last two is the sum of its reasons. */
export interface RecordCounts {
  records: number;
  /** Records with at least one annotated allele. */
  annotated: number;
  /** Sound records that were not annotated. */
  passed_through: number;
  /** Records that make no sense. They too are kept in the output. */
  rejected: number;
  passed_through_reasons: Record<string, number>;
  rejected_reasons: Record<string, number>;
}

export interface FileLimits extends VcfLimits {
  maxInflatedBytes: number;
  maxContigs: number;
}

export interface PlanRequest {
  assembly: Assembly;
  /** Null stores the file unannotated, and needs no bundle. */
  annotation: AnnotationRequest | null;
  /** The assembly's bundle, if one is installed. It lets a table's names be resolved without annotation. */
  bundleDirectory?: string | null;
  /** The other assembly's bundle, if one is installed. It sharpens the check for the wrong assembly. */
  otherBundleDirectory?: string | null;
  /** Inflated bytes a shard should hold. By default it follows from the file's size. */
  shardBytes?: number;
}

export type PlanOptions = PlanRequest & WorkOptions;

export interface Shard {
  /** From 0, in the order of the output. */
  index: number;
  /** The files that `annotateShard` needs. */
  files: string[];
  records: number;
  /** How many records the shards before it hold. */
  firstRecord: number;
}

export interface VariantFilePlan {
  format: 'vcf' | 'table';
  samples: string[];
  /** Absent from a plan that an earlier release made. */
  roles?: SampleRoles;
  records: number;
  /** At least one, even for a file with no records. */
  shards: Shard[];
  warnings: Warning[];
  /** For a table: which of its columns named the variants, by role. */
  columnsUsed: Record<string, string> | null;
}

export interface ShardRequest {
  assembly: Assembly;
  annotation: AnnotationRequest | null;
  /** Also write the shard's rows, to its `tablePartFile`. */
  rows: boolean;
}

export type ShardOptions = ShardRequest & WorkOptions;

export interface ShardResult {
  index: number;
  /** The files that `joinShards` needs from this shard. */
  files: string[];
  rows: number;
}

export interface IndexedVcf {
  vcfFile: string;
  /** A `.tbi`, or a `.csi` where a position is too large for that. */
  indexFile: string;
}

export interface JoinResult extends IndexedVcf {
  counts: RecordCounts;
  /** Those of the shards, merged. The plan's warnings are not repeated. */
  warnings: Warning[];
}

export interface SampleVcf extends IndexedVcf {
  sample: string;
  records: number;
}

export interface SplitResult {
  /** In the order of the sample columns. */
  samples: SampleVcf[];
  warnings: Warning[];
}
