import { THREE_LETTER_NAMES } from '../../../consequence/genetic-code.js';
import type { TranscriptSequence } from '../../../consequence/sequence.js';
import { readingOf, type ScoreSet } from './score-sets.js';
import type { AssayStrength, Readout } from './types.js';

/** By the change's name on the gene's main transcript: `c.80G>C`, or `p.Cys27Ser` where the bases are not given. */
export type Scores = Record<string, [score: number, Readout, AssayStrength | null]>;

export interface ReadScores {
  scores: Scores;
  skipped: Record<string, number>;
}

const SUBSTITUTION = /(?:^|:)(c\.([-*]?\d+(?:[+-]\d+)?)([ACGT])>[ACGT])$/;
const MISSENSE = /(?:^|:)(p\.([A-Z][a-z]{2})(\d+)(?!Ter)[A-Z][a-z]{2})$/;
/** An assay of a fragment or another isoform has its own numbering, under which few reference residues agree. */
const MIN_AGREEING_SHARE = 0.9;

interface Change {
  name: string;
  /** Whether the transcript has the base or residue that the name starts from. Null outside the coding sequence. */
  agrees: boolean | null;
}

function changeOf(row: Record<string, string>, sequence: TranscriptSequence): Change | null {
  const bases = SUBSTITUTION.exec(row.hgvs_nt ?? '') ?? SUBSTITUTION.exec(row.hgvs_splice ?? '');
  if (bases) {
    const [, name, position, ref] = bases;
    return { name, agrees: /^\d+$/.test(position) ? sequence.frame[Number(position) - 1] === ref : null };
  }
  const residues = MISSENSE.exec(row.hgvs_pro ?? '');
  if (!residues) return null;
  const [, name, ref, codon] = residues;
  return { name, agrees: THREE_LETTER_NAMES[sequence.protein[Number(codon) - 1]] === ref };
}

/** Keeps the scored substitutions of a set whose numbering is the transcript's. */
export function readScores(
  rows: Record<string, string>[],
  set: ScoreSet,
  sequence: TranscriptSequence,
): ReadScores {
  const scores: Scores = {};
  const skipped = { not_a_substitution: 0, other_reference: 0, not_scored: 0, not_calibrated: 0 };
  let agreeing = 0;
  for (const row of rows) {
    const change = changeOf(row, sequence);
    const score = parseFloat(row.score);
    const reading = readingOf(set, score, row.class);
    if (change?.agrees) agreeing++;
    if (!change) skipped.not_a_substitution++;
    else if (change.agrees === false) skipped.other_reference++;
    else if (Number.isNaN(score) || row.high_conf === '0') skipped.not_scored++;
    else if (!reading) skipped.not_calibrated++;
    else scores[change.name] ??= [Number(score.toPrecision(4)), reading.readout, reading.strength];
  }
  const isNumberedAlike = agreeing >= MIN_AGREEING_SHARE * (agreeing + skipped.other_reference);
  return isNumberedAlike ? { scores, skipped } : { scores: {}, skipped: { other_numbering: rows.length } };
}
