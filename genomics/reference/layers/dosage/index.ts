import type { Contig, Span } from '../../genome.js';
import { JsonFile } from '../../json-file.js';
import type { BuildContext, Layer, SourceReport } from '../../layer.js';
import { Regions, type RegionsData } from '../../regions.js';
import { transcriptsLayer } from '../transcripts/index.js';
import { type Curation, readClingen } from './clingen.js';
import { download } from './download.js';
import type { DosageLocus, DosageReader, GeneDosage } from './types.js';

interface Stored {
  genes: Record<string, GeneDosage>;
  /** By contig index, sorted by start. */
  loci: Record<number, DosageLocus[]>;
  /** Each source's `covers`. */
  covers: (RegionsData | null)[];
}

const FILE = new JsonFile<Stored>('curations.json');

/** ClinGen's dosage sensitivity curation of genes and regions. */
export const dosageLayer: Layer<DosageReader> = {
  name: 'dosage',
  version: 1,
  download,
  build,
  open({ directory }) {
    const stored = FILE.lazily(directory, (content) => content);
    return {
      gene: (symbol) => (Object.hasOwn(stored().genes, symbol) ? stored().genes[symbol] : null),
      overlapping(contig, start, end) {
        const found: DosageLocus[] = [];
        for (const locus of stored().loci[contig.index] ?? []) {
          if (locus.start > end) break;
          if (locus.end >= start) found.push(locus);
        }
        return found;
      },
      covers: (contig, start, end) =>
        stored().covers.some((spans) => spans === null || new Regions(spans).contains(contig, start, end)),
    };
  },
};

async function build(context: BuildContext): Promise<SourceReport[]> {
  const merged = new Map<string, Curation>();
  const reports: SourceReport[] = [];
  for (const source of context.sources) {
    const { release, curations } = await readClingen(source, context.assembly);
    for (const curation of curations)
      merged.set(curation.id, mergedCuration(merged.get(curation.id), curation));
    reports.push({ release, records: curations.length });
  }

  const stored: Stored = {
    genes: {},
    loci: {},
    covers: context.sources.map(({ covers }) => covers?.toJSON() ?? null),
  };
  for (const { kind, id, name, location, ...scores } of merged.values()) {
    if (kind === 'gene') stored.genes[id] = { symbol: id, ...scores };
    const contig = location && context.genome.contig(location.chrom);
    if (!location || !contig) continue;
    (stored.loci[contig.index] ??= []).push({
      kind,
      id,
      name,
      start: location.start,
      end: location.end,
      ...scores,
    });
    if (kind !== 'gene') continue;
    const modelled = symbolInGeneModels(id, contig, location, context);
    if (modelled !== null && !merged.has(modelled)) stored.genes[modelled] = stored.genes[id];
  }
  for (const loci of Object.values(stored.loci)) loci.sort((a, b) => a.start - b.start);
  await FILE.write(context.directory, stored);
  return reports;
}

/** ClinGen and the gene models may be of different years, and so call one gene by two symbols. */
function symbolInGeneModels(
  symbol: string,
  contig: Contig,
  { start, end }: Span,
  context: BuildContext,
): string | null {
  const transcripts = context.layer(transcriptsLayer)?.byGene(symbol) ?? [];
  return (
    transcripts.find((each) => each.contig === contig && each.start <= end && each.end >= start)?.symbol ??
    null
  );
}

/** Field by field, the earlier source winning. */
function mergedCuration(earlier: Curation | undefined, later: Curation): Curation {
  const known = Object.entries(earlier ?? {}).filter(([, value]) => value !== null);
  return { ...later, ...Object.fromEntries(known) };
}
