import type { Impact } from '../consequence/terms.js';
import type { Transcript } from '../consequence/transcript.js';

// A row's `effects` cell has each distinct effect once, as `;BRCA1|LOW|splice_region_variant&intron_variant;…;`.
// Few rows differ in it, so SQL groups rows by it. Filters go by the `effect_…` lists.

export interface Effect {
  /** Null between genes. */
  gene: string | null;
  impact: Impact;
  terms: readonly string[];
}

export function geneOf({ symbol, geneId }: Transcript): string | null {
  return symbol ?? geneId;
}

function entryOf({ gene, impact, terms }: Effect): string {
  return `${gene ?? ''}|${impact}|${terms.join('&')};`;
}

export function distinctEffects(effects: Effect[]): Effect[] {
  return effects.length < 2
    ? effects
    : [...new Map(effects.map((effect) => [entryOf(effect), effect])).values()];
}

export function formatEffects(effects: readonly Effect[]): string {
  return effects.length === 0 ? '' : `;${effects.map(entryOf).join('')}`;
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
