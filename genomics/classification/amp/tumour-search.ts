import type { Bundle } from '../../reference/bundle.js';
import { civicLayer } from '../../reference/layers/civic/index.js';
import { oncotreeLayer } from '../../reference/layers/oncotree/index.js';
import { MARKER_DISEASES } from './diagnostic-markers.js';
import { tumourWords } from './tumour-names.js';

export interface TumourChoice {
  name: string;
  oncotree_code: string | null;
  tissue: string | null;
}

const choicesByBundle = new WeakMap<Bundle, { choice: TumourChoice; words: string[] }[]>();

function plainWords(text: string): string[] {
  return text.toLowerCase().split(/\W+/).filter(Boolean);
}

/** OncoTree's types, or without it the diseases that the evidence names. */
function choicesOf(bundle: Bundle): TumourChoice[] {
  const types = bundle.layer(oncotreeLayer)?.types();
  if (types) return types.map(({ name, code, tissue }) => ({ name, oncotree_code: code, tissue }));
  const names = [...(bundle.layer(civicLayer)?.diseases() ?? []), ...MARKER_DISEASES].map(({ name }) => name);
  return [...new Set(names)].map((name) => ({ name, oncotree_code: null, tissue: null }));
}

/** The tumour types whose words begin as the text's do, or that it abbreviates. A code comes first, then the shortest names. */
export function searchTumourTypes(bundle: Bundle, text: string): TumourChoice[] {
  if (!choicesByBundle.has(bundle)) {
    const wordsOf = ({ name, tissue }: TumourChoice) => [
      ...plainWords(`${name} ${tissue ?? ''}`),
      ...tumourWords(name),
    ];
    choicesByBundle.set(
      bundle,
      choicesOf(bundle).map((choice) => ({ choice, words: wordsOf(choice) })),
    );
  }
  const readings = [plainWords(text), [...tumourWords(text)]].filter((typed) => typed.length > 0);
  const isCode = ({ oncotree_code }: TumourChoice) => oncotree_code === text.trim().toUpperCase();
  return choicesByBundle
    .get(bundle)!
    .filter(
      ({ choice, words }) =>
        isCode(choice) ||
        readings.some((typed) => typed.every((start) => words.some((word) => word.startsWith(start)))),
    )
    .map(({ choice }) => choice)
    .sort((a, b) => Number(isCode(b)) - Number(isCode(a)) || a.name.length - b.name.length);
}
