const FILLER = new Set(['a', 'an', 'the', 'of', 's']);

/** A name's words in lower case, with British spellings and plurals folded, so that two spellings compare equal. */
export function wordsOf(name: string): string[] {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[ao]e/g, 'e')
    .replace(/our(?=s?\b)/g, 'or')
    .split(/[^a-z0-9]+/);
  // A last "A" is a subtype, as in "hemophilia A".
  return words
    .filter((word, at) => word !== '' && (!FILLER.has(word) || (word === 'a' && at > 0)))
    .map((word) => word.replace(/(?<=..[^sui])s$/, ''));
}

/** The same for two names that differ only in spelling and word order. */
export function nameKey(name: string): string {
  return wordsOf(name).sort().join(' ');
}
