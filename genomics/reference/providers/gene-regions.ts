import type { Assembly } from '../../../common/assembly.js';
import { readGeneModels } from '../../formats/gff/gene-models.js';
import type { TextSource } from '../../formats/text/lines.js';
import { knownChromosome } from '../assemblies.js';
import type { Span } from '../genome.js';
import type { NamedSpan } from '../install/plan.js';
import { mergedSpans } from '../regions.js';

export interface GeneRegions {
  /** Whole genes with their flanks. */
  loci: NamedSpan[];
  /** Coding exons with their splice sites: what exome sequencing reaches. */
  coding: NamedSpan[];
  /** The symbols that the gene models lack. */
  unknown: string[];
}

/** As far as up- and downstream consequences reach. */
const LOCUS_FLANK = 5000;
const EXON_FLANK = 20;

/** The regions of some genes, or with null of all. The mitochondrion is small, and always among the loci. */
export async function findGeneRegions(
  geneModels: TextSource,
  assembly: Assembly,
  symbols: readonly string[] | null,
): Promise<GeneRegions> {
  const wanted = symbols && new Set(symbols.map((symbol) => symbol.toUpperCase()));
  const seen = new Set<string>();
  const mitochondrion = { chrom: 'MT', start: 1, end: knownChromosome(assembly, 'MT')!.length };
  const regions = { loci: [mitochondrion], coding: [] as NamedSpan[] };
  const { sequences } = await readGeneModels(geneModels);
  for (const name of sequences.names()) {
    const { models } = sequences.take(name)!;
    const chrom = knownChromosome(assembly, name)?.name;
    if (chrom === undefined) continue;
    const loci: Span[] = [];
    const coding: Span[] = [];
    for (const { description, exons, cds } of models.values()) {
      const symbol = (
        description?.symbol ??
        models.get(description?.parent ?? '')?.description?.symbol ??
        ''
      ).toUpperCase();
      if (description === null || exons.length === 0 || wanted?.has(symbol) === false) continue;
      seen.add(symbol);
      loci.push(widened(description, LOCUS_FLANK));
      if (cds !== null) coding.push(...codingParts(exons, cds).map((part) => widened(part, EXON_FLANK)));
    }
    regions.loci = regions.loci.concat(mergedSpans(loci).map((span) => ({ chrom, ...span })));
    regions.coding = regions.coding.concat(mergedSpans(coding).map((span) => ({ chrom, ...span })));
  }
  return {
    ...regions,
    unknown: [...(wanted ?? [])].filter((symbol) => !seen.has(symbol) && !symbol.startsWith('MT-')),
  };
}

function codingParts(exons: readonly Span[], cds: Span): Span[] {
  return exons
    .map(({ start, end }) => ({ start: Math.max(start, cds.start), end: Math.min(end, cds.end) }))
    .filter(({ start, end }) => start <= end);
}

function widened({ start, end }: Span, flank: number): Span {
  return { start: Math.max(1, start - flank), end: end + flank };
}
