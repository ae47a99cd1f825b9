import type { TranscriptPosition } from '../../consequence/mapping.js';
import {
  type Edit,
  excerpt,
  type Inexact,
  inexact,
  invalidVariant,
  type LocatedEdit,
  type NucleotideSystem,
  type SeveralEdits,
  type Stated,
  type UncertainRange,
} from './name.js';

const POINT = String.raw`(?:\?|[-*]?\d{1,10}(?:[-+](?:\d{1,10}|\?))?)`;
const BOUND = String.raw`(?:${POINT}|\(${POINT}(?:_${POINT})?\))`;
const LOCATION_AND_EDIT = new RegExp(`^(${BOUND}(?:_${BOUND})?)(\\D.*)$`);
const EXACT_POSITION = /^(\*?)(-?\d+)([-+]\d+)?$/;
/** ANNOVAR and older papers write `c.G524A`. */
const BASE_FIRST = /^([ACGT])(\d+)([ACGT])$/;
const MAX_EDITS = 20;

const BASES = '[ACGTRYSWKMBDHVN]';
const STATED = String.raw`(${BASES}+|\d+)?`;
const pattern = (source: string): RegExp => new RegExp(`^${source}$`);
const stated = (text: string | undefined): Stated => (text && /^\d/.test(text) ? Number(text) : text || null);

/** Matched against the edit with its keywords in lower case and its bases in upper case. */
const EDITS: [RegExp, (first: string, second: string) => Edit | Inexact][] = [
  [pattern(`(${BASES}+)>(${BASES}+)`), (from, inserted) => ({ kind: 'replace', stated: from, inserted })],
  [
    pattern(`del${STATED}(?:ins(${BASES}+))?`),
    (from, inserted = '') => ({ kind: 'replace', stated: stated(from), inserted }),
  ],
  [pattern(`ins(${BASES}+)`), (inserted) => ({ kind: 'insert', inserted })],
  [pattern(`dup${STATED}`), (from) => ({ kind: 'duplicate', stated: stated(from) })],
  [pattern(`inv${STATED}`), (from) => ({ kind: 'invert', stated: stated(from) })],
  [pattern(`(${BASES}*)=`), (from) => ({ kind: 'same', stated: stated(from) })],
  [
    pattern(String.raw`(${BASES}*)\[(\d+)\]`),
    (unit, copies) => ({ kind: 'repeat', unit, copies: Number(copies) }),
  ],
  [pattern(String.raw`${BASES}*\[\([\d?_]+\)\]`), () => inexact('does not give the exact number of repeats')],
  [pattern(String.raw`copy\d+`), () => inexact('gives a copy number')],
  [
    pattern(String.raw`(?:(?:del${STATED})?ins(?:N?[-*\d([?]|[A-Z]+_?\d)|con[^:]+:|con\d).*`),
    () => inexact('does not spell out the inserted bases'),
  ],
];

/** Reads what follows `c.`, `n.`, `r.`, `g.` or `m.`. */
export function parseNucleotideChange(
  text: string,
  system: NucleotideSystem,
): LocatedEdit | SeveralEdits | Inexact {
  if (!text.startsWith('[') && !text.includes('(;)')) return parseEdit(text, system);
  const members = text.split(/\]?(?:;|\(;\))\[?/, MAX_EDITS).map((member, index, all) => {
    const opened = index === 0 ? member.replace(/^\[/, '') : member;
    return index === all.length - 1 && !/\[\d+\]$/.test(opened) ? opened.replace(/\]$/, '') : opened;
  });
  const changes = members
    .filter((member) => !/^[=?0]$/.test(member))
    .map((member) => parseEdit(member, system));
  return changes.length === 1
    ? changes[0]
    : { kind: 'several', edits: changes.filter((change) => change.kind === 'edit') };
}

function parseEdit(written: string, system: NucleotideSystem): LocatedEdit | Inexact {
  const text = (system === 'r' ? withoutBrackets(written) : written).replace(BASE_FIRST, '$2$1>$3');
  if (/^(\?|=|0|spl\??)$/.test(text)) return inexact('gives no position');
  const [, location, editText] = LOCATION_AND_EDIT.exec(text) ?? [];
  if (!location)
    throw invalidVariant(`"${excerpt(written)}" is not a position followed by a change, as in 76A>T.`);
  if ((system === 'g' || system === 'm') && /[-+*]/.test(location)) {
    throw invalidVariant(
      `A ${system}. position is a plain number, and a range is written 12_14, unlike ${location}.`,
    );
  }
  const edit = readEdit(withoutBrackets(editText), system);
  if (edit.kind === 'inexact') return edit;
  if (/[(?]/.test(location))
    return { ...inexact('has uncertain positions'), range: uncertainRange(location, edit) };
  const [start, end = null] = location.split('_').map(parsePosition);
  return { kind: 'edit', start, end, edit };
}

/** `(12_40)del` is a deletion somewhere within one range, and so has none of its own. */
function uncertainRange(location: string, edit: Edit): UncertainRange | undefined {
  const isDeletion = edit.kind === 'replace' && edit.inserted === '';
  const ends = location.match(new RegExp(BOUND, 'g'))!.map((end) => end.replace(/[()]/g, '').split('_'));
  if ((!isDeletion && edit.kind !== 'duplicate') || ends.length < 2) return undefined;
  const [opening, closing] = ends;
  const outer = (end: string[], index: number): string =>
    end[index].includes('?') || end.length < 2 ? '?' : end[index];
  return {
    type: isDeletion ? 'DEL' : 'DUP',
    bounds: [outer(opening, 0), opening.at(-1)!, closing[0], outer(closing, closing.length - 1)],
  };
}

function readEdit(written: string, system: NucleotideSystem): Edit | Inexact {
  let text = written.toUpperCase().replace(/DEL|INS|DUP|INV|COPY|CON/g, (keyword) => keyword.toLowerCase());
  if (system === 'r') text = text.includes('T') ? '' : text.replaceAll('U', 'T');
  for (const [expression, build] of EDITS) {
    const match = expression.exec(text);
    if (!match) continue;
    const edit = build(match[1], match[2]);
    const ambiguous = edit.kind !== 'inexact' && /[RYSWKMBDHVN]/.test(text);
    return ambiguous ? inexact('has bases other than A, C, G and T') : edit;
  }
  throw invalidVariant(
    `"${excerpt(written)}" is not a change. Write it like A>T, del, dup, insAT, delinsAT, inv or CAG[12].`,
  );
}

export function parsePosition(text: string): TranscriptPosition {
  const [, star, base, offset = '0'] = EXACT_POSITION.exec(text)!;
  if (Number(base) === 0) throw invalidVariant('There is no position 0: counting begins at 1.');
  return { base: Number(base), offset: Number(offset) || 0, afterEnd: star !== '' };
}

/** Brackets around the whole text mark a prediction. */
export function withoutBrackets(text: string): string {
  return /^\(((?:[^()]|\([^()]*\))*)\)$/.exec(text)?.[1] ?? text;
}
