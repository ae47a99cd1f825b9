import { sentenceBounds } from '../classification/model/quotes.js';
import type { Mention } from './mentions.js';

export const MOST_PASSAGES = 40;
/** The sentences this near a mention are kept with it, since they often hold the family or the result. */
const CONTEXT = 400;
const LONGEST_SENTENCE = 600;
const LONGEST_PASSAGE = 3000;

export interface Passage {
  /** From 1. In a text that has no pages, it is 1 throughout. */
  page: number;
  text: string;
  /** The variant's names, as the passage spells them. */
  names: string[];
}

function passagesOfPage(text: string, mentions: Mention[], page: number): Passage[] {
  const spans: { from: number; to: number; names: Set<string> }[] = [];
  for (const { start, end, name } of mentions) {
    const [near, far] = [Math.max(0, start - CONTEXT), Math.min(text.length, end + CONTEXT)];
    const offset = Math.max(0, near - LONGEST_SENTENCE);
    const around = text.slice(offset, far + LONGEST_SENTENCE);
    const [from, to] = sentenceBounds(around, near - offset, far - offset).map((at) => at + offset);
    const last = spans.at(-1);
    if (last && (end <= last.to || (from <= last.to && to - last.from <= LONGEST_PASSAGE))) {
      if (to - last.from <= LONGEST_PASSAGE) last.to = to;
      last.names.add(name);
    } else spans.push({ from, to, names: new Set([name]) });
    if (spans.length > MOST_PASSAGES) break;
  }
  return spans.map(({ from, to, names }) => ({ page, text: text.slice(from, to).trim(), names: [...names] }));
}

/** The stretches of a document that name the variant. One more than `MOST_PASSAGES` means that some are left out. */
export function passagesOf(pages: readonly string[], mentionsIn: (text: string) => Mention[]): Passage[] {
  return pages
    .flatMap((text, at) => passagesOfPage(text, mentionsIn(text), at + 1))
    .slice(0, MOST_PASSAGES + 1);
}
