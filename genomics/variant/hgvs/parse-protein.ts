import { THREE_LETTER_NAMES } from '../../consequence/genetic-code.js';
import {
  excerpt,
  type Inexact,
  inexact,
  invalidVariant,
  type ProteinChange,
  type ProteinEdit,
} from './name.js';
import { withoutBrackets } from './parse-nucleotide.js';

const LETTERS = new Map(Object.entries(THREE_LETTER_NAMES).map(([letter, name]) => [name, letter]));
const RESIDUE = `(?:${[...LETTERS.keys()].join('|')}|[${[...LETTERS.values()].join('')}])`;
const STOP = String.raw`(?:\*|Ter|X)`;
const LOCATION_AND_EDIT = new RegExp(String.raw`^(${RESIDUE})(\d{1,6})(?:_(${RESIDUE})(\d{1,6}))?(\D.*)$`);
const FRAMESHIFT = new RegExp(String.raw`^(${RESIDUE})?fs(?:${STOP}(\d+|\?)?)?$`);
const EXTENSION = new RegExp(String.raw`^(${RESIDUE})?ext(?:${STOP}|Met|M)?(?:-?\d+|\?)?$`);
const NEW_RESIDUES = new RegExp(`^(?:(delins|ins)(${RESIDUE}+)|(${RESIDUE}))$`);

/** Reads what follows `p.`, in one-letter or three-letter code. */
export function parseProteinChange(written: string): ProteinChange | Inexact {
  if (/^(\?|=|\(=\)|0\??)$/.test(written)) return inexact('gives no position');
  const match = LOCATION_AND_EDIT.exec(withoutBrackets(written));
  if (match) {
    const [, first, firstNumber, last = first, lastNumber = firstNumber, editText] = match;
    const start = { letter: oneLetter(first), number: Number(firstNumber) };
    const end = { letter: oneLetter(last), number: Number(lastNumber) };
    const edit = readEdit(withoutBrackets(editText), start.letter);
    if (edit && start.number > 0 && end.number >= start.number) return { kind: 'protein', start, end, edit };
  }
  throw invalidVariant(
    `"${excerpt(written)}" is not a protein change such as Val600Glu, V600E or Phe508del.`,
  );
}

function readEdit(text: string, original: string): ProteinEdit | null {
  if (text === 'del') return { kind: 'replace', residues: '' };
  if (text === 'dup') return { kind: 'duplicate' };
  if (text === '=') return { kind: 'replace', residues: original };
  if (text === '?') return { kind: 'any' };
  const frameshift = FRAMESHIFT.exec(text);
  if (frameshift) {
    const [, residue, stopAt] = frameshift;
    return {
      kind: 'frameshift',
      residue: residue ? oneLetter(residue) : null,
      stopAt: Number(stopAt) || null,
    };
  }
  const extension = EXTENSION.exec(text);
  if (extension)
    return extension[1] ? { kind: 'replace', residues: oneLetter(extension[1]) } : { kind: 'any' };
  const [, keyword, several, single] = NEW_RESIDUES.exec(text) ?? [];
  if (!several && !single) return null;
  return { kind: keyword === 'ins' ? 'insert' : 'replace', residues: oneLetter(several ?? single) };
}

/** A lone `X` is the older spelling of a stop. */
function oneLetter(residues: string): string {
  return residues.replace(/[A-Z][a-z]{2}|X/g, (name) => LETTERS.get(name) ?? '*');
}
