import type { Warning } from '../../../common/warning.js';
import { FIXED_COLUMNS, parseStructuredLine, type StructuredLine, type VcfHeader } from './header.js';
import { type FieldKind, RESERVED_KEYS, VALID_CONTIG_NAME } from './reserved-keys.js';
import { quoted, WarningTally } from './warning-tally.js';

export const FILE_FORMAT_LINE = /^##fileformat=VCFv\d\.\d+$/;

const STRUCTURED_KINDS = new Set(['INFO', 'FORMAT', 'FILTER', 'ALT', 'contig', 'SAMPLE', 'PEDIGREE', 'META']);
const VALID_NUMBER = /^(\d+|[ARGPM.]|L[ARG])$/;
const VALID_TYPES = new Set(['Integer', 'Float', 'Flag', 'Character', 'String']);
const PLAIN_NAME = /^[\w.-]+$/;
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
  const version = Number(header.version);
  header.metaLines.forEach((text, index) => {
    const fault = metaLineFault(text, version);
    if (fault === null) return;
    const message = `Some header lines depart from the VCF specification. The first, ${quoted(text)}, ${fault}.`;
    warnings.add({ code: 'nonstandard_header', message, count: 1, line: lineNumbers[index] });
  });
  return warnings.list();
}

function metaLineFault(text: string, version: number): string | null {
  const [, key, value] = /^##([^=\s]+)=(.+)$/s.exec(text) ?? [];
  if (value === undefined) return 'is not a key and a value';
  if (key === 'assembly' || key === 'pedigreeDB') return isLocation(value) ? null : 'is not a URL';
  if (!STRUCTURED_KINDS.has(key)) return null;
  const parsed = parseStructuredLine(text);
  if (!parsed) return 'is not a list of key=value between < and >';
  const needsId = key !== 'PEDIGREE' || version >= 4.3;
  if (needsId && !parsed.fields.get('ID')) return 'has no ID';
  const needsDescription = ['INFO', 'FORMAT', 'FILTER', 'ALT'].includes(key);
  if (needsDescription && !/[<,] *Description="/.test(text)) return 'has no Description in double quotes';
  return structuredLineFault(parsed);
}

/** A URL, or a path as many tools write in its place. */
function isLocation(value: string): boolean {
  return /^[a-z]+:\/\//.test(value)
    ? URL.canParse(value) && !/^\w+:\/\/\d+[:/]/.test(value)
    : /\w/.test(value);
}

function structuredLineFault({ kind, fields }: StructuredLine): string | null {
  const id = fields.get('ID') ?? '';
  switch (kind) {
    case 'contig':
      return VALID_CONTIG_NAME.test(id) ? null : 'has a character that a contig name may not have';
    case 'SAMPLE':
      return PLAIN_NAME.test(id) ? null : 'has a space or punctuation in its ID';
    case 'PEDIGREE':
      return [...fields.values()].every((name) => PLAIN_NAME.test(name))
        ? null
        : 'has a space or punctuation in a name';
    case 'META':
      return (
        typingFault(fields) ?? (fields.get('Values')?.startsWith('[') ? null : 'has no Values in brackets')
      );
    case 'ALT':
      if (!STANDARD_ALT.test(id)) return 'names no standard kind of allele';
      return fields.has('Number') || fields.has('Type') ? typingFault(fields) : null;
    case 'INFO':
    case 'FORMAT':
      return typingFault(fields) ?? definitionFault(kind, id, fields);
    default:
      return null;
  }
}

function typingFault(fields: Map<string, string>): string | null {
  if (!VALID_NUMBER.test(fields.get('Number') ?? '')) return 'has no valid Number';
  if (!VALID_TYPES.has(fields.get('Type') ?? '')) return 'has no valid Type';
  return [...fields.keys()].join().startsWith('ID,Number,Type')
    ? null
    : 'does not begin with ID, Number and Type';
}

function definitionFault(kind: FieldKind, id: string, fields: Map<string, string>): string | null {
  const number = fields.get('Number');
  const type = fields.get('Type');
  if (kind === 'FORMAT' && type === 'Flag') return 'defines a flag, which FORMAT cannot hold';
  const reserved = RESERVED_KEYS[kind].get(id);
  if (!reserved) return null;
  // Before 4.2 there was no Number=R, and callers still write "." for it. The type of INFO/MQ was left open.
  const sameNumber = number === reserved.number || (number === '.' && reserved.number === 'R');
  const sameType = type === reserved.type || (id === 'MQ' && kind === 'INFO' && type === 'Integer');
  return sameNumber && sameType
    ? null
    : `redefines a reserved key (Number=${reserved.number}, Type=${reserved.type})`;
}
