import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Contig } from '../../genome.js';
import type { BuildContext, Layer, SourceReport } from '../../layer.js';
import { Regions, type RegionsData } from '../../regions.js';
import { type Curation, readClingen } from './clingen.js';
import type { DosageLocus, DosageReader, GeneDosage } from './types.js';

interface Stored {
  genes: Record<string, GeneDosage>;
  /** By contig index, sorted by start. */
  loci: Record<number, DosageLocus[]>;
  /** Each source's `covers`. */
  covers: (RegionsData | null)[];
}

const FILE = 'curations.json';

/** ClinGen's dosage sensitivity curation of genes and regions. */
export const dosageLayer: Layer<DosageReader> = {
  name: 'dosage',
  version: 1,
  build,
  open: ({ directory }) => new StoredDosage(join(directory, FILE)),
};

class StoredDosage implements DosageReader {
  private loaded: Stored | undefined;

  constructor(private readonly path: string) {}

  gene(symbol: string): GeneDosage | null {
    const { genes } = this.stored;
    return Object.hasOwn(genes, symbol) ? genes[symbol] : null;
  }

  overlapping(contig: Contig, start: number, end: number): DosageLocus[] {
    const found: DosageLocus[] = [];
    for (const locus of this.stored.loci[contig.index] ?? []) {
      if (locus.start > end) break;
      if (locus.end >= start) found.push(locus);
    }
    return found;
  }

  covers(contig: Contig, start: number, end: number): boolean {
    return this.stored.covers.some((spans) => spans === null || new Regions(spans).contains(contig, start, end));
  }

  private get stored(): Stored {
    return (this.loaded ??= JSON.parse(readFileSync(this.path, 'utf8')) as Stored);
  }
}

async function build(context: BuildContext): Promise<SourceReport[]> {
  const merged = new Map<string, Curation>();
  const reports: SourceReport[] = [];
  for (const source of context.sources) {
    const { release, curations } = await readClingen(source, context.assembly);
    for (const curation of curations) merged.set(curation.id, mergedCuration(merged.get(curation.id), curation));
    reports.push({ release, records: curations.length });
  }

  const stored: Stored = { genes: {}, loci: {}, covers: context.sources.map(({ covers }) => covers?.toJSON() ?? null) };
  for (const { kind, id, name, location, ...scores } of merged.values()) {
    if (kind === 'gene') stored.genes[id] = { symbol: id, ...scores };
    const contig = location && context.genome.contig(location.chrom);
    if (!location || !contig) continue;
    (stored.loci[contig.index] ??= []).push({ kind, id, name, start: location.start, end: location.end, ...scores });
  }
  for (const loci of Object.values(stored.loci)) loci.sort((a, b) => a.start - b.start);
  await writeFile(join(context.directory, FILE), JSON.stringify(stored));
  return reports;
}

/** Field by field, the earlier source winning. */
function mergedCuration(earlier: Curation | undefined, later: Curation): Curation {
  const known = Object.entries(earlier ?? {}).filter(([, value]) => value !== null);
  return { ...later, ...Object.fromEntries(known) };
}
