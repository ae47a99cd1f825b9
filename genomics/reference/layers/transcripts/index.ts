import { Problem } from '../../../../common/problem.js';
import { type Transcript, withoutVersion } from '../../../consequence/transcript.js';
import { readGeneModels } from '../../../formats/gff/gene-models.js';
import type { BuildContext, Layer, Source, SourceReport } from '../../layer.js';
import { genesLayer } from '../genes/index.js';
import { maneLayer } from '../mane/index.js';
import { assembleTranscripts } from './assemble.js';
import { reconcileGenes } from './reconcile.js';
import { TranscriptStore, writeTranscripts } from './store.js';
import type { TranscriptsReader } from './types.js';

export type { TranscriptsReader };

/** Gene models from Ensembl's, GENCODE's, MANE's or RefSeq's GFF3. */
export const transcriptsLayer: Layer<TranscriptsReader> = {
  name: 'transcripts',
  version: 1,

  async build(context) {
    const transcripts: Transcript[] = [];
    const reports: SourceReport[] = [];
    for (const source of context.sources) reports.push(await addSource(context, source, transcripts));
    reconcileGenes(transcripts, context.layer(genesLayer), context.layer(maneLayer));
    writeTranscripts(context.directory, transcripts);
    return reports;
  },

  open: ({ directory, genome, layer }) =>
    new TranscriptStore(directory, genome, layer(genesLayer), layer(maneLayer)),
};

async function addSource(
  { genome, signal }: BuildContext,
  source: Source,
  transcripts: Transcript[],
): Promise<SourceReport> {
  const identity = ({ contig, id }: Transcript): string =>
    `${contig.index} ${/^(?:ENS|[NX][MR]_)/.test(id) ? withoutVersion(id) : id}`;
  const earlier = new Set(transcripts.map(identity));
  const countBefore = transcripts.length;
  const skipped: Record<string, number> = {};
  const skip = (reason: string, count = 1): void => void (skipped[reason] = (skipped[reason] ?? 0) + count);

  const { release, sequences } = await readGeneModels(source);
  const hasAlignments = [...sequences.values()].some(({ alignments }) => alignments.size > 0);
  for (const [name, sequence] of sequences) {
    signal.throwIfAborted();
    sequences.delete(name);
    const contig = genome.contig(name);
    if (contig === null) {
      skip(
        'unknown_contig',
        [...sequence.models.values()].filter(({ exons, cds }) => cds || exons.length).length,
      );
      continue;
    }
    for (const result of assembleTranscripts(genome, contig, sequence, hasAlignments)) {
      if (typeof result === 'string') skip(result);
      else if (earlier.has(identity(result))) skip('in_earlier_source');
      else transcripts.push(result);
    }
  }

  const records = transcripts.length - countBefore;
  if (records === 0 && Object.keys(skipped).length === 0) {
    throw new Problem(
      'invalid_reference_source',
      `${source.name} holds no transcripts. It must be GFF3 with exon or CDS lines that name their Parent.`,
    );
  }
  return { release: /\.(v\d+(?:\.\d+)?|\d{2,3})\./.exec(source.name)?.[1] ?? release, records, skipped };
}
