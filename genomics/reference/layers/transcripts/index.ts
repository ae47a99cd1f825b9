import type { Transcript } from '../../../consequence/transcript.js';
import { readGeneModels } from '../../../formats/gff/gene-models.js';
import type { BuildContext, Layer } from '../../layer.js';
import { genesLayer } from '../genes/index.js';
import { maneLayer } from '../mane/index.js';
import { reconcileGenes } from './reconcile.js';
import { TranscriptSource } from './source.js';
import { TranscriptStore, writeTranscripts } from './store.js';
import type { TranscriptsReader } from './types.js';

export type { TranscriptsReader };

/** Gene models from Ensembl's, GENCODE's, MANE's or RefSeq's GFF3. */
export const transcriptsLayer: Layer<TranscriptsReader> = {
  name: 'transcripts',
  version: 1,

  async build(context) {
    const sources: TranscriptSource[] = [];
    for (const source of context.sources)
      sources.push(new TranscriptSource(context.genome, source.name, await readGeneModels(source)));
    writeTranscripts(context.directory, transcriptsByContig(context, sources));
    return sources.map((source) => source.report());
  },

  open: ({ directory, genome, layer }) =>
    new TranscriptStore(directory, genome, layer(genesLayer), layer(maneLayer)),
};

/** A contig at a time, since a whole genome's transcripts would take gigabytes. */
function* transcriptsByContig(context: BuildContext, sources: TranscriptSource[]): Generator<Transcript[]> {
  const [genes, mane] = [context.layer(genesLayer), context.layer(maneLayer)];
  for (const contig of context.genome.contigs) {
    context.signal.throwIfAborted();
    let transcripts: Transcript[] = [];
    for (const source of sources) transcripts = transcripts.concat(source.take(contig, transcripts));
    reconcileGenes(transcripts, genes, mane);
    yield transcripts;
  }
}
