import type { Impact } from '../consequence/terms.js';

// A row's `effects` cell keeps what filters need of every transcript, each distinct entry once:
// `;BRCA1|MODERATE|missense_variant&splice_region_variant;NBR2|MODIFIER|upstream_gene_variant;`.
// Few rows differ in it, so Parquet stores it as a dictionary, and a filter tests each value once.

export interface Effect {
  /** Null between genes. */
  gene: string | null;
  impact: Impact;
  terms: readonly string[];
}

export function formatEffects(effects: readonly Effect[]): string {
  const entries = effects.map(({ gene, impact, terms }) => `${gene ?? ''}|${impact}|${terms.join('&')};`);
  return effects.length === 0 ? '' : `;${[...new Set(entries)].join('')}`;
}

export function parseEffects(text: string | null): Effect[] {
  if (!text) return [];
  return text
    .slice(1, -1)
    .split(';')
    .map((entry) => {
      const [gene, impact, terms] = entry.split('|');
      return { gene: gene || null, impact: impact as Impact, terms: terms.split('&') };
    });
}

export function genesOf(effects: readonly Effect[]): string[] {
  return [...new Set(effects.flatMap(({ gene }) => gene ?? []))];
}
