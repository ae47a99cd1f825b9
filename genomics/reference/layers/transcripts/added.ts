import type { Transcript } from '../../../consequence/transcript.js';
import type { SequenceModels } from '../../../formats/gff/gene-models.js';
import type { Contig, Genome } from '../../genome.js';
import { assembleTranscripts } from './assemble.js';

/**
 * RefSeq's gapped transcripts, where the gene or its sequence is installed. No Ensembl transcript can stand in for one,
 * since its positions are shifted after each gap, and MANE leaves such a gene out.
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
    .filter(
      ({ id, symbol, start, end }) =>
        !ids.has(id) && (symbols.has(symbol) || genome.hasSequence(contig, start, end)),
    );
}
