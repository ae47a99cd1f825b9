/** From 1, with both ends included. */
export interface Region {
  chrom: string;
  start: number;
  end: number;
}

const LARGEST_POSITION = 2 ** 40;
/** A comma before exactly three digits belongs to a position, as in `17:43,044,295`. */
const BETWEEN_REGIONS = /;|,(?!\d{3}(?![\w:]))/;
const BED_HEADER = /^(#|track\s|browser\s)/;
const BED_LINE = /^(\S+)\t(\d+)\t(\d+)(\t|\s*$)/;
/** Thousands may be set apart as any language does it. */
const POSITION = String.raw`(\d{1,3}(?:[\s.'’_]\d{3})+|\d[\d,]*)`;
const SPELLINGS = [
  /^([^\s:]+)$/,
  /^([^\s:]+)\s+(\d[\d,]*)\s+(\d[\d,]*)$/,
  new RegExp(
    String.raw`^(\S+?(?=\s*:)|[^\s:]+)(?:\s*:\s*|\s+)${POSITION}(?:\s*(?:[-‐‑–—−]|\.\.)\s*${POSITION})?$`,
  ),
];

/** The regions of a typed list or of a BED file. Only BED has tabs, and it counts its starts from 0. */
export function splitRegions(text: string): string[] {
  return text.split(/[\r\n]+/).flatMap((line) => {
    if (BED_HEADER.test(line)) return [];
    const [, chrom, start, end] = BED_LINE.exec(line) ?? [];
    if (chrom === undefined) return line.split(BETWEEN_REGIONS);
    return `${chrom}:${start === end ? start : Number(start) + 1}-${end}`;
  });
}

/** Null unless the text is a contig, a position or a range that runs upwards. */
export function parseRegion(text: string): Region | null {
  const [, chrom, first, last = first] = SPELLINGS.map((spelling) => spelling.exec(text)).find(Boolean) ?? [];
  if (chrom === undefined) return null;
  if (first === undefined) return { chrom, start: 0, end: LARGEST_POSITION };
  const [start, end] = [first, last].map((digits) => Number(digits.replace(/\D/g, '')));
  return start <= end && end <= LARGEST_POSITION ? { chrom, start, end } : null;
}
