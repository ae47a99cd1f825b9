import { wholeLineChunks } from '../../formats/text/lines.js';
import { digitsOf, findByte, RepeatedText, TAB } from '../../formats/vcf/bytes.js';
import type { Bundle } from '../../reference/bundle.js';
import type { Contig } from '../../reference/genome.js';
import type { Regions } from '../../reference/regions.js';
import type { Workspace } from '../process/workspace.js';
import type { Region } from '../reference/layout.js';
import { sum } from '../../../common/statistics.js';
import { splitByZone, type Zone } from '../zones.js';
import type { IntervalTally } from './interval-depths.js';

/** Below this depth a heterozygous variant is easily missed. */
export const CALLABLE_DEPTH = 10;
export const WINDOW_BASES = 20_000;

const HISTOGRAM_DEPTHS = 10_000;
const MAX_LISTED_GAPS = 10_000;
const NEWLINE = 10;

/** A stretch of the targets below `CALLABLE_DEPTH`. */
export interface Gap {
  chrom: string;
  start: number;
  end: number;
  depthSum: number;
}

export interface ZoneDepth {
  bases: number;
  /** Those with any read. */
  coveredBases: number;
  depthSum: number;
}

/** One sample's depth, without duplicates and reads that map equally well elsewhere. */
export interface Coverage {
  /** How many target bases have each depth. The last entry takes all deeper ones. */
  histogram: number[];
  zones: Record<Zone, ZoneDepth>;
  /** The first of `gapCount`. */
  gaps: Gap[];
  gapCount: number;
  /** Aligned bases, on target or off, by contig index and then by window of `WINDOW_BASES`. */
  windows: Record<number, Record<number, number>>;
}

/** `intervals` are given the depths on the targets too. */
export function measureCoverage(
  workspace: Workspace,
  bam: string,
  bundle: Bundle,
  targets: Regions,
  intervals: IntervalTally[] = [],
): Promise<Coverage> {
  // -J counts a read across its deletions, and -s counts overlapping mates once.
  return workspace.read([['samtools', 'depth', '--min-MQ', '1', '-J', '-s', bam]], async (output) => {
    const tally = new CoverageTally(bundle, targets, intervals);
    const contigName = new RepeatedText();
    let [contig] = bundle.genome.contigs;
    for await (const chunk of wholeLineChunks({ name: 'The depths', stream: () => output })) {
      for (let start = 0; start < chunk.length;) {
        const nameEnd = findByte(chunk, TAB, start, chunk.length);
        const posEnd = findByte(chunk, TAB, nameEnd + 1, chunk.length);
        const end = findByte(chunk, NEWLINE, posEnd + 1, chunk.length);
        const name = contigName.read(chunk, start, nameEnd);
        if (contig.name !== name) contig = bundle.genome.contig(name)!;
        tally.add(contig, digitsOf(chunk, nameEnd + 1, posEnd), digitsOf(chunk, posEnd + 1, end));
        start = end + 1;
      }
    }
    return tally.finish();
  });
}

/** Takes depths in the genome's order, and walks the targets beside them. A position left out has no reads. */
export class CoverageTally {
  private readonly histogram = new Float64Array(HISTOGRAM_DEPTHS + 1);
  private readonly zones = { autosomal: noDepth(), x: noDepth(), y: noDepth(), mitochondrial: noDepth() };
  private readonly gaps: Gap[] = [];
  private readonly windows: Coverage['windows'] = {};
  private readonly targets: (Region & { zone: Zone })[];
  private targetIndex = 0;
  /** The last position of the current target that has been counted. */
  private counted = 0;
  private lastGap: Gap | null = null;
  private gapCount = 0;

  constructor(
    { genome, assembly }: Bundle,
    targets: Regions,
    private readonly intervals: IntervalTally[] = [],
  ) {
    this.targets = genome.contigs.flatMap((contig) =>
      targets.spans(contig).flatMap((span) => splitByZone(assembly, { contig, ...span })),
    );
  }

  add(contig: Contig, pos: number, depth: number): void {
    if (depth === 0) return;
    const windows = (this.windows[contig.index] ??= {});
    const window = Math.floor((pos - 1) / WINDOW_BASES);
    windows[window] = (windows[window] ?? 0) + depth;

    let target = this.targets[this.targetIndex];
    while (target && (target.contig === contig ? target.end < pos : target.contig.index < contig.index)) {
      target = this.finishTarget();
    }
    if (target?.contig !== contig || pos < target.start) return;
    this.countUpTo(pos - 1, 0);
    this.countUpTo(pos, depth);
    for (const tally of this.intervals) tally.add(contig, pos, depth);
  }

  finish(): Coverage {
    while (this.targetIndex < this.targets.length) this.finishTarget();
    const histogram = [...this.histogram.subarray(0, this.histogram.findLastIndex((count) => count > 0) + 1)];
    return { histogram, zones: this.zones, gaps: this.gaps, gapCount: this.gapCount, windows: this.windows };
  }

  private finishTarget(): Region & { zone: Zone } {
    this.countUpTo(this.targets[this.targetIndex].end, 0);
    this.counted = 0;
    return this.targets[++this.targetIndex];
  }

  /** Counts the current target's uncounted bases up to `end`, all at one depth. */
  private countUpTo(end: number, depth: number): void {
    const target = this.targets[this.targetIndex];
    const start = Math.max(target.start, this.counted + 1);
    const bases = end - start + 1;
    if (bases <= 0) return;
    this.counted = end;
    this.histogram[Math.min(depth, HISTOGRAM_DEPTHS)] += bases;
    const zone = this.zones[target.zone];
    zone.bases += bases;
    zone.depthSum += bases * depth;
    if (depth > 0) zone.coveredBases += bases;
    if (depth >= CALLABLE_DEPTH) return;

    if (this.lastGap?.chrom !== target.contig.name || this.lastGap.end + 1 !== start) {
      this.lastGap = { chrom: target.contig.name, start, end, depthSum: 0 };
      if (++this.gapCount <= MAX_LISTED_GAPS) this.gaps.push(this.lastGap);
    }
    this.lastGap.end = end;
    this.lastGap.depthSum += bases * depth;
  }
}

/** The median depth of the target bases that have any read. */
export function usualDepth({ histogram }: Coverage): number {
  let left = sum(histogram.slice(1)) / 2;
  return Math.max(
    0,
    histogram.findIndex((bases, depth) => depth > 0 && (left -= bases) <= 0),
  );
}

function noDepth(): ZoneDepth {
  return { bases: 0, coveredBases: 0, depthSum: 0 };
}
