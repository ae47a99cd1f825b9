import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Assembly } from '../../common/assembly.js';
import type { Warning } from '../../common/warning.js';
import type { AlleleAnnotation } from '../annotation/allele-annotation.js';
import { ByteWriter } from '../formats/byte-writer.js';
import { carriedColumns, decodeUnresolved, UNRESOLVED_KEY } from '../formats/table/carrier.js';
import { NEWLINE } from '../formats/vcf/bytes.js';
import type { VcfHeader } from '../formats/vcf/header.js';
import type { VcfRecord } from '../formats/vcf/record.js';
import { canonicalContigName } from '../reference/assemblies.js';
import type { StructuralAnnotation } from '../structural/annotation.js';
import { AlleleCalls } from './allele-calls.js';
import { CellWriter } from './cell-writer.js';
import { bySource } from './field.js';
import type { RowFacts, RowJointEffect } from './row-facts.js';
import { type RowFileDescription, TABLE_FORMAT, type TableDescription } from './row-file.js';
import { COLUMNS } from './row.js';

const FLUSH_BYTES = 1 << 20;
const REFERENCE_BLOCK_ALLELES = new Set(['<NON_REF>', '<*>', '<X>', '.']);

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
  private readonly sections = bySource(COLUMNS).map(({ source, fields }) => ({
    pick: source.ofRow,
    repeats: source.traits.repeats ?? false,
    fields: fields.map(({ cell, write }) => ({ cell: cell!, write: write ?? null })),
    previous: null as unknown,
    previousCells: new ByteWriter(256),
  }));
  private readonly calls: AlleleCalls;
  private readonly table: TableDescription;
  private readonly rowsFile: string;
  private recordNumber: number;
  private rows = 0;
  private longestLine = 0;
  private wrongDepthCounts = 0;
  private invalidGenotypes = 0;
  private sexDependentRecords = 0;
  private uncalledRecords = 0;
  private chrom = '';
  private contig = '';

  constructor(private readonly options: RowWriterOptions) {
    const { header, assembly, shard, directory } = options;
    this.calls = new AlleleCalls(header.samples.length, assembly);
    this.table = {
      format: TABLE_FORMAT,
      assembly,
      samples: header.samples,
      extra_columns: carriedColumns(header.metaLines),
      track_columns: options.trackColumns ?? [],
    };
    this.recordNumber = shard.firstRecord;
    this.rowsFile = `rows-${shard.index}.tsv`;
    writeFileSync(join(directory, this.rowsFile), '');
  }

  /** Call it for every record of the shard, in order: a gVCF block gives no row, but is counted. */
  write(record: VcfRecord, annotations: RecordAnnotations = {}): void {
    const { alts } = record;
    const unresolved = this.table.extra_columns && record.info(UNRESOLVED_KEY);
    // A table's row that names no allele keeps its cells, so that nothing of the upload is lost.
    if (unresolved)
      this.writeRow({
        ...this.factsOf(record, 0, {}),
        namesAllele: false,
        notAnnotated: decodeUnresolved(unresolved),
      });
    let written = false;
    for (let altIndex = 0; altIndex < alts.length; altIndex++) {
      if (REFERENCE_BLOCK_ALLELES.has(alts[altIndex])) continue;
      this.writeRow(this.factsOf(record, altIndex, annotations));
      written = true;
    }
    if (written && this.calls.wrongDepthCount) this.wrongDepthCounts++;
    if (written && this.calls.invalidGenotype) this.invalidGenotypes++;
    if (written && this.calls.dependsOnSex) this.sexDependentRecords++;
    if (written && this.calls.areAllMissing && (record.filter ?? 'PASS') === 'PASS') this.uncalledRecords++;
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
    return { files: [this.rowsFile, descriptionFile], rows: this.rows, warnings };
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

  private writeRow(facts: RowFacts): void {
    const { out } = this;
    const start = out.length;
    for (const section of this.sections) {
      const found = section.pick(facts) as never;
      if (found == null) out.empty(section.fields.length);
      else if (found === section.previous)
        out.copy(section.previousCells.buffer, 0, section.previousCells.length);
      else {
        const first = out.length;
        for (const { cell, write } of section.fields) {
          if (write) write(out, found);
          else out.cell(cell(found));
        }
        if (!section.repeats) continue;
        section.previous = found;
        section.previousCells.clear();
        section.previousCells.copy(out.buffer, first, out.length);
      }
    }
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

function whyNotAnnotated(
  small: AlleleAnnotation | null | undefined,
  structural: StructuralAnnotation | null | undefined,
  skipped: string | null | undefined,
): RowFacts['notAnnotated'] {
  if (small?.status === 'annotated' || structural?.status === 'annotated') return null;
  if (structural) return { code: structural.code, detail: structural.reason };
  return { code: small?.reason ?? skipped ?? 'not_requested', detail: null };
}
