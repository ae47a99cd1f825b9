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
  // A gene's transcripts lie side by side, and mostly agree.
  const changing = effects.filter(({ gene, impact, terms }, at) => {
    const before = effects[Math.max(at - 1, 0)];
    return at === 0 || gene !== before.gene || terms !== before.terms || impact !== before.impact;
  });
  return changing.length < 2
    ? changing
    : [...new Map(changing.map((effect) => [entryOf(effect), effect])).values()];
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
