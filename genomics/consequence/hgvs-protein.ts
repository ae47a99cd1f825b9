import type { CodingEdit, CodonChange } from './coding-edit.js';
import { type CodingContext, leavesCdsWhole } from './coding-terms.js';
import { threeLetterNames, translateCodon } from './genetic-code.js';
import type { TranscriptSequence } from './sequence.js';
import { TERM, type TermSet } from './terms.js';

/** Residues from `start` on: `ref` becomes `alt`. */
interface ResidueChange {
  start: number;
  ref: string;
  alt: string;
}

/**
 * The part of an HGVS protein name after `p.`, in VEP's spelling; null where the residues are unknown.
 * `moved` is the same change at its most 3' place.
 */
export function nameProteinChange(coding: CodingContext, terms: TermSet, moved = coding): string | null {
  const { sequence, edit, codons } = moved;
  if (!sequence || !edit || !codons) return null;
  if (terms & TERM.start_lost) return 'Met1?';
  if (coding.edit && leavesCdsWhole(coding)) return 'Met1=';
  const { refResidues, altResidues } = codons;
  if (edit.shiftsFrame && !(onlyInsertsUpToStop(coding.codons) && altResidues.includes('*'))) {
    return nameFrameshift(sequence, edit);
  }
  if (refResidues.includes('X') || /^[^*]*X/.test(altResidues)) return null;
  if (refResidues === altResidues) return `${range(edit.firstCodon, refResidues)}=`;

  const change = trimmed({ start: edit.firstCodon, ref: refResidues, alt: altResidues });
  const { start, ref, alt } = change;
  if (ref[0] === '*' && alt[0] === '*') return `Ter${start}=`;
  if (terms & TERM.stop_lost && (alt === '' || (ref === '*' && alt.length === 1))) {
    const stop = nextStopCodon(sequence, edit);
    const added = stop === null ? 0 : stop - sequence.residues.length;
    return `${range(start, ref)}${threeLetterNames(alt) || 'del'}extTer${added > 0 ? added : '?'}`;
  }
  if (ref.length === 1 && alt.length === 1) return range(start, ref) + threeLetterNames(alt);
  if (ref !== '' && alt !== '') return `${range(start, ref)}delins${namesUpToStop(alt)}`;
  return nameIndel(sequence.residues, change);
}

/** Inserted bases that keep their codon's residue and bring their own stop: the shifted frame is never read. */
function onlyInsertsUpToStop(codons: CodonChange | null): boolean {
  return (
    codons?.refResidues.length === 1 &&
    codons.altResidues[0] === codons.refResidues &&
    codons.altResidues.includes('*')
  );
}

/** `Lys2`, or `Lys2_Gln5`. */
function range(start: number, residues: string): string {
  const first = threeLetterNames(residues[0]) + start;
  return residues.length === 1
    ? first
    : `${first}_${threeLetterNames(residues.at(-1)!)}${start + residues.length - 1}`;
}

function namesUpToStop(residues: string): string {
  return threeLetterNames(residues.replace(/\*.+/, '*'));
}

function trimmed({ start, ref, alt }: ResidueChange): ResidueChange {
  let prefix = 0;
  while (prefix < ref.length && ref[prefix] === alt[prefix] && ref[prefix] !== '*') prefix++;
  if (ref[prefix] === '*' && alt[prefix] === '*') return { start: start + prefix, ref: '*', alt: '*' };
  let suffix = 0;
  while (prefix + suffix < Math.min(ref.length, alt.length) && ref.at(-1 - suffix) === alt.at(-1 - suffix))
    suffix++;
  return {
    start: start + prefix,
    ref: ref.slice(prefix, ref.length - suffix),
    alt: alt.slice(prefix, alt.length - suffix),
  };
}

function nameIndel(residues: string, { start, ref, alt }: ResidueChange): string | null {
  let unit = ref || alt;
  while (residues[start - 1 + ref.length] === unit[0] && unit[0] !== '*') {
    unit = unit.slice(1) + unit[0];
    start++;
  }
  if (alt === '') return `${range(start, unit)}del`;
  if (residues.endsWith(unit, start - 1)) return `${range(start - unit.length, unit)}dup`;
  if (residues[start - 1] === '*' && unit[0] === '*') return `Ter${start}=`;
  const flanks = start > 1 ? residues.slice(start - 2, start) : '';
  return flanks.length < 2 || flanks.includes('X')
    ? null
    : `${range(start - 1, flanks)}ins${namesUpToStop(unit)}`;
}

function nameFrameshift(sequence: TranscriptSequence, edit: CodingEdit): string | null {
  const { residues, mitochondrial } = sequence;
  const bases = editedFrame(sequence, edit);
  for (let codon = edit.firstCodon; ; codon++) {
    const ref = residues[codon - 1] ?? 'X';
    const alt = translateCodon(bases, (codon - edit.firstCodon) * 3, mitochondrial);
    if (ref === 'X') return null;
    if (alt === 'X') return `${range(codon, ref)}fs`;
    if (alt === '*') return range(codon, ref) + (ref === '*' ? '=' : 'Ter');
    if (alt === ref) continue;
    const stop = firstStop(bases, edit.firstCodon, mitochondrial);
    return `${range(codon, ref)}${threeLetterNames(alt)}fsTer${stop === null ? '?' : stop - codon + 1}`;
  }
}

/** The number of the first stop codon from the edit on; null if the known sequence ends first. */
export function nextStopCodon(sequence: TranscriptSequence, edit: CodingEdit): number | null {
  return firstStop(editedFrame(sequence, edit), edit.firstCodon, sequence.mitochondrial);
}

function firstStop(bases: string, firstCodon: number, mitochondrial: boolean): number | null {
  for (let at = 0; ; at += 3) {
    const residue = translateCodon(bases, at, mitochondrial);
    if (residue === 'X') return null;
    if (residue === '*') return firstCodon + at / 3;
  }
}

/** The changed transcript, from the first codon touched to its end. */
function editedFrame(
  { frame }: TranscriptSequence,
  { firstCodon, start, end, inserted }: CodingEdit,
): string {
  return frame.slice(firstCodon * 3 - 3, start - 1) + inserted + frame.slice(end);
}
