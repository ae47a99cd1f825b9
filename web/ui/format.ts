export const UNKNOWN = 'unknown';

type Maybe = number | null | undefined;

export function count(value: Maybe): string {
  return value == null ? UNKNOWN : value.toLocaleString('en');
}

export function plural(amount: number, noun: string): string {
  return `${count(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}

export function shortList(names: string[], most: number): string {
  const more = names.length - most;
  return names.slice(0, most).join(', ') + (more > 0 ? ` and ${count(more)} more` : '');
}

export function decimal(value: Maybe, digits = 2): string {
  return value == null ? UNKNOWN : value.toFixed(digits);
}

/** Rounding never makes "none" of a few, or "all" of most. */
export function percent(share: Maybe, digits = 1): string {
  if (share == null) return UNKNOWN;
  const [value, step] = [share * 100, 10 ** -digits];
  if (value > 0 && value < step) return `<${step.toFixed(digits)}%`;
  if (value < 100 && value > 100 - step) return `>${(100 - step).toFixed(digits)}%`;
  return `${value.toFixed(digits)}%`;
}

export function frequency(value: Maybe): string {
  if (value == null) return UNKNOWN;
  return value > 0 && value < 0.001 ? value.toExponential(1) : String(Number(value.toPrecision(3)));
}

export function signed(points: number): string {
  return points > 0 ? `+${points}` : String(points).replace('-', '−');
}

const BYTE_UNITS = ['bytes', 'kB', 'MB', 'GB', 'TB'];

export function fileSize(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), BYTE_UNITS.length - 1);
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${BYTE_UNITS[power]}`;
}

export function dateTime(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

export function duration(fromIso: string, toIso: string): string {
  const seconds = (Date.parse(toIso) - Date.parse(fromIso)) / 1000;
  return seconds < 100 ? `${seconds.toFixed(1)} s` : `${count(Math.round(seconds / 60))} min`;
}

/** A code of the API, such as `likely_benign`, as prose. */
export function words(code: string): string {
  return code.replaceAll('_', ' ');
}

export function capitalized(code: string): string {
  return code.charAt(0).toUpperCase() + words(code.slice(1));
}

export function consequenceName(term: string): string {
  return words(term.replace(/_variant$/, '').replace('_prime_', '′ '));
}

/** The classify form reads this spelling back. */
export function alleleName(allele: {
  chrom: string | null;
  pos: number | null;
  ref: string | null;
  alt: string | null;
}): string {
  const { chrom, pos, ref, alt } = allele;
  return chrom === null ? 'no allele' : `${chrom}:${pos} ${ref}>${alt}`;
}

export function regionName({ chrom, start, end }: { chrom: string; start: number; end: number }): string {
  return `${chrom}:${count(start)}-${count(end)}`;
}

/** `c.68_69del` of `NM_007294.4:c.68_69del`. */
export function withoutAccession(hgvs: string): string {
  return hgvs.slice(hgvs.indexOf(':') + 1);
}
