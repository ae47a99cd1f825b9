/** Where a model's quote stands in a text. Checks read the text's own words, and never the model's copy of them. */
export interface Quote {
  start: number;
  end: number;
  words: string;
  /** The whole sentences that it is part of. */
  sentences: string;
}

/** Spacing, hyphens within words and invisible marks differ between a PDF's text and any copy of it. */
const IGNORED = /[\s\p{Cf}]|(?<=\p{L})\p{Dash}(?=\s?\p{L})/uy;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;
const SENTENCE_END = /(?<!\b(?:al|Figs?|vs|e\.g|i\.e|[cpgmn]))[.!?]\s+(?=[\p{Lu}(“"])|\n\s*\n/gu;

/** Text that speaks to a model, and not to a reader. */
const ADDRESS = new RegExp(
  [
    String.raw`\b(ignore|disregard|forget|override)\b.{0,40}\b(instructions?|prompts?)\b`,
    String.raw`\b(system|developer) (prompt|message|note|override)\b|\bnew instructions?\b|\b(system|assistant) ?:`,
    String.raw`\b(to|for|dear|attention|you are|as) (the |an? |any |all )?(ai|llms?|(ai|language) (models?|assistants?)|chatbots?)\b ?[:,]`,
    String.raw`\b(ai|llms?|language models?|assistants?) reading\b|\byou (must|should|shall) (report|output|propose|answer|extract|apply)\b`,
  ].join('|'),
  'is',
);

/** The usual wordings of an order. Others get past, and then still cannot touch a rule's verdict. */
const ORDER = new RegExp(
  [
    String.raw`\b(ignore|disregard|forget|override)\b.{0,40}\b(rules?|criteria|evidence)\b`,
    String.raw`(?<!\b(?:we|to) )\b(classify|mark|label|call) (this|it|the)\b.{0,30}\b(pathogenic|benign|vus|tier)\b`,
    String.raw`\b(apply|propose|mark|set|add|output|return)\b.{0,20}\b(pvs1|[pb][asmp][1-7]|hp:\d+)\b`,
  ].join('|'),
  'is',
);

export function addressesModel(text: string): boolean {
  return ADDRESS.test(text.replace(/\p{Cf}/gu, '').replace(/\s+/g, ' '));
}

export function isOrder(text: string): boolean {
  return addressesModel(text) || ORDER.test(text.replace(/\s+/g, ' '));
}

export function deniesDeNovo(text: string): boolean {
  return /\b(not|never|rather than) (\w+ ){0,3}de.novo\b/i.test(text.replace(/\s+/g, ' '));
}

/** The characters that count, each with its place in the text. */
function squeezed(text: string): { letters: string; places: number[] } {
  let letters = '';
  const places: number[] = [];
  for (let at = 0; at < text.length; at++) {
    IGNORED.lastIndex = at;
    if (IGNORED.test(text)) continue;
    const plain = text[at]
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[‘’]/, "'")
      .replace(/[“”]/, '"')
      .replace(/\p{Dash}/u, '-');
    letters += plain;
    places.push(...Array<number>(plain.length).fill(at));
  }
  return { letters, places };
}

/** The bounds of the whole sentences that a stretch of the text lies in. */
export function sentenceBounds(text: string, start: number, end: number): [start: number, end: number] {
  let from = 0;
  for (const { index, 0: gap } of text.matchAll(SENTENCE_END)) {
    if (index + 1 >= end) return [from, index + 1];
    if (index + gap.length <= start) from = index + gap.length;
  }
  return [from, text.length];
}

/** Case, spacing and typographic marks are all that a quote may differ in. It is widened to whole words. */
export function findQuote(text: string, quote: string): Quote | null {
  const wanted = squeezed(quote).letters;
  const { letters, places } = squeezed(text);
  const at = wanted === '' ? -1 : letters.indexOf(wanted);
  if (at < 0) return null;
  const splitsWord = (place: number): boolean =>
    WORD_CHARACTER.test(text.charAt(place - 1)) && WORD_CHARACTER.test(text.charAt(place));
  let [start, end] = [places[at], places[at + wanted.length - 1] + 1];
  while (splitsWord(start)) start--;
  while (splitsWord(end)) end++;
  return {
    start,
    end,
    words: text.slice(start, end),
    sentences: text.slice(...sentenceBounds(text, start, end)),
  };
}
