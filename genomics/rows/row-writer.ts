import type { Assembly } from '../../common/assembly.js';
import type { Warning } from '../../common/warning.js';
import type { AlleleAnnotation } from '../annotation/allele-annotation.js';
import { carriedColumns, decodeUnresolved, UNRESOLVED_KEY } from '../formats/table/carrier.js';
import type { VcfHeader } from '../formats/vcf/header.js';
import type { VcfRecord } from '../formats/vcf/record.js';
import { canonicalContigName } from '../reference/assemblies.js';
import type { StructuralAnnotation } from '../structural/annotation.js';
import { AlleleCalls } from './allele-calls.js';
import type { RowFacts, RowJointEffect } from './row-facts.js';
import { TABLE_FORMAT, type TableDescription } from './table-description.js';
import { TableWriter } from './table-writer.js';

const REFERENCE_BLOCK_ALLELES = new Set(['<NON_REF>', '<*>', '<X>', '.']);

export interface RowWriterOptions {
  /** Of the Parquet file to write. */
  path: string;
  firstRecord: number;
  header: VcfHeader;
  assembly: Assembly;
  trackColumns?: readonly string[];
}

/** What is known of one record. Each list has one entry per ALT. */
export interface RecordAnnotations {
  small?: readonly (AlleleAnnotation | null)[] | null;
  structural?: readonly (StructuralAnnotation | null)[] | null;
  jointEffects?: readonly (readonly RowJointEffect[] | null)[] | null;
  /** The code of a reason that kept the whole record from the annotators. */
  skipped?: string | null;
}

export interface WrittenRows {
  rows: number;
  warnings: Warning[];
}

/** Writes one shard's rows, one for each alternate allele. It holds no open file, so it may be dropped. */
export class RowWriter {
  private readonly out: TableWriter;
  private readonly calls: AlleleCalls;
  private readonly table: TableDescription;
  private recordNumber: number;
  private wrongDepthCounts = 0;
  private invalidGenotypes = 0;
  private sexDependentRecords = 0;
  private uncalledRecords = 0;
  private chrom = '';
  private contig = '';

  constructor(private readonly options: RowWriterOptions) {
    const { header, assembly, firstRecord, path } = options;
    this.calls = new AlleleCalls(header.samples.length, assembly);
    this.table = {
      format: TABLE_FORMAT,
      assembly,
      samples: header.samples,
      extra_columns: carriedColumns(header.metaLines),
      track_columns: options.trackColumns ?? [],
    };
    this.recordNumber = firstRecord;
    this.out = new TableWriter(path, this.table);
  }

  /** Call it for every record of the shard, in order: a gVCF block gives no row, but is counted. */
  write(record: VcfRecord, annotations: RecordAnnotations = {}): void {
    const { alts } = record;
    const unresolved = this.table.extra_columns && record.info(UNRESOLVED_KEY);
    // A table's row that names no allele keeps its cells, so that nothing of the upload is lost.
    if (unresolved)
      this.out.write({
        ...this.factsOf(record, 0, {}),
        namesAllele: false,
        notAnnotated: decodeUnresolved(unresolved),
      });
    let written = false;
    for (let altIndex = 0; altIndex < alts.length; altIndex++) {
      if (REFERENCE_BLOCK_ALLELES.has(alts[altIndex])) continue;
      this.out.write(this.factsOf(record, altIndex, annotations));
      written = true;
    }
    if (written && this.calls.wrongDepthCount) this.wrongDepthCounts++;
    if (written && this.calls.invalidGenotype) this.invalidGenotypes++;
    if (written && this.calls.dependsOnSex) this.sexDependentRecords++;
    if (written && this.calls.areAllMissing && (record.filter ?? 'PASS') === 'PASS') this.uncalledRecords++;
    this.recordNumber++;
  }

  close(): WrittenRows {
    const warnings = [
      {
        code: 'wrong_allele_depth_count',
        message: 'AD does not have one value for each allele, so those read counts are shown as unknown.',
        count: this.wrongDepthCounts,
      },
      {
        code: 'invalid_genotype',
        message: 'GT is malformed or names an allele that the record lacks, so it is shown as not called.',
        count: this.invalidGenotypes,
      },
      {
        code: 'copy_number_depends_on_sex',
        message:
          'Some copy numbers on X or Y have no genotype, and are normal in one sex. Those samples are listed as carriers, with the zygosity not_genotyped: check their sex.',
        count: this.sexDependentRecords,
      },
      {
        code: 'no_sample_called',
        message:
          'Some records pass their filters, but no sample has a call there. Filters by sample, zygosity or inheritance leave them out.',
        count: this.uncalledRecords,
      },
    ].filter(({ count }) => count > 0);
    return { rows: this.out.close(), warnings };
  }

  private factsOf(record: VcfRecord, altIndex: number, annotations: RecordAnnotations): RowFacts {
    const small = annotations.small?.[altIndex];
    const structural = annotations.structural?.[altIndex];
    const jointEffects = annotations.jointEffects?.[altIndex];
    this.calls.read(record, altIndex);
    return {
      table: this.table,
      record,
      recordNumber: this.recordNumber,
      altIndex,
      namesAllele: true,
      contig: this.contigOf(record.chrom),
      calls: this.calls,
      small: small?.status === 'annotated' ? small : null,
      structural: structural?.status === 'annotated' ? structural : null,
      jointEffects: jointEffects?.length ? jointEffects : null,
      notAnnotated: whyNotAnnotated(small, structural, annotations.skipped),
    };
  }

  private contigOf(chrom: string): string {
    if (chrom !== this.chrom) {
      this.chrom = chrom;
      this.contig = canonicalContigName(this.options.assembly, chrom);
    }
    return this.contig;
  }
}

function whyNotAnnotated(
  small: AlleleAnnotation | null | undefined,
  structural: StructuralAnnotation | null | undefined,
  skipped: string | null | undefined,
): RowFacts['notAnnotated'] {
  if (small?.status === 'annotated' || structural?.status === 'annotated') return null;
  if (structural) return { code: structural.code, detail: structural.reason };
  return { code: small?.reason ?? skipped ?? 'not_requested', detail: null };
}
