import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Assembly } from '../../common/assembly.js';
import type { Warning } from '../../common/warning.js';
import type { AlleleAnnotation, AnnotatedAllele } from '../annotation/allele-annotation.js';
import { carriedColumns, decodeUnresolved, ROW_KEY, UNRESOLVED_KEY } from '../formats/table/carrier.js';
import { NEWLINE } from '../formats/vcf/bytes.js';
import type { VcfHeader } from '../formats/vcf/header.js';
import { Column, type VcfRecord } from '../formats/vcf/record.js';
import { canonicalContigName } from '../reference/assemblies.js';
import type { StructuralAnnotation } from '../structural/annotation.js';
import { calledEnd } from '../formats/vcf/structural/symbolic.js';
import { AlleleCalls } from './allele-calls.js';
import { formatAllele, isSequence, trimAllele } from './allele-key.js';
import { AnnotationCells } from './annotation-cells.js';
import { CellWriter } from './cell-writer.js';
import { type RowFileDescription, TABLE_FORMAT, type TableDescription } from './row-file.js';
import type { RowJointEffect } from './row.js';

const FLUSH_BYTES = 1 << 20;
const REFERENCE_BLOCK_ALLELES = new Set(['<NON_REF>', '<*>', '<X>', '.']);
/** Other producers use the key ORIGIN for other things. */
const ORIGINS = new Set(['likely_germline', 'possibly_germline', 'likely_somatic']);
/** From `chrom` to `alt`. */
const ALLELE_CELLS = 4;

export interface RowWriterOptions {
  directory: string;
  shard: { index: number; firstRecord: number };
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
  /** Bare names in the directory, for `writeTablePart`. */
  files: string[];
  rows: number;
  warnings: Warning[];
}

/** Writes one shard's rows, one for each alternate allele. It holds no open file, so it may be dropped. */
export class RowWriter {
  private readonly out = new CellWriter(2 * FLUSH_BYTES);
  private readonly annotationCells = new AnnotationCells(this.out);
  private readonly calls: AlleleCalls;
  private readonly table: TableDescription;
  private readonly rowsFile: string;
  private readonly hasOrigins: boolean;
  private readonly hasConfidenceFlags: boolean;
  private recordNumber: number;
  private rows = 0;
  private longestLine = 0;
  private wrongDepthCounts = 0;
  private invalidGenotypes = 0;
  private chrom = '';
  private contig = '';

  constructor(private readonly options: RowWriterOptions) {
    const { header, assembly, shard, directory } = options;
    this.calls = new AlleleCalls(header.samples.length);
    this.table = {
      format: TABLE_FORMAT,
      assembly,
      samples: header.samples,
      extra_columns: carriedColumns(header.metaLines),
      track_columns: options.trackColumns ?? [],
    };
    this.hasOrigins = header.info.has('ORIGIN');
    this.hasConfidenceFlags = header.info.has('LOW_CONFIDENCE');
    this.recordNumber = shard.firstRecord;
    this.rowsFile = `rows-${shard.index}.tsv`;
    writeFileSync(join(directory, this.rowsFile), '');
  }

  /** Call it for every record of the shard, in order: a gVCF block gives no row, but is counted. */
  write(record: VcfRecord, annotations: RecordAnnotations = {}): void {
    const { alts } = record;
    const unresolved = this.table.extra_columns && record.info(UNRESOLVED_KEY);
    if (unresolved) this.writeUnresolved(record, unresolved);
    let written = false;
    for (let altIndex = 0; altIndex < alts.length; altIndex++) {
      if (REFERENCE_BLOCK_ALLELES.has(alts[altIndex])) continue;
      this.writeAllele(record, altIndex, annotations);
      written = true;
    }
    if (written && this.calls.wrongDepthCount) this.wrongDepthCounts++;
    if (written && this.calls.invalidGenotype) this.invalidGenotypes++;
    this.recordNumber++;
  }

  close(): WrittenRows {
    this.flush();
    const descriptionFile = `rows-${this.options.shard.index}.json`;
    const description: RowFileDescription = { table: this.table, longest_line: this.longestLine };
    writeFileSync(join(this.options.directory, descriptionFile), JSON.stringify(description));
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
    ].filter(({ count }) => count > 0);
    return { files: [this.rowsFile, descriptionFile], rows: this.rows, warnings };
  }

  private writeAllele(record: VcfRecord, altIndex: number, annotations: RecordAnnotations): void {
    const { out } = this;
    const small = annotations.small?.[altIndex];
    const structural = annotations.structural?.[altIndex];
    const annotatedSmall = small?.status === 'annotated' ? small : null;
    const annotatedStructural = structural?.status === 'annotated' ? structural : null;
    const jointEffects = annotations.jointEffects?.[altIndex];
    const start = out.length;

    out.numberCell(this.recordNumber);
    out.numberCell(altIndex);
    out.textCell(record.chrom);
    out.numberCell(record.pos);
    this.writeColumn(record, Column.REF);
    out.textCell(record.alts[altIndex]);
    this.writeRemarks(record);
    out.textCell(this.contigOf(record.chrom));
    out.textCell(normalizedCell(record, altIndex, annotatedSmall));
    this.writeInfo(record);
    this.writeCalls(record, altIndex);
    this.annotationCells.write(
      annotatedSmall,
      annotatedStructural,
      jointEffects?.length ? jointEffects : null,
      annotatedSmall || annotatedStructural ? null : calledEnd(record, altIndex),
    );
    if (annotatedSmall || annotatedStructural) this.endRow(start, null, null);
    else if (structural?.status === 'skipped') this.endRow(start, structural.code, structural.reason);
    else if (small?.status === 'skipped') this.endRow(start, small.reason, null);
    else this.endRow(start, annotations.skipped ?? 'not_requested', null);
  }

  /** A table's row that names no allele keeps its cells, so that nothing of the upload is lost. */
  private writeUnresolved(record: VcfRecord, encodedReason: string): void {
    const { out } = this;
    const { code, detail } = decodeUnresolved(encodedReason);
    const start = out.length;
    out.numberCell(this.recordNumber);
    out.numberCell(0);
    out.empty(ALLELE_CELLS);
    this.writeRemarks(record);
    out.empty(2);
    this.writeInfo(record);
    this.writeCalls(record, 0);
    this.annotationCells.write(null, null, null);
    this.endRow(start, code, detail);
  }

  private writeRemarks(record: VcfRecord): void {
    this.writeColumn(record, Column.ID);
    this.writeColumn(record, Column.QUAL);
    this.writeColumn(record, Column.FILTER);
  }

  private writeColumn(record: VcfRecord, column: number): void {
    if (record.isMissing(column)) this.out.empty();
    else this.out.spanCell(record.bytes, record.columnStart(column), record.columnEnd(column));
  }

  private writeInfo(record: VcfRecord): void {
    const { out } = this;
    const origin = this.hasOrigins ? record.info('ORIGIN') : null;
    out.textCell(this.hasConfidenceFlags && record.info('LOW_CONFIDENCE') !== null ? 't' : null);
    out.textCell(origin !== null && ORIGINS.has(origin) ? origin : null);
    out.textCell(this.table.extra_columns && record.info(ROW_KEY));
  }

  private writeCalls(record: VcfRecord, altIndex: number): void {
    const { out, calls } = this;
    calls.read(record, altIndex);
    out.bytesCell(calls.zygosity);
    out.spanCell(calls.genotypes.buffer, 0, calls.genotypes.length);
    out.countsCell(calls.depth);
    out.countsCell(calls.referenceReads);
    out.countsCell(calls.alternateReads);
    out.countsCell(calls.quality);
    out.countsCell(calls.fraction);
    out.countsCell(calls.phaseSet);
  }

  private endRow(start: number, notAnnotated: string | null, detail: string | null): void {
    const { out } = this;
    out.textCell(notAnnotated);
    out.textCell(detail);
    out.buffer[out.length - 1] = NEWLINE;
    this.longestLine = Math.max(this.longestLine, out.length - start);
    this.rows++;
    if (out.length >= FLUSH_BYTES) this.flush();
  }

  private contigOf(chrom: string): string {
    if (chrom !== this.chrom) {
      this.chrom = chrom;
      this.contig = canonicalContigName(this.options.assembly, chrom);
    }
    return this.contig;
  }

  private flush(): void {
    appendFileSync(join(this.options.directory, this.rowsFile), this.out.view());
    this.out.clear();
  }
}

function normalizedCell(record: VcfRecord, altIndex: number, small: AnnotatedAllele | null): string | null {
  const { pos, ref } = record;
  const alt = record.alts[altIndex];
  if (!small && !(isSequence(ref) && isSequence(alt))) return null;
  const allele = small?.allele ?? trimAllele({ pos, ref, alt });
  return allele.pos === pos && allele.ref === ref && allele.alt === alt ? null : formatAllele(allele);
}
