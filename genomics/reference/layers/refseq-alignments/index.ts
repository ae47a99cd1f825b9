import { Problem } from '../../../../common/problem.js';
import {
  type AlignmentPart,
  type GeneModel,
  readGeneModels,
  type SequenceModels,
} from '../../../formats/gff/gene-models.js';
import type { Contig } from '../../genome.js';
import { JsonFile } from '../../json-file.js';
import type { BuildContext, Layer, SourceReport } from '../../layer.js';
import { download } from './download.js';

export interface RefseqAlignmentsReader {
  /** The contig's alignments, with the models of the curated transcripts that have gaps in theirs. */
  on(contig: Contig): SequenceModels;
}

interface StoredModels {
  models: [id: string, GeneModel][];
  alignments: [accession: string, AlignmentPart[]][];
}

const CONTIGS = new JsonFile<[contig: string, StoredModels][]>('alignments.json');

function keepNew(from: SequenceModels, kept: SequenceModels): number {
  const added = new Map([...from.alignments].filter(([accession]) => !kept.alignments.has(accession)));
  for (const [accession, parts] of added) kept.alignments.set(accession, parts);
  for (const [id, model] of from.models) {
    const { accession, parent } = model.description ?? {};
    const hasGap = added.get(accession ?? '')?.some(({ gap }) => /[ID]/.test(gap ?? ''));
    if (!hasGap || !/^N[MR]_/.test(accession!)) continue;
    kept.models.set(id, model);
    const gene = from.models.get(parent ?? '');
    if (gene) kept.models.set(parent!, gene);
  }
  return added.size;
}

async function build({ sources, directory, genome }: BuildContext): Promise<SourceReport[]> {
  const kept = new Map<string, SequenceModels>();
  const reports: SourceReport[] = [];
  for (const source of sources) {
    const { release, hasAlignments, sequences } = await readGeneModels(source);
    if (!hasAlignments) {
      throw new Problem(
        'invalid_reference_source',
        `${source.name} has no cDNA_match lines. Give the refseq_alignments layer NCBI's own GFF3.`,
      );
    }
    const report = { release, records: 0, skipped: { unknown_contig: 0 } };
    for (const name of sequences.names()) {
      const [contig, models] = [genome.contig(name), sequences.take(name)!];
      if (contig && !kept.has(contig.name))
        kept.set(contig.name, { models: new Map(), alignments: new Map() });
      if (contig) report.records += keepNew(models, kept.get(contig.name)!);
      else report.skipped.unknown_contig += models.alignments.size;
    }
    reports.push(report);
  }
  await CONTIGS.write(
    directory,
    [...kept].map(([name, { models, alignments }]) => [
      name,
      { models: [...models], alignments: [...alignments] },
    ]),
  );
  return reports;
}

/** How RefSeq's transcripts align to the genome where they differ from it. The transcripts layer is built with it. */
export const refseqAlignmentsLayer: Layer<RefseqAlignmentsReader> = {
  name: 'refseq_alignments',
  version: 1,
  download,
  build,
  open({ directory }) {
    const contigs = CONTIGS.lazily(directory, (entries) => new Map(entries));
    return {
      on({ name }) {
        const stored = contigs().get(name);
        return { models: new Map(stored?.models), alignments: new Map(stored?.alignments) };
      },
    };
  },
};
