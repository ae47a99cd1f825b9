import type { Transcript } from '../../../consequence/transcript.js';
import { readGeneModels } from '../../../formats/gff/gene-models.js';
import type { BuildContext, Layer } from '../../layer.js';
import { Regions } from '../../regions.js';
import { genesLayer } from '../genes/index.js';
import { maneLayer } from '../mane/index.js';
import { download } from './download.js';
import { refseqAlignmentsLayer } from '../refseq-alignments/index.js';
import { addedTranscripts } from './added.js';
import { reconcileGenes } from './reconcile.js';
import { TranscriptSource } from './source.js';
import { TranscriptStore, writeCoverage, writeTranscripts } from './store.js';
import type { TranscriptsReader } from './types.js';

export type { TranscriptsReader };

/** Gene models from Ensembl's, GENCODE's, MANE's or RefSeq's GFF3. */
export const transcriptsLayer: Layer<TranscriptsReader> = {
  name: 'transcripts',
  version: 2,
  oldestVersion: 1,
  download,

  async build(context) {
    const sources: TranscriptSource[] = [];
    for (const source of context.sources)
      sources.push(
        new TranscriptSource(context.genome, context.assembly, source.name, await readGeneModels(source)),
      );
    writeTranscripts(context.directory, transcriptsByContig(context, sources));
    writeCoverage(context.directory, coveredRegions(context, sources));
    return sources.map((source) => source.report());
  },

  open: ({ directory, genome, layer }) =>
    new TranscriptStore(directory, genome, layer(genesLayer), layer(maneLayer)),
};

/** Null where no source states its regions. One that states none covers the contigs of its transcripts. */
function coveredRegions({ sources, genome }: BuildContext, read: TranscriptSource[]): Regions | null {
  if (sources.every(({ covers }) => covers === null)) return null;
  return Regions.from(
    sources.flatMap(({ covers }, index) =>
      covers
        ? genome.contigs.flatMap((contig) => covers.spans(contig).map((span) => ({ ...span, contig })))
        : [...read[index].contigs].map((contig) => ({ contig, start: 1, end: contig.length })),
    ),
  );
}

/** A contig at a time, since a whole genome's transcripts would take gigabytes. */
function* transcriptsByContig(context: BuildContext, sources: TranscriptSource[]): Generator<Transcript[]> {
  const [genes, mane] = [context.layer(genesLayer), context.layer(maneLayer)];
  const refseq = context.layer(refseqAlignmentsLayer);
  for (const contig of context.genome.contigs) {
    context.signal.throwIfAborted();
    let transcripts: Transcript[] = [];
    const aligned = refseq?.on(contig);
    for (const source of sources)
      transcripts = transcripts.concat(source.take(contig, transcripts, aligned?.alignments));
    if (aligned)
      transcripts = transcripts.concat(addedTranscripts(context.genome, contig, aligned, transcripts));
    reconcileGenes(transcripts, genes, mane);
    yield transcripts;
  }
}
