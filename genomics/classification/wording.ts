import type { Criterion, VariantInfo } from './result.js';

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${Math.abs(count) === 1 ? '' : 's'}`;
}

export function percent(fraction: number): string {
  return `${Number((fraction * 100).toPrecision(3))}%`;
}

/** The first few items, and how many more there are. */
export function shortList(items: string[], shown = 3): string {
  const rest = items.length - shown;
  return items.slice(0, shown).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

export function describeVariant({
  gene,
  hgvsc,
  hgvsp,
  chrom,
  pos,
  ref,
  alt,
  alteration,
}: VariantInfo): string {
  if (alteration) return alteration.name;
  const protein = hgvsp?.slice(hgvsp.indexOf(':') + 1);
  return [gene, hgvsc ?? `${chrom}:${pos} ${ref}>${alt}`, protein].filter(Boolean).join(' ');
}

export function describeCriteria(criteria: Criterion[]): string[] {
  if (criteria.length === 0) return ['No criterion is met.'];
  return criteria.map(({ code, strength, source, reason }) => {
    const notes = [strength?.replace('_', ' '), source === 'rule' ? null : `by the ${source}`].filter(
      Boolean,
    );
    const label = notes.length > 0 ? `${code} (${notes.join(', ')})` : code;
    return `${label}: ${reason}${/[.!?]$/.test(reason) ? '' : '.'}`;
  });
}
