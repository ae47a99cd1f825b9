import type { Warning } from '../../../common/warning.js';
import { FIXED_COLUMNS, parseStructuredLine, type StructuredLine, type VcfHeader } from './header.js';
import { type FieldKind, RESERVED_KEYS, VALID_CONTIG_NAME } from './reserved-keys.js';
import { quoted, WarningTally } from './warning-tally.js';

export const FILE_FORMAT_LINE = /^##fileformat=VCFv\d\.\d+$/;

const STRUCTURED_KINDS = new Set(['INFO', 'FORMAT', 'FILTER', 'ALT', 'contig', 'SAMPLE', 'PEDIGREE', 'META']);
const VALID_NUMBER = /^(\d+|[ARGPM.]|L[ARG])$/;
const VALID_TYPES = new Set(['Integer', 'Float', 'Flag', 'Character', 'String']);
const STANDARD_ALT = /^([^\s,<>:]+|(DEL|INS|DUP|INV|CNV|BND)(:[^\s,<>:]+)+)$/;

/** What is wrong with the cells of a `#CHROM` line, to follow "Line 7". Null where records can be read by it. */
export function columnsFault(columns: string[]): string | null {
  const expected = columns.length > FIXED_COLUMNS.length ? [...FIXED_COLUMNS, 'FORMAT'] : FIXED_COLUMNS;
  const wrong = expected.findIndex((name, index) => columns[index] !== name);
  if (wrong >= 0) {
    const found = wrong < columns.length ? quoted(columns[wrong]) : 'nothing';
    return `has ${found} where the column ${expected[wrong]} belongs. It must name ${expected.join(', ')}, with tabs between.`;
  }
  const seen = new Set<string>();
  for (const sample of columns.slice(expected.length)) {
    if (sample.trim() === '') return 'has a sample with no name. Name it, or remove the spare tab.';
    if (seen.has(sample))
      return `names the sample ${quoted(sample)} twice. Rename one with "bcftools reheader".`;
    seen.add(sample);
  }
  return null;
}

/** Where a header departs from the specification in ways that do not stop its records from being read. */
export function headerWarnings(header: VcfHeader, lineNumbers: number[]): Warning[] {
  const warnings = new WarningTally();
  if (!FILE_FORMAT_LINE.test(header.metaLines[0] ?? '')) {
    const message =
      'The first line is not like "##fileformat=VCFv4.2", so the file was read as that version.';
    warnings.add({ code: 'missing_file_format', message, line: 1 });
  }
  if (header.columns.length === FIXED_COLUMNS.length + 1) {
    warnings.add({ code: 'format_without_samples', message: 'The file has a FORMAT column but no samples.' });
  }
  header.metaLines.forEach((text, index) => {
    const fault = metaLineFault(text);
    if (fault === null) return;
    const message = `Some header lines depart from the VCF specification. The first, ${quoted(text)}, ${fault}.`;
    warnings.add({ code: 'nonstandard_header', message, count: 1, line: lineNumbers[index] });
  });
  return warnings.list();
}

function metaLineFault(text: string): string | null {
  const [, key, value] = /^##([^=\s]+)=(.+)$/s.exec(text) ?? [];
  if (value === undefined) return 'is not a key and a value';
  if (key === 'assembly' || key === 'pedigreeDB') {
    return /^(?![a-z]+:\/\/)\S+$/.test(value) || URL.canParse(value) ? null : 'is not a URL';
  }
  if (!STRUCTURED_KINDS.has(key)) return null;
  const parsed = parseStructuredLine(text);
  return parsed ? structuredLineFault(parsed, text) : 'is not a list of key=value between < and >';
}

function structuredLineFault({ kind, fields }: StructuredLine, text: string): string | null {
  if (kind === 'PEDIGREE') return null;
  const id = fields.get('ID');
  if (!id) return 'has no ID';
  if (kind === 'contig')
    return VALID_CONTIG_NAME.test(id) ? null : 'has a character that a contig name may not have';
  if (kind === 'SAMPLE' || kind === 'META') return null;
  if (!/[<,] *Description="/.test(text)) return 'has no Description in double quotes';
  if (kind === 'ALT') return STANDARD_ALT.test(id) ? null : 'names no standard kind of allele';
  return kind === 'FILTER' ? null : definitionFault(kind as FieldKind, id, fields);
}

function definitionFault(kind: FieldKind, id: string, fields: Map<string, string>): string | null {
  const number = fields.get('Number') ?? '';
  const type = fields.get('Type') ?? '';
  if (!VALID_NUMBER.test(number)) return 'has no valid Number';
  if (!VALID_TYPES.has(type) || (kind === 'FORMAT' && type === 'Flag')) return 'has no valid Type';
  if (![...fields.keys()].join().startsWith('ID,Number,Type,Description')) {
    return 'does not begin with ID, Number, Type and Description in that order';
  }
  const reserved = RESERVED_KEYS[kind].get(id);
  if (!reserved) return null;
  // Before 4.2 there was no Number=R, and callers still write "." for it, and choose freely between number types.
  const sameNumber = number === reserved.number || (number === '.' && reserved.number === 'R');
  const sameType = type === reserved.type || (id === 'MQ' && kind === 'INFO' && type === 'Integer');
  return sameNumber && sameType
    ? null
    : `redefines a reserved key (Number=${reserved.number}, Type=${reserved.type})`;
}
