import type { Contig, Span } from '../../reference/genome.js';
import type { Region } from '../reference/layout.js';

export interface IntervalDepth<Interval extends Region = Region> {
  interval: Interval;
  mean: number;
  /** Its stretches below the wanted depth. */
  gaps: Span[];
}

interface OpenInterval<Interval extends Region> extends IntervalDepth<Interval> {
  /** The last position that had the wanted depth. */
  reached: number;
}

/** Sums depths over intervals that may overlap. Positions come in the genome's order, and one left out has no reads. */
export class IntervalTally<Interval extends Region = Region> {
  private readonly all: OpenInterval<Interval>[];
  private open: OpenInterval<Interval>[] = [];
  private opened = 0;
  private contig: Contig | null = null;
  /** Before this position, no interval opens or closes. */
  private nextChange = 0;

  constructor(
    intervals: Interval[],
    private readonly wantedDepth: number,
  ) {
    this.all = intervals
      .toSorted((a, b) => a.contig.index - b.contig.index || a.start - b.start)
      .map((interval) => ({ interval, mean: 0, gaps: [], reached: interval.start - 1 }));
  }

  add(contig: Contig, pos: number, depth: number): void {
    if (contig !== this.contig || pos >= this.nextChange) this.moveTo(contig, pos);
    for (const each of this.open) {
      each.mean += depth;
      if (depth >= this.wantedDepth) reach(each, pos);
    }
  }

  finish(): IntervalDepth<Interval>[] {
    return this.all.map((each) => {
      const { interval, mean, gaps } = each;
      reach(each, interval.end + 1);
      return { interval, mean: mean / (interval.end - interval.start + 1), gaps };
    });
  }

  private moveTo(contig: Contig, pos: number): void {
    const hasBegun = ({ contig: own, start }: Region): boolean =>
      own === contig ? start <= pos : own.index < contig.index;
    while (this.opened < this.all.length && hasBegun(this.all[this.opened].interval))
      this.open.push(this.all[this.opened++]);
    this.open = this.open.filter(({ interval }) => interval.contig === contig && interval.end >= pos);
    const next = this.all[this.opened]?.interval;
    this.contig = contig;
    this.nextChange = Math.min(
      next?.contig === contig ? next.start : Infinity,
      ...this.open.map(({ interval }) => interval.end + 1),
    );
  }
}

function reach(each: OpenInterval<Region>, pos: number): void {
  if (pos > each.reached + 1) each.gaps.push({ start: each.reached + 1, end: pos - 1 });
  each.reached = pos;
}
