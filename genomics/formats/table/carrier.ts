import { Problem } from '../../../common/problem.js';

/**
 * How a table's row travels in a VCF record. `TABLE_ROW` holds its other cells; `TABLE_UNRESOLVED` marks a row
 * that names no allele, whose record has CHROM `.` and POS 0.
 */
export const ROW_KEY = 'TABLE_ROW';
export const UNRESOLVED_KEY = 'TABLE_UNRESOLVED';
export const UNPLACED_CONTIG = '.';

const CARRIER_VERSION = 1;
const ROW_HEADER = /^##INFO=<ID=TABLE_ROW,.*Format: ([^"]*)",Version="(\d+)">$/;
const RESERVED = /[\p{Cc} %;=,|"\\<>]/gu;

export interface Unresolved {
  /** A problem code, such as `invalid_variant` or `reference_not_installed`. */
  code: string;
  detail: string;
}

export function carrierHeaderLines(columns: string[]): string[] {
  return [
    `##INFO=<ID=${ROW_KEY},Number=1,Type=String,Description="The table's other columns, percent-encoded. Format: ${encodeCells(columns)}",Version="${CARRIER_VERSION}">`,
    `##INFO=<ID=${UNRESOLVED_KEY},Number=1,Type=String,Description="Why the table's row names no allele, percent-encoded. Format: code|detail">`,
  ];
}

/** The names of the carried columns, or null where the VCF was not made from a table. */
export function carriedColumns(headerLines: readonly string[]): string[] | null {
  for (const line of headerLines) {
    const [, names, version] = ROW_HEADER.exec(line) ?? [];
    if (version === undefined) continue;
    if (Number(version) <= CARRIER_VERSION) return names === '' ? [] : decodeCells(names);
    throw new Problem(
      'unsupported_format',
      'A newer Varloom made this VCF from a table. Upgrade to read it.',
    );
  }
  return null;
}

/** A row's `extra` from its `TABLE_ROW` value, which is absent where every cell is empty. Empty cells are null. */
export function decodeExtra(
  columns: string[],
  value: string | null | undefined,
): Record<string, string | null> {
  const cells = value ? decodeCells(value) : [];
  return Object.fromEntries(columns.map((name, index) => [name, cells[index] || null]));
}

export function decodeUnresolved(value: string): Unresolved {
  const [code, detail = ''] = decodeCells(value);
  return { code, detail };
}

export function encodeCells(cells: string[]): string {
  const joined = cells.map((cell) => cell.replace(RESERVED, encodeURIComponent)).join('|');
  // A lone dot is VCF's missing value.
  return joined === '.' ? '%2E' : joined;
}

function decodeCells(value: string): string[] {
  return value.split('|').map((cell) => {
    if (!cell.includes('%')) return cell;
    try {
      return decodeURIComponent(cell);
    } catch {
      return cell;
    }
  });
}
