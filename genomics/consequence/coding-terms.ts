import { overlaps } from './change.js';
import {
  type CdnaEdit,
  cdsPlace,
  changedCodons,
  type CodingEdit,
  codonOf,
  type CodonChange,
  toCodingEdit,
} from './coding-edit.js';
import { isStartCodon, translate, translateCodon } from './genetic-code.js';
import type { TranscriptSequence } from './sequence.js';
import { TERM, type TermSet } from './terms.js';
import type { CodingRegion } from './transcript.js';

/** All that is known of a change that touches a CDS. What the sequence would have to say may be null. */
export interface CodingContext {
  readonly region: CodingRegion;
  readonly sequence: TranscriptSequence | null;
  readonly cdnaEdit: CdnaEdit;
  readonly edit: CodingEdit | null;
  readonly codons: CodonChange | null;
}

export function codingContextOf(
  region: CodingRegion,
  sequence: TranscriptSequence | null,
  cdnaEdit: CdnaEdit,
): CodingContext {
  const edit = toCodingEdit(region, cdnaEdit);
  return { region, sequence, cdnaEdit, edit, codons: sequence && edit && changedCodons(sequence, edit) };
}

/** With one of these, `coding_sequence_variant` would add nothing. */
const TELLING_TERMS =
  TERM.frameshift_variant |
  TERM.inframe_deletion |
  TERM.protein_altering_variant |
  TERM.start_lost |
  TERM.start_retained_variant |
  TERM.stop_lost |
  TERM.stop_retained_variant;

export function codingTerms(context: CodingContext): TermSet {
  const { edit, codons } = context;
  if (edit && leavesCdsWhole(context)) return TERM.start_retained_variant;
  const unfinished = startsInUnfinishedCodon(context);
  let terms =
    startTerms(context) | (unfinished ? TERM.incomplete_terminal_codon_variant : stopTerms(context));

  if (edit?.shiftsFrame && !unfinished && !(terms & TERM.stop_retained_variant))
    terms |= TERM.frameshift_variant;
  else if (edit && codons) terms |= inFrameTerms(context, codons, terms);
  else if (edit && !unfinished) return terms | termsOfLengthAlone(edit, terms);

  const isUnread = !codons || codons.refResidues.includes('X') || codons.altResidues.includes('X');
  return terms === 0 || (isUnread && !(terms & TELLING_TERMS)) ? terms | TERM.coding_sequence_variant : terms;
}

function termsOfLengthAlone({ start, end, inserted }: CodingEdit, found: TermSet): TermSet {
  if (found !== 0) return 0;
  if (start > end && !inserted.includes('N')) return TERM.inframe_insertion;
  return inserted === '' ? TERM.inframe_deletion : TERM.coding_sequence_variant;
}

function startsInUnfinishedCodon({ region, cdnaEdit }: CodingContext): boolean {
  const start = cdsPlace(region, cdnaEdit.start);
  return start !== null && codonOf(start) * 3 > cdsPlace(region, region.cdnaEnd)!;
}

/** The whole transcript after an edit that touches the codon at `codonStart`; otherwise null. */
function editedAtCodon({ sequence, cdnaEdit }: CodingContext, codonStart: number): string | null {
  const { start, end, inserted } = cdnaEdit;
  if (!sequence || start === null || end === null || !overlaps(start, end, codonStart, codonStart + 2))
    return null;
  const { cdna } = sequence;
  if (`${inserted}${cdna.slice(codonStart - 1, codonStart + 2)}`.includes('N')) return null;
  return cdna.slice(0, start - 1) + inserted + cdna.slice(end);
}

function editedAtStart(context: CodingContext): string | null {
  return context.sequence?.hasStart ? editedAtCodon(context, context.region.cdnaStart) : null;
}

/** An indel at the start codon that comes to the same as one in the 5' UTR. */
export function leavesCdsWhole(context: CodingContext): boolean {
  return editedAtStart(context)?.endsWith(context.sequence!.frame) ?? false;
}

function startTerms(context: CodingContext): TermSet {
  const edited = editedAtStart(context);
  if (edited === null) return 0;
  const { cdnaStart } = context.region;
  const { cdna, mitochondrial } = context.sequence!;
  const retained =
    context.cdnaEdit.growth === 0
      ? isStartCodon(edited.slice(cdnaStart - 1, cdnaStart + 2), mitochondrial)
      : edited.startsWith(cdna.slice(0, cdnaStart + 2)) || leavesCdsWhole(context);
  return retained ? TERM.start_retained_variant : TERM.start_lost;
}

function stopTerms(context: CodingContext): TermSet {
  const { region, sequence, cdnaEdit, edit, codons } = context;
  if (sequence && edit && codons) {
    const [refStop, altStop] = [codons.refResidues.indexOf('*'), codons.altResidues.indexOf('*')];
    if (refStop >= 0 && altStop < 0) return TERM.stop_lost;
    if (altStop < 0) return 0;
    if (altStop === refStop || endsAsBefore(sequence, edit, codons)) return TERM.stop_retained_variant;
    const comesEarlier =
      altStop < refStop && !edit.shiftsFrame && !isOneDeletion(codons.refCodons, codons.altCodons);
    return refStop < 0 || comesEarlier ? TERM.stop_gained : 0;
  }
  // The change runs on into the 3' UTR, so what counts is the codon that takes the stop's place.
  const edited = region.endIncomplete ? null : editedAtCodon(context, region.cdnaEnd - 2);
  if (edited === null || cdsPlace(region, cdnaEdit.start) === null) return 0;
  const { cdna, mitochondrial } = sequence!;
  if (translateCodon(edited, region.cdnaEnd - 3, mitochondrial) !== '*') return TERM.stop_lost;
  // A stop can land there by chance, after other residues than before.
  const from = region.cdnaEnd - 3 * Math.ceil((region.cdnaEnd - cdnaEdit.start! + 1) / 3);
  const [before, after] = [cdna, edited].map((bases) =>
    translate(bases.slice(from, region.cdnaEnd), mitochondrial),
  );
  return TERM.stop_retained_variant | (before === after ? 0 : TERM.protein_altering_variant);
}

/** Whether the new stop comes just where the protein ended anyway, after the same residues. */
function endsAsBefore(
  sequence: TranscriptSequence,
  { firstCodon }: CodingEdit,
  codons: CodonChange,
): boolean {
  const upToStop = codons.altResidues.slice(0, codons.altResidues.indexOf('*') + 1);
  if ((firstCodon - 1 + upToStop.length) * 3 !== sequence.cdsLength) return false;
  return sequence.residues.endsWith(upToStop);
}

function inFrameTerms({ cdnaEdit }: CodingContext, codons: CodonChange, found: TermSet): TermSet {
  const { refResidues: ref, altResidues: alt, refCodons, altCodons } = codons;
  if (cdnaEdit.growth === 0) {
    if (ref === alt) return found === 0 ? TERM.synonymous_variant : 0;
    return found & ~(TERM.stop_retained_variant | TERM.start_retained_variant) ? 0 : TERM.missense_variant;
  }
  if (cdnaEdit.growth < 0 && !(found & TERM.incomplete_terminal_codon_variant)) {
    if (isOneDeletion(refCodons, altCodons)) return TERM.inframe_deletion;
  }
  if (found & TERM.start_lost) return 0;
  if (cdnaEdit.growth > 0 && altCodons.length > refCodons.length) {
    const landsBeforeStart = found & TERM.start_retained_variant && alt.endsWith(ref);
    const translated = alt.replace(/\*.+/, '*');
    if (!landsBeforeStart && (translated.startsWith(ref) || translated.endsWith(ref)))
      return TERM.inframe_insertion;
  }
  const isPlainer = alt.length === ref.length || ref[0] === '*' || alt[0] === '*';
  return isPlainer || alt.startsWith(ref) || alt.endsWith(ref) ? 0 : TERM.protein_altering_variant;
}

function isOneDeletion(ref: string, alt: string): boolean {
  if (alt.length >= ref.length) return false;
  let shared = 0;
  while (shared < alt.length && ref[shared] === alt[shared]) shared++;
  return ref.endsWith(alt.slice(shared));
}
