import type { AnnotatedAllele } from '../../annotation/allele-annotation.js';
import { TERM } from '../../consequence/terms.js';
import type { TranscriptConsequence } from '../../consequence/transcript-consequence.js';
import { lastStartingBy, type Transcript } from '../../consequence/transcript.js';
import type { Span } from '../../reference/genome.js';
import { exonDuplication, predictLoss } from './loss.js';

import type { CodonRange, Effect, EffectKind } from './types.js';

const KINDS: [terms: number, kind: EffectKind][] = [
  [TERM.splice_acceptor_variant | TERM.splice_donor_variant, 'splice_site'],
  [TERM.start_lost, 'start_lost'],
  [TERM.transcript_ablation | TERM.stop_gained, 'truncating'],
  [TERM.stop_lost, 'stop_lost'],
  [TERM.frameshift_variant, 'truncating'],
  [TERM.inframe_insertion | TERM.inframe_deletion | TERM.protein_altering_variant, 'in_frame'],
  [TERM.missense_variant, 'missense'],
  [TERM.synonymous_variant | TERM.stop_retained_variant | TERM.start_retained_variant, 'synonymous'],
  [TERM.coding_sequence_variant | TERM.incomplete_terminal_codon_variant, 'unknown'],
];

/** Walker 2023: how far the splice motifs reach into the exon and into the intron. */
const DONOR_REACH = { exon: 3, intron: 6 };
const ACCEPTOR_REACH = { exon: 1, intron: 20 };

const MAX_REPEAT_UNIT = 12;
const MIN_REPEAT_COPIES = 3;
const MIN_REPEAT_RESIDUES = 5;

export const NO_EFFECT: Effect = {
  kind: 'unknown',
  codons: null,
  newResidue: null,
  residuesChanged: 0,
  proteinLength: 0,
  nearSpliceSite: false,
  spliceMotif: null,
  duplicatesSpliceSite: false,
  inRepeat: false,
  loss: null,
  nullOnlyIn: null,
};

export function isNullKind(kind: EffectKind): boolean {
  return kind === 'truncating' || kind === 'splice_site' || kind === 'start_lost';
}

function kindOf({ termSet, transcript }: TranscriptConsequence): EffectKind {
  if (!transcript.cds) return 'noncoding';
  return KINDS.find(([terms]) => termSet & terms)?.[1] ?? 'noncoding';
}

function spliceMotifAt({ exons, strand }: Transcript, { start, end }: Span): number | null {
  const [left, right] = strand === 1 ? [DONOR_REACH, ACCEPTOR_REACH] : [ACCEPTOR_REACH, DONOR_REACH];
  const touches = (first: number, last: number) => start <= last && end >= first;
  for (let at = Math.max(0, lastStartingBy(exons, start)); at < exons.length; at++) {
    const exon = exons[at];
    if (exon.start - right.intron > end) break;
    if (at > 0 && touches(exon.start - right.intron, exon.start + right.exon - 1)) return exon.start;
    if (at < exons.length - 1 && touches(exon.end - left.exon + 1, exon.end + left.intron)) return exon.end;
  }
  return null;
}

function isInTandemRepeat(protein: string, [first, last]: CodonRange, residues: string): boolean {
  for (let unit = 1; unit <= Math.min(MAX_REPEAT_UNIT, residues.length); unit++) {
    const motif = residues.slice(0, unit);
    if (motif.repeat(residues.length / unit) !== residues) continue;
    for (const from of [first - 1, first, last - unit]) {
      let [start, end] = [from, from + unit];
      while (start > 0 && protein[start - 1] === protein[start - 1 + unit]) start--;
      while (end < protein.length && protein[end] === protein[end - unit]) end++;
      const isLongEnough = end - start >= Math.max(MIN_REPEAT_RESIDUES, unit * MIN_REPEAT_COPIES);
      if (isLongEnough && start <= first && end >= last - 1 && protein.slice(start, end).includes(motif))
        return true;
    }
  }
  return false;
}

/** The residues that differ, without those that the codons touched have in common before and after. */
function changedResidues({ refResidues, altResidues, proteinPosition }: TranscriptConsequence) {
  let [before, after] = [refResidues ?? '', altResidues ?? ''];
  let first = proteinPosition?.[0] ?? proteinPosition?.[1] ?? null;
  if (first === null) return null;
  while (before !== after && before !== '' && before[0] === after[0])
    [before, after, first] = [before.slice(1), after.slice(1), first + 1];
  while (before !== after && before !== '' && before.at(-1) === after.at(-1))
    [before, after] = [before.slice(0, -1), after.slice(0, -1)];
  const codons: CodonRange = [first, first + Math.max(0, before.length - 1)];
  return { codons, before, after };
}

export function effectOn(consequence: TranscriptConsequence, protein: string): Effect {
  const duplication = exonDuplication(consequence, protein);
  if (duplication) return { ...NO_EFFECT, ...duplication, proteinLength: protein.length };
  const kind = kindOf(consequence);
  const change = changedResidues(consequence);
  const [removed, added] = [change?.before.length ?? 0, change?.after.length ?? 0];
  const isInFrame = kind === 'in_frame' && change !== null;
  const spliceMotif = spliceMotifAt(consequence.transcript, {
    start: consequence.change.start,
    end: (consequence.change.namedAlong(1) ?? consequence.change).end,
  });
  const effect: Effect = {
    kind,
    codons: change?.codons ?? null,
    newResidue: kind === 'missense' && added === 1 ? change!.after : null,
    residuesChanged: isInFrame ? Math.max(removed, added) : 0,
    proteinLength: protein.length,
    nearSpliceSite: spliceMotif !== null,
    spliceMotif,
    duplicatesSpliceSite: consequence.duplicatesSpliceSite,
    inRepeat:
      isInFrame &&
      Math.min(removed, added) === 0 &&
      isInTandemRepeat(protein, change.codons, change.before + change.after),
    loss: null,
    nullOnlyIn: null,
  };
  if (isNullKind(kind)) effect.loss = predictLoss({ consequence, protein, effect });
  return effect;
}

/** Another transcript of the same gene in which the variant is a null one. */
export function nullTranscript({ consequences }: AnnotatedAllele, { symbol }: Transcript): string | null {
  const found = consequences.find((each) => each.transcript.symbol === symbol && isNullKind(kindOf(each)));
  return found?.transcript.id ?? null;
}
