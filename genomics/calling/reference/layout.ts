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

/** The Genome Reference Consortium's exclusions: GRCh38's 21p has false copies of CBS, U2AF1, KCNE1 and others. */
const FALSE_DUPLICATIONS_ON_21: readonly Span[] = [
  { start: 5_010_001, end: 5_166_246 },
  { start: 5_966_594, end: 6_161_371 },
  { start: 6_427_259, end: 6_580_181 },
  { start: 6_789_086, end: 6_934_219 },
  { start: 7_743_701, end: 7_865_746 },
];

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

function alignableSpans(bundle: Bundle, contig: Contig): readonly Span[] {
  const masked = secondCopies(bundle, canonicalContigName(bundle.assembly, contig.name));
  return bundle.genome.sequenceRegions(contig).flatMap((span) => subtractSpans(span, masked));
}

/** These are masked, so that their reads go to the first copy. Y's pseudoautosomal regions repeat X's. */
function secondCopies({ genome, assembly }: Bundle, chromosome: string): readonly Span[] {
  if (chromosome === 'Y' && genome.contig('X') !== null) return PSEUDOAUTOSOMAL_REGIONS[assembly].Y;
  return chromosome === '21' && assembly === 'GRCh38' ? FALSE_DUPLICATIONS_ON_21 : [];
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
