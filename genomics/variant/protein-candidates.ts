import { Problem } from '../../common/problem.js';
import { reverseComplement, threeLetterNames, translate } from '../consequence/genetic-code.js';
import { cdnaToGenome, genomeToCdna } from '../consequence/mapping.js';
import { TranscriptSequence } from '../consequence/sequence.js';
import type { Transcript } from '../consequence/transcript.js';
import type { Bundle } from '../reference/bundle.js';
import { clinvarLayer } from '../reference/layers/clinvar/index.js';
import { applyEdit } from './apply-edit.js';
import { attempt, withCandidates } from './candidates.js';
import type { HgvsName, ProteinChange } from './hgvs/name.js';
import type { Allele } from '../reference/allele.js';
import { chooseTranscript } from './transcript-choice.js';

/** A change of the coding sequence. `at` counts from 0 at the first codon. */
interface CodingEdit {
  at: number;
  length: number;
  inserted: string;
}

const BASES = [...'ACGT'];
const CODONS = BASES.flatMap((first) =>
  BASES.flatMap((second) => BASES.map((third) => first + second + third)),
);
/** How far from the named residues ClinVar is searched, since a repeat lets an allele lie to either side. */
const SEARCH_MARGIN = 60;

/** A protein change never settles the DNA change, so the answer is always a refusal with candidates. */
export function proteinProblem(bundle: Bundle, name: HgvsName, change: ProteinChange): Problem {
  const { preferred, alternatives } = chooseTranscript(bundle, name);
  const sequences = [...(preferred ? [preferred] : []), ...alternatives]
    .filter(({ cds, unalignedDifference }) => cds && !unalignedDifference)
    .map((transcript) => new TranscriptSequence(bundle.genome, transcript, transcript.cds!));
  const mismatches = sequences.map((sequence) => residueMismatch(sequence, change));
  const fitting = sequences.filter((_, index) => mismatches[index] === null);
  if (fitting.length === 0 && mismatches[0]) return mismatches[0];

  const searched = fitting[0]?.transcript === preferred ? fitting.filter(isPrincipal(preferred)) : fitting;
  const readOn = searched.length === 1 ? `, here read on ${searched[0].transcript.id},` : '';
  return withCandidates(
    `A protein change${readOn} does not say which bases changed.`,
    searched.flatMap((sequence) => allelesGiving(bundle, sequence, change)),
  );
}

function isPrincipal(preferred: Transcript): (sequence: TranscriptSequence) => boolean {
  return ({ transcript }) => transcript === preferred || transcript.mane !== null;
}

function residueMismatch(
  { residues, transcript }: TranscriptSequence,
  { start, end }: ProteinChange,
): Problem | null {
  const wrong = [start, end].find(({ letter, number }) => residues[number - 1] !== letter);
  if (!wrong) return null;
  const present = residues[wrong.number - 1];
  if (present === 'X') {
    return new Problem(
      'no_sequence',
      `The installed reference has no sequence for ${transcript.id}. Install more.`,
    );
  }
  const found = present
    ? `has ${threeLetterNames(present)}, not ${threeLetterNames(wrong.letter)}, at`
    : 'ends before';
  const detail = `The protein of ${transcript.id} ${found} residue ${wrong.number}. Check the transcript and the numbering.`;
  return new Problem('ref_mismatch', detail);
}

/** ClinVar's alleles first, then the simplest changes of the sequence. */
function allelesGiving(bundle: Bundle, sequence: TranscriptSequence, change: ProteinChange): Allele[] {
  const gives = (edit: CodingEdit) => givesChange(sequence, edit, change);
  const simplest = simpleEdits(sequence.frame, change)
    .map((tier) => tier.filter(gives))
    .find((tier) => tier.length > 0);
  return [...knownEdits(bundle, sequence, change).filter(gives), ...(simplest ?? [])].flatMap((edit) =>
    toAllele(bundle, sequence, edit),
  );
}

/** Edits worth trying, in tiers: a later tier is used only where none of an earlier one gives the change. */
function simpleEdits(frame: string, { start, end, edit }: ProteinChange): CodingEdit[][] {
  const codonAt = (start.number - 1) * 3;
  const near = (from: number, to: number) =>
    Array.from({ length: to - from + 1 }, (_, index) => codonAt + from + index).filter((at) => at >= 0);
  const deletion = (at: number, length: number) => ({ at, length, inserted: '' });
  const duplication = (at: number, length: number) => ({
    at,
    length,
    inserted: frame.slice(at, at + length).repeat(2),
  });
  if (edit.kind === 'frameshift') {
    return [
      near(-3, 2).flatMap((at) =>
        [1, 2].flatMap((length) => [deletion(at, length), duplication(at, length)]),
      ),
    ];
  }
  const span = (end.number - start.number + 1) * 3;
  const lost = edit.kind === 'replace' ? span - edit.residues.length * 3 : 0;
  if (edit.kind === 'duplicate') return [near(-5, 2).map((at) => duplication(at, span))];
  if (lost > 0) return [near(-5, span - lost + 2).map((at) => deletion(at, lost))];
  const changedBases = (codon: string) =>
    [...codon].filter((base, index) => base !== frame[codonAt + index]).length;
  return [1, 2, 3].map((count) =>
    CODONS.filter((codon) => changedBases(codon) === count).map((inserted) => ({
      at: codonAt,
      length: 3,
      inserted,
    })),
  );
}

function knownEdits(
  bundle: Bundle,
  sequence: TranscriptSequence,
  { start, end }: ProteinChange,
): CodingEdit[] {
  const { transcript } = sequence;
  const origin = frameOrigin(sequence);
  const ends = [start, end].flatMap(
    ({ number }) => cdnaToGenome(transcript, origin + (number - 1) * 3) ?? [],
  );
  if (ends.length === 0) return [];
  const [low, high] = [Math.min(...ends) - SEARCH_MARGIN, Math.max(...ends) + SEARCH_MARGIN];
  return (bundle.layer(clinvarLayer)?.inRange(transcript.contig, low, high) ?? []).flatMap(
    ({ allele: { pos, ref, alt } }) => {
      const [left, right] = [pos, pos + ref.length - 1].map((position) => genomeToCdna(transcript, position));
      if (left === null || right === null || Math.abs(right - left) !== ref.length - 1) return [];
      const inserted = transcript.strand === 1 ? alt : reverseComplement(alt);
      return Math.min(left, right) < origin
        ? []
        : [{ at: Math.min(left, right) - origin, length: ref.length, inserted }];
    },
  );
}

function givesChange(
  { frame, mitochondrial }: TranscriptSequence,
  edit: CodingEdit,
  change: ProteinChange,
): boolean {
  const [first, last] = [change.start.number - 1, change.end.number - 1];
  // Only the stretch that the edit and the name reach is translated, with room to see a frameshift's stop.
  const skipped = Math.min(first, Math.floor(edit.at / 3));
  const stopAt = change.edit.kind === 'frameshift' ? (change.edit.stopAt ?? 0) : 0;
  const tail = Math.max(edit.at + edit.length, (last + 1) * 3) + stopAt * 3 + edit.length + SEARCH_MARGIN;
  const before = translate(frame.slice(skipped * 3, tail), mitochondrial);
  const changed =
    frame.slice(skipped * 3, edit.at) + edit.inserted + frame.slice(edit.at + edit.length, tail);
  const after = translate(changed, mitochondrial);
  const [from, to] = [first - skipped, last - skipped + 1];
  const inFrame = (edit.inserted.length - edit.length) % 3 === 0;
  const [head, named, rest] = [before.slice(0, from), before.slice(from, to), before.slice(to)];

  const wanted = change.edit;
  if (wanted.kind === 'replace' && wanted.residues.endsWith('*') && named !== wanted.residues) {
    return after.startsWith(head + wanted.residues);
  }
  if (wanted.kind === 'frameshift' || wanted.kind === 'any') {
    if (!after.startsWith(head) || after[from] === before[from]) return false;
    if (wanted.kind !== 'frameshift') return inFrame && after.slice(from + 1) === rest;
    const stopFits = stopAt === 0 || after.indexOf('*', from) - from + 1 === stopAt;
    return !inFrame && after[from] !== '*' && after[from] === (wanted.residue ?? after[from]) && stopFits;
  }
  const added = 'residues' in wanted ? wanted.residues : named + named;
  const middle = wanted.kind === 'insert' ? named[0] + added + named.slice(1) : added;
  const touchesNamed = middle !== named || (edit.at >= first * 3 && edit.at < (last + 1) * 3);
  return inFrame && touchesNamed && after === head + middle + rest;
}

function toAllele({ genome }: Bundle, sequence: TranscriptSequence, edit: CodingEdit): Allele[] {
  const { transcript, frame } = sequence;
  let { at, length, inserted } = edit;
  // A codon may lie across an intron, so only the bases that change are placed.
  while (length > 1 && inserted !== '' && inserted[0] === frame[at]) {
    [at, length, inserted] = [at + 1, length - 1, inserted.slice(1)];
  }
  while (length > 1 && inserted.at(-1) === frame[at + length - 1])
    [length, inserted] = [length - 1, inserted.slice(0, -1)];
  const [first, last] = [at, at + length - 1].map((offset) =>
    cdnaToGenome(transcript, frameOrigin(sequence) + offset),
  );
  if (first === null || last === null) return [];
  const place = { contig: transcript.contig, strand: transcript.strand, first, last };
  return attempt(() => applyEdit(genome, place, { kind: 'replace', stated: length, inserted }));
}

/** The cDNA place of the first codon's first base. */
function frameOrigin({ region }: TranscriptSequence): number {
  return region.cdnaStart - region.missingBases;
}
