import type { Transcript } from '../../../consequence/transcript.js';
import type { SequenceModels } from '../../../formats/gff/gene-models.js';
import type { Contig, Genome } from '../../genome.js';
import { assembleTranscripts } from './assemble.js';

/**
 * RefSeq's gapped transcripts of the installed genes. No Ensembl transcript can stand in for one, since its
 * positions are shifted after each gap.
 */
export function addedTranscripts(
  genome: Genome,
  contig: Contig,
  gapped: SequenceModels,
  installed: readonly Transcript[],
): Transcript[] {
  const ids = new Set(installed.map(({ id }) => id));
  const symbols = new Set(installed.map(({ symbol }) => symbol));
  return [...assembleTranscripts(genome, contig, gapped, true)]
    .filter((result) => typeof result !== 'string')
    .filter(({ id, symbol }) => symbols.has(symbol) && !ids.has(id));
}
