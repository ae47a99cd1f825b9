import { sum } from '../../../common/statistics.js';
import type { Bundle } from '../../reference/bundle.js';
import type { Contig } from '../../reference/genome.js';
import type { Region } from '../reference/layout.js';
import {
  carries,
  genotypeText,
  isSameChange,
  ploidyAt,
  type StructuralCall,
  type StructuralTask,
} from './call.js';

// A long read that holds both copies of a tandem duplication is aligned with an insertion, anywhere along it. Left as
// an insertion in an intron, the duplication of an exon would look harmless.

/** Shorter insertions of their neighbours are mostly expansions of repeats. */
const SHORTEST_DUPLICATION = 500;
export const KMER = 15;
/** A noisy read still has this share of its source's k-mers. */
const SHARED_KMERS = 0.4;
/** A duplicated chromosome also gives reads like the reference's, so even a carrier has few of the junction. */
const CARRIER_READS = { count: 4, share: 0.1 };

/** The stretch of the reference around `pos` that the bases inserted after it are a copy of, if there is one. */
export function duplicatedRegion(
  { genome }: Bundle,
  contig: Contig,
  pos: number,
  inserted: string,
): Region | null {
  const { length } = inserted;
  if (length < SHORTEST_DUPLICATION) return null;
  const kmersOf = (bases: string): string[] =>
    Array.from({ length: bases.length - KMER + 1 }, (_, at) => bases.slice(at, at + KMER));
  const own = new Set(kmersOf(inserted));
  const from = Math.max(1, pos - length + 1);
  const around = genome.bases(contig, from, Math.min(contig.length, pos + length));
  const hits = kmersOf(around).map((kmer) => Number(own.has(kmer)));
  const width = length - KMER + 1;
  let shared = sum(hits.slice(0, width));
  let best = { shared, start: from };
  for (let at = width; at < hits.length; at++) {
    shared += hits[at] - hits[at - width];
    if (shared > best.shared) best = { shared, start: from + at - width + 1 };
  }
  const end = Math.min(contig.length, best.start + length - 1);
  return best.shared >= SHARED_KMERS * width ? { contig, start: best.start, end } : null;
}

/** Makes one call of the pieces of each duplication, and finds its carriers from the reads of all of them. */
export function joinDuplications(calls: StructuralCall[], task: StructuralTask): StructuralCall[] {
  const isExact = ({ info }: StructuralCall): number => Number(!info.IMPRECISE);
  const groups: StructuralCall[][] = [];
  for (const call of calls.filter(({ type }) => type === 'DUP').sort((a, b) => isExact(b) - isExact(a))) {
    const group = groups.find(([first]) => isSameChange(first, call, 0.9));
    if (group) group.push(call);
    else groups.push([call]);
  }
  return [...calls.filter(({ type }) => type !== 'DUP'), ...groups.map((pieces) => joined(pieces, task))];
}

function joined(pieces: StructuralCall[], { bundle, samples: people }: StructuralTask): StructuralCall {
  const [first] = pieces;
  const region = { contig: first.contig, start: first.pos + 1, end: first.end };
  let isSupported = pieces.some(({ filters }) => filters.length === 0);
  const samples = people.map(({ sex }, at) => {
    const own = pieces.map((piece) => piece.samples[at]);
    const variant = sum(own.map(({ AD }) => Number(String(AD).split(',')[1])));
    const DP = Math.max(variant, ...own.map((call) => Number(call.DP)));
    const hasReads = variant >= Math.max(CARRIER_READS.count, CARRIER_READS.share * DP);
    isSupported ||= hasReads;
    const byReads = hasReads ? { GT: genotypeText(1, ploidyAt(bundle, region, sex)), GQ: null } : own[0];
    return { ...own[0], ...(own.find(carries) ?? byReads), AD: [DP - variant, variant].join(), DP };
  });
  return { ...first, samples, filters: isSupported ? [] : first.filters };
}
