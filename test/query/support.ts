import { join } from 'node:path';
import { afterAll } from 'vitest';
import { AlleleAnnotator } from '../../genomics/annotation/annotator.js';
import { FIXED_COLUMNS, VcfHeader } from '../../genomics/formats/vcf/header.js';
import { VcfRecord } from '../../genomics/formats/vcf/record.js';
import { RowWriter } from '../../genomics/rows/row-writer.js';
import { isStructural, StructuralAnnotator } from '../../genomics/structural/annotator.js';
import { Scratch } from '../../storage/scratch.js';
import { readPage } from '../../storage/variant-tables/page.js';
import { variantRow } from '../../storage/variant-tables/stored-row.js';
import { VariantTables } from '../../storage/variant-tables/variant-tables.js';
import { joinTableParts } from '../../storage/variant-tables/write.js';
import { temporaryDirectory } from '../support/temporary.js';

export const BY_POSITION = { field: 'position', descending: false };

/** One gene at P:11-43 that codes for MKQQQWPEEY*, a second at P:60-68, and a non-coding isoform of the first. */
export const TOY_GENOME = {
  fasta: '>P\nGCGCGCGCGCATGAAACAGCAGCAGTGGCCAGAAGAGTACTAAGCGCGCGCGCGCGCGCATGAAATAAGCGC\n',
  transcripts: [
    '##gff-version 3',
    'P . gene 1 43 . + . ID=gene:G1;Name=TOY1;biotype=protein_coding',
    'P . mRNA 11 43 . + . ID=transcript:T1;Parent=gene:G1;biotype=protein_coding',
    'P . exon 11 43 . + . Parent=transcript:T1',
    'P . CDS 11 43 . + 0 Parent=transcript:T1',
    'P . lnc_RNA 1 9 . + . ID=transcript:T1N;Parent=gene:G1;biotype=lncRNA',
    'P . exon 1 9 . + . Parent=transcript:T1N',
    'P . gene 60 68 . + . ID=gene:G2;Name=TOY2;biotype=protein_coding',
    'P . mRNA 60 68 . + . ID=transcript:T2;Parent=gene:G2;biotype=protein_coding',
    'P . exon 60 68 . + . Parent=transcript:T2',
    'P . CDS 60 68 . + 0 Parent=transcript:T2',
  ]
    .map((line, index) => (index === 0 ? line : line.replaceAll(' ', '\t')))
    .join('\n'),
};

export function headerOf(samples = [], metaLines = []) {
  const columns = samples.length > 0 ? [...FIXED_COLUMNS, 'FORMAT', ...samples] : FIXED_COLUMNS;
  return new VcfHeader(['##fileformat=VCFv4.2', ...metaLines], columns);
}

/** From records whose columns are parted by spaces. */
export function vcfText(records, samples = [], metaLines = []) {
  return headerOf(samples, metaLines) + records.map((record) => `${record.replaceAll(' ', '\t')}\n`).join('');
}

const tables = new VariantTables(new Scratch(temporaryDirectory()));

afterAll(() => tables.close());

export function openTable(path) {
  const read = (query) => tables.read(path, query);
  const page = (filter = {}, request = {}) =>
    read(async (statement) => {
      const found = await readPage(statement, { filter, sort: BY_POSITION, limit: 1000, ...request });
      const samples = [...statement.table.samples.keys()];
      return { ...found, rows: found.rows.map((row) => variantRow(row, statement.table, samples)) };
    });
  const rows = async (filter, request) => (await page(filter, request)).rows;
  const ids = async (filter, request) => (await rows(filter, request)).map(({ id }) => id);
  return { path, read, page, rows, ids };
}

/** Writes records as the steps of a job do. A record is a Buffer, or text with spaces between its columns. */
export async function makeTable(
  records,
  { samples = [], bundle = null, shardSize = Infinity, directory = temporaryDirectory() } = {},
) {
  const header = headerOf(samples);
  const annotator = bundle && new AlleleAnnotator(bundle, { scores: true });
  const structuralAnnotator = bundle && new StructuralAnnotator(bundle);
  const parts = [];
  const warnings = [];
  for (let first = 0; first === 0 || first < records.length; first += shardSize) {
    parts.push(join(directory, `${parts.length}.parquet`));
    const writer = new RowWriter({ path: parts.at(-1), firstRecord: first, header, assembly: 'GRCh38' });
    for (const line of records.slice(first, first + shardSize)) {
      const bytes = Buffer.isBuffer(line) ? line : Buffer.from(line.replaceAll(' ', '\t'));
      const record = new VcfRecord(header).read(bytes, 0, bytes.length);
      const small =
        annotator && record.alts.map((alt) => annotator.annotate(record.chrom, record.pos, record.ref, alt));
      const structural =
        bundle &&
        record.alts.map((_, index) =>
          isStructural(record, index) ? structuralAnnotator.annotate(record, index) : null,
        );
      writer.write(record, { small, structural });
    }
    warnings.push(...writer.close().warnings);
  }
  const path = join(directory, 'variants.parquet');
  await joinTableParts(parts, path);
  return { ...openTable(path), warnings };
}
