import type { Warning } from '../../common/warning.js';
import { GenomicChange } from '../consequence/change.js';
import { threeLetterNames } from '../consequence/genetic-code.js';
import { ConsequencePredictor } from '../consequence/predictor.js';
import type { Transcript } from '../consequence/transcript.js';
import type { Genome } from '../reference/genome.js';
import { attempt } from './candidates.js';
import { parseProteinChange } from './hgvs/parse-protein.js';
import type { Allele } from '../reference/allele.js';

/**
 * A protein change written after a name is a second witness, which shows a slip that the stated base does not.
 * Only substitutions are compared, since tools have named the others in many ways.
 */
export function checkStatedProtein(
  genome: Genome,
  transcript: Transcript,
  allele: Allele,
  written: string | null,
): Warning[] {
  if (written === null || allele.ref.length + allele.alt.length > 2) return [];
  const [stated] = attempt(() => parseProteinChange(written));
  if (stated?.kind !== 'protein' || stated.edit.kind !== 'replace' || stated.edit.residues.length !== 1)
    return [];
  const { proteinPosition, refResidues, altResidues } = new ConsequencePredictor(genome).predict(
    transcript,
    new GenomicChange(genome, allele, true),
  );
  if (!proteinPosition || !refResidues || !altResidues) return [];
  const spell = (before: string, number: number | null, after: string) =>
    `p.${threeLetterNames(before)}${number}${before === after ? '=' : threeLetterNames(after)}`;
  const named = spell(stated.start.letter, stated.start.number, stated.edit.residues);
  const predicted = spell(refResidues, proteinPosition[0], altResidues);
  if (named === predicted) return [];
  const message = `The name says ${named}, but its DNA change gives ${predicted} on ${transcript.id}. The DNA change was used: check it, and the transcript.`;
  return [{ code: 'protein_change_differs', message }];
}
