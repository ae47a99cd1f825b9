import { Problem } from '../../common/problem.js';
import { decodeText, encodingOf, type TextEncoding } from '../../common/text.js';

/** `name` reads after "This file is", and `cure` says how to get a variant file from it. */
export interface ForeignFormat {
  kind: 'fastq' | 'other';
  name: string;
  cure: string;
}

export type Sniffed = { kind: 'empty' } | { kind: 'vcf' | 'table'; encoding: TextEncoding } | ForeignFormat;

/** `sniff` wants this much of a file's start, where there is that much. */
export const SNIFF_BYTES = 1 << 16;

const EXPORT_TABLE = 'Save the sheet as CSV (UTF-8) and send that.';
const CALL_FIRST = 'Send the VCF that was called from it, or its reads as FASTQ to /jobs/upload/calling.';
const UNPACK = 'Unpack it and send the file inside, plain or gzipped.';
const SEND_VARIANTS = 'Send the variants as VCF, CSV or TSV.';

/** Matched against the first bytes read as Latin-1, in this order. */
/* eslint-disable no-control-regex */
const SIGNATURES: [pattern: RegExp, name: string, cure: string][] = [
  [/^PK\x03\x04[^]*?(xl\/|opendocument\.spreadsheet)/, 'a spreadsheet workbook', EXPORT_TABLE],
  [/^PK\x03\x04[^]*?word\//, 'a Word document', SEND_VARIANTS],
  [/^PK\x03\x04/, 'a ZIP archive or a workbook', 'Send the file inside, or save the sheet as CSV (UTF-8).'],
  [/^\xd0\xcf\x11\xe0/, 'an Excel workbook or another Office document', EXPORT_TABLE],
  [/^BAM\x01/, 'a BAM file of aligned reads', CALL_FIRST],
  [/^CRAM[\x01-\x04]/, 'a CRAM file of aligned reads', CALL_FIRST],
  [/^@(HD\tVN|SQ\tSN|RG\tID|PG\tID):/, 'a SAM file of aligned reads', CALL_FIRST],
  [/^BCF[\x02\x04]/, 'a BCF file', 'Convert it to VCF with "bcftools view -Oz -o out.vcf.gz in.bcf".'],
  [/^(TBI|CSI|BAI)\x01/, 'an index', 'Send the file that it belongs to.'],
  [/^%PDF-/, 'a PDF document', SEND_VARIANTS],
  [/^(\x89PNG|\xff\xd8\xff|GIF8[79]a)/, 'an image', SEND_VARIANTS],
  [/^PAR1[\x00-\x1f]/, 'a Parquet table', 'Export it as CSV or TSV.'],
  [/^BZh[1-9]1AY/, 'compressed with bzip2', UNPACK],
  [/^\xfd7zXZ\x00/, 'compressed with xz', UNPACK],
  [/^\x28\xb5\x2f\xfd/, 'compressed with Zstandard', UNPACK],
  [/^(7z\xbc\xaf|Rar!\x1a)/, 'an archive', UNPACK],
  [/^[^]{257}ustar[\x00 ]/, 'a tar archive', UNPACK],
  [/^\x1f\x8b/, 'gzipped twice', UNPACK],
  [
    /^(\xef\xbb\xbf)?\s*<(!doctype html|html|\?xml)/i,
    'a web page or XML',
    'Send the file itself, not a page about it.',
  ],
  [/^(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"/, 'JSON', SEND_VARIANTS],
  [/^\{\\rtf/, 'a rich text document', 'Save it as plain text.'],
  [/^>[^\n]*\n[A-Za-z*-]+(\r?\n|$)/, 'a FASTA file of sequences', SEND_VARIANTS],
];
const CONTROL_CHARACTER = /[\x00-\x08\x0e-\x19]/;
/* eslint-enable no-control-regex */

const FASTQ_RECORD = /^@[^\n]*\n[A-Za-z.]*(\r?\n\+|$)/;
const VCF_HEADER_LINE = /^[ "]*(##fileformat=VCF|##(INFO|FORMAT|FILTER|contig)=<)/im;
const VCF_COLUMNS_LINE = /^#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO(\tFORMAT|\r|$)/m;
/** A VCF whose header was cut off. Read as a table, its first record would be lost as the header row. */
const VCF_RECORD = /^[^\t\n]+\t\d+\t[^\t\n]+\t[ACGTN]+\t[^\t\n]+\t[\d.e+-]+\t[^\t\n]+\t[^\t\n]+/i;

export function isGzip(head: Uint8Array): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}

/** What a file is, from its first bytes once inflated. Its name plays no part. */
export function sniff(head: Buffer): Sniffed {
  const raw = head.toString('latin1', 0, SNIFF_BYTES);
  const signature = SIGNATURES.find(([pattern]) => pattern.test(raw));
  if (signature) return { kind: 'other', name: signature[1], cure: signature[2] };

  const encoding = encodingOf(head);
  const text = decodeText(head.subarray(0, SNIFF_BYTES));
  if (text.trim() === '' && head.length < SNIFF_BYTES) return { kind: 'empty' };
  if (VCF_HEADER_LINE.test(text) || VCF_COLUMNS_LINE.test(text) || VCF_RECORD.test(text)) {
    return { kind: 'vcf', encoding };
  }
  if (text.startsWith('##fileformat')) return { kind: 'vcf', encoding };
  if (CONTROL_CHARACTER.test(text))
    return { kind: 'other', name: 'binary data of no known kind', cure: SEND_VARIANTS };
  if (FASTQ_RECORD.test(text)) {
    return {
      kind: 'fastq',
      name: 'a FASTQ file of reads',
      cure: 'Send it to /jobs/upload/calling to have variants called.',
    };
  }
  return { kind: 'table', encoding };
}

/** The refusal of a file that was sent as a variant file. */
export function notAVariantFile({ name, cure }: ForeignFormat): Problem {
  return new Problem('unsupported_format', `This file is ${name}, not a VCF, CSV or TSV file. ${cure}`);
}
