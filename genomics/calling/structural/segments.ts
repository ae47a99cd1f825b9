import { median, sum } from '../../../common/statistics.js';
import type { BinRatio } from './depth-ratios.js';

/** A bin whose depth can be judged, with the noise of the square root of its ratio. */
export interface WeighedBin extends BinRatio {
  deviation: number;
}

/** Neighbouring bins with a loss or a gain. */
export interface CopySegment {
  bins: WeighedBin[];
  /** The places of the bins before and after it, where the contig has any. */
  previous: WeighedBin | undefined;
  next: WeighedBin | undefined;
}

/** Below this, the loss of one copy looks like chance. */
const MIN_EXPECTED_DEPTH = 8;
/** A read also covers this much beyond a bin, so a short bin has more reads than its length suggests. */
const READ_REACH = 100;
/** A standard deviation is this many median absolute deviations. */
const MAD_TO_DEVIATION = 1.4826;
const MIN_DEVIATION = 0.02;

/** What is left of the depth with no copy, from mismapped reads. */
const EMPTY_RATIO = 0.02;
/** The share of bins that are off for no reason, and how much further they stray. */
const OUTLIERS = { share: 0.002, width: 3 };
/** The log10 chances that a change starts at a bin, and that it ends there. */
const START = -3;
const STOP = -0.5;
/** Changes of copy number from the normal one. Higher gains are found as the last. */
const STATES = [0, -2, -1, 1, 2];

/**
 * Gives each bin its noise. The square root of a ratio is as noisy at any copy number. The noise follows the bin's
 * reads, at the level that the whole sample shows, and is more where the normals disagree.
 */
export function weighBins(ratios: BinRatio[]): WeighedBin[] {
  const usable = ratios.filter(({ expectedDepth }) => expectedDepth >= MIN_EXPECTED_DEPTH);
  const shape = ({ start, end, expectedDepth }: BinRatio): number =>
    1 / Math.sqrt(expectedDepth * (end - start + 1 + READ_REACH));
  const level =
    MAD_TO_DEVIATION * median(usable.map((bin) => Math.abs(Math.sqrt(bin.ratio) - 1) / shape(bin)));
  return usable.map((bin) => {
    const [own, panel] = [level * shape(bin), (bin.spread * Math.LN2) / 2];
    return { ...bin, deviation: Math.max(MIN_DEVIATION, own, Math.hypot(own, panel) / Math.SQRT2) };
  });
}

/** The log10 chance of a bin's depth where the copy number is changed by this much. */
function fit({ ratio, ploidy, deviation }: WeighedBin, change: number): number {
  if (ploidy + change < 0) return -Infinity;
  const expected = Math.max(EMPTY_RATIO, 1 + change / ploidy);
  const isOpenEnded = change === STATES.at(-1) ? ratio > expected : ploidy + change === 0 && ratio < expected;
  const distance = isOpenEnded ? 0 : (Math.sqrt(ratio) - Math.sqrt(expected)) / deviation;
  const near = Math.log10(1 - OUTLIERS.share) - distance ** 2 / (2 * Math.LN10);
  const far =
    Math.log10(OUTLIERS.share / OUTLIERS.width) - (distance / OUTLIERS.width) ** 2 / (2 * Math.LN10);
  return Math.max(near, far);
}

/** The likeliest copy number over some bins, and the Phred-scaled odds of it against no change, or the reverse. */
export function judgeCopies(bins: WeighedBin[]): { change: number; copyNumber: number; quality: number } {
  const fits = STATES.map((change) => sum(bins.map((bin) => fit(bin, change))));
  const changed = Math.max(...fits.slice(1));
  const change = changed + START > fits[0] ? STATES[fits.indexOf(changed)] : 0;
  const [{ ploidy }] = bins;
  const measured = Math.round(ploidy * median(bins.map(({ ratio }) => ratio)));
  return {
    change,
    copyNumber: Math.max(ploidy + change, change === STATES.at(-1) ? measured : 0),
    quality: 10 * Math.abs(changed + START - fits[0]),
  };
}

/**
 * Finds the losses and gains with a hidden Markov model. CNVkit's own segmentation is made for tumours: it smooths
 * away a change of one or two exons.
 */
export function findSegments(bins: WeighedBin[]): CopySegment[] {
  const runs = groupNeighbours(bins, (a, b) => a.contig === b.contig && a.ploidy === b.ploidy);
  return runs.flatMap((run) => {
    const path = likeliestPath(run);
    return groupNeighbours([...run.keys()], (a, b) => path[a] === path[b])
      .filter(([first]) => path[first] !== 0)
      .map((places) => ({
        bins: places.map((at) => run[at]),
        previous: run[places[0] - 1],
        next: run[places.at(-1)! + 1],
      }));
  });
}

/** Viterbi's algorithm. It gives each bin's place in `STATES`. */
function likeliestPath(bins: WeighedBin[]): number[] {
  const step = (from: number, to: number): number =>
    from === to ? 0 : (from === 0 ? 0 : STOP) + (to === 0 ? 0 : START);
  let scores = STATES.map((_, state) => step(0, state));
  const origins = bins.map((bin) => {
    const arrivals = STATES.map((_, to) => scores.map((score, from) => score + step(from, to)));
    scores = arrivals.map((options, to) => Math.max(...options) + fit(bin, STATES[to]));
    return arrivals.map((options) => options.indexOf(Math.max(...options)));
  });
  const path: number[] = [];
  for (
    let at = bins.length - 1, state = scores.indexOf(Math.max(...scores));
    at >= 0;
    state = origins[at--][state]
  )
    path.push(state);
  return path.reverse();
}

function groupNeighbours<Item>(items: Item[], together: (a: Item, b: Item) => boolean): Item[][] {
  const groups: Item[][] = [];
  for (const [at, item] of items.entries()) {
    if (at === 0 || !together(items[at - 1], item)) groups.push([]);
    groups.at(-1)!.push(item);
  }
  return groups;
}
