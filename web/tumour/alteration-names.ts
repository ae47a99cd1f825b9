import type { AlterationData } from '../../genomics/classification/request.js';

/** Reads "ERBB2 amplification", "CDKN2A deletion" or "EML4::ALK". */
export function alterationOfName(name: string): AlterationData | null {
  const [, five, three] = /^([\w-]+)::([\w-]+)(?: fusion)?$/i.exec(name) ?? [];
  if (five) return { fusion: [five, three] };
  const [, gene, word] = /^([\w-]+) (amplification|deletion)$/i.exec(name) ?? [];
  return gene ? { gene, alteration: word.toLowerCase() as 'amplification' | 'deletion' } : null;
}

export function nameOfAlteration(data: AlterationData): string {
  return 'fusion' in data ? `${data.fusion.join('::')} fusion` : `${data.gene} ${data.alteration}`;
}
