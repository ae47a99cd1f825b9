import type { Bundle } from '../reference/bundle.js';
import { Regions, type RegionsData } from '../reference/regions.js';
import { sum } from '../../common/statistics.js';
import { type Coverage, WINDOW_BASES } from './qc/coverage.js';
import type { CallingReference } from './reference/calling-reference.js';
import type { Region } from './reference/layout.js';
import { splitByZone, type Zone } from './zones.js';

/** A part of the genome that one step calls. Shards are in the genome's order and own no base twice. */
export interface Shard {
  zone: Zone;
  /** Calls that start here are this shard's. */
  owned: RegionsData;
  /** Where the caller looks: past each cut, so that it sees the same reads and haplotypes as with no cut. */
  examined: RegionsData;
  /** The job's targets around `owned`. A call must touch one. */
  targets: RegionsData;
}

/** A variant that reaches into a target can start this far before it. */
const TARGET_MARGIN = 100;

/** Far longer than any haplotype that a caller builds, or any repeat that an indel is shifted along. */
const CUT_OVERLAP = 1000;

/** Keeps a workflow's history short. Changes of zone add a few more. */
const MAX_SHARDS = 256;

type Piece = Region & { zone: Zone; alignedBases: number };

/** Cuts the targets into shards of about `shardBases` aligned bases, leaving out what has no reads. */
export function planShards(
  reference: CallingReference,
  targets: Regions,
  coverages: Coverage[],
  shardBases: number,
): Shard[] {
  const { bundle } = reference;
  const territory = callableTerritory(reference, targets);
  const all = windowPieces(bundle, territory, coverages);
  const withReads = all.filter(({ alignedBases }) => alignedBases > 0);
  // With no reads at all, one shard still runs, to give the VCF its header.
  const pieces = withReads.length > 0 ? withReads : all.slice(0, 1);
  const total = sum(pieces.map(({ alignedBases }) => alignedBases));
  const size = total / Math.min(MAX_SHARDS, Math.max(1, Math.ceil(total / shardBases)));

  const groups: Piece[][] = [];
  let filled = 0;
  for (const piece of pieces) {
    if (groups.at(-1)?.[0].zone !== piece.zone || filled >= size) {
      groups.push([]);
      filled = 0;
    }
    groups.at(-1)!.push(piece);
    filled += piece.alignedBases;
  }
  return groups.map((group) => ({
    zone: group[0].zone,
    owned: Regions.from(group).toJSON(),
    examined: around(group, territory).toJSON(),
    targets: around(group, targets).toJSON(),
  }));
}

/** The targets with their margins, where reads can align. */
function callableTerritory({ layout }: CallingReference, targets: Regions): Regions {
  return Regions.from(
    layout.segments.flatMap(({ contig, start, end }) =>
      targets.spans(contig, start, end).map((span) => ({
        contig,
        start: Math.max(start, span.start - TARGET_MARGIN),
        end: Math.min(end, span.end + TARGET_MARGIN),
      })),
    ),
  );
}

/** The territory cut at every window and change of zone. The pieces of a window share its reads. */
function windowPieces({ genome, assembly }: Bundle, territory: Regions, coverages: Coverage[]): Piece[] {
  const pieces: Piece[] = [];
  for (const contig of genome.contigs) {
    for (let window = 0; window * WINDOW_BASES < contig.length; window++) {
      const parts = territory
        .spans(contig, window * WINDOW_BASES + 1, (window + 1) * WINDOW_BASES)
        .flatMap((span) => splitByZone(assembly, { contig, ...span }));
      const alignedBases = sum(coverages.map(({ windows }) => windows[contig.index]?.[window] ?? 0));
      for (const part of parts) pieces.push({ ...part, alignedBases: alignedBases / parts.length });
    }
  }
  return pieces;
}

function around(pieces: Region[], within: Regions): Regions {
  return Regions.from(
    pieces.flatMap(({ contig, start, end }) =>
      within.spans(contig, start - CUT_OVERLAP, end + CUT_OVERLAP).map((span) => ({ contig, ...span })),
    ),
  );
}
