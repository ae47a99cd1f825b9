import type { Bundle } from '../../reference/bundle.js';
import { canonicalContigName, PSEUDOAUTOSOMAL_REGIONS } from '../../reference/assemblies.js';
import type { Contig, Span } from '../../reference/genome.js';
import { Regions } from '../../reference/regions.js';

export interface Region extends Span {
  contig: Contig;
}

/** One sequence of the aligner's index, and the place in the genome that it stands for. */
export interface Segment extends Region {
  name: string;
}

export interface AlignerLayout {
  /** The known bases that reads may be aligned to. */
  sequence: Regions;
  segments: Segment[];
  /** Whether the segments are stretches cut out of contigs, whose alignments must be moved back. */
  compact: boolean;
}

/** Second copies of a locus would leave its reads with no mapping quality, and so with no calls. */
const ALTERNATE_CONTIG = /_(alt|fix|hap\d+)$|^HLA-|^(CHR_)?HSCHR|_PATCH$/i;

/** Shorter runs of N stay in the index, so that pairs and long reads can span them. */
const LONGEST_KEPT_GAP = 2000;

/** A finished assembly is some 95% known bases. Indexing takes as long for an N as for a base. */
const COMPACT_BELOW_SHARE = 0.8;

export function alignerLayout(bundle: Bundle): AlignerLayout {
  const contigs = bundle.genome.contigs.filter(({ name }) => !ALTERNATE_CONTIG.test(name));
  const known = contigs.flatMap((contig) =>
    alignableSpans(bundle, contig).map((span) => ({ contig, ...span })),
  );
  const compact =
    totalLength(known) < COMPACT_BELOW_SHARE * contigs.reduce((sum, { length }) => sum + length, 0);
  const segments = compact
    ? joinAcrossShortGaps(known).map((region, index) => ({ ...region, name: `segment${index + 1}` }))
    : contigs.map((contig) => ({ contig, start: 1, end: contig.length, name: contig.name }));
  return { sequence: Regions.from(known), segments, compact };
}

function totalLength(spans: readonly Span[]): number {
  return spans.reduce((sum, { start, end }) => sum + end - start + 1, 0);
}

/** The parts of `span` that lie outside the sorted `holes`. */
export function subtractSpans({ start, end }: Span, holes: readonly Span[]): Span[] {
  const parts: Span[] = [];
  for (const hole of holes) {
    parts.push({ start, end: Math.min(end, hole.start - 1) });
    start = Math.max(start, hole.end + 1);
  }
  return [...parts, { start, end }].filter((part) => part.start <= part.end);
}

/** Y's pseudoautosomal regions repeat X's, so they are masked and their reads go to X. */
function alignableSpans({ genome, assembly }: Bundle, contig: Contig): readonly Span[] {
  const spans = genome.sequenceRegions(contig);
  if (canonicalContigName(assembly, contig.name) !== 'Y' || genome.contig('X') === null) return spans;
  return spans.flatMap((span) => subtractSpans(span, PSEUDOAUTOSOMAL_REGIONS[assembly].Y));
}

function joinAcrossShortGaps(regions: Region[]): Region[] {
  const joined: Region[] = [];
  for (const region of regions) {
    const last = joined.at(-1);
    if (last?.contig === region.contig && region.start - last.end <= LONGEST_KEPT_GAP) last.end = region.end;
    else joined.push({ ...region });
  }
  return joined;
}
