import type { Region } from '../reference/layout.js';
import { splitByZone } from '../zones.js';
import {
  genotypeText,
  isSameChange,
  ploidyAt,
  type StructuralCall,
  structuralSite,
  type StructuralTask,
} from './call.js';
import { type BinDepths, depthRatios } from './depth-ratios.js';
import { type CopySegment, findSegments, judgeCopies, type WeighedBin, weighBins } from './segments.js';

/** The depths that copy numbers are called from. */
export interface PanelOfNormals {
  bins: Region[];
  normals: BinDepths[];
  /** One for each of the task's samples. */
  subjects: BinDepths[];
}

export interface CopyNumberResult {
  calls: StructuralCall[];
  /** For each sample, how many bins could be judged. */
  examinedBins: number[];
}

export const MIN_NORMALS = 3;
/** A sample's noise is learnt from its own bins, and most of them must be normal. */
export const MIN_BINS = 20;

const PASS_QUALITY = 10;

/** Calls losses and gains of targets from depth. Y is left out, and so is X unless every sample's sex is known. */
export async function callCopyNumbers(
  task: StructuralTask,
  panel: PanelOfNormals,
): Promise<CopyNumberResult> {
  const sexed = panel.normals.filter(({ sex }) => sex !== null);
  const comparesX = sexed.length >= MIN_NORMALS && panel.subjects.every(({ sex }) => sex !== null);
  const zones = panel.bins.map((bin) => splitByZone(task.bundle.assembly, bin)[0].zone);
  const isCompared = (_bin: unknown, at: number): boolean =>
    zones[at] === 'autosomal' || (comparesX && zones[at] === 'x');
  const compared = ({ sex, depths }: BinDepths): BinDepths => ({ sex, depths: depths.filter(isCompared) });
  const bins = panel.bins.filter(isCompared);
  const normals = comparesX && zones.includes('x') ? sexed : panel.normals;
  if (bins.length < MIN_BINS) return { calls: [], examinedBins: panel.subjects.map(() => 0) };

  const ratios = await depthRatios(task, bins, normals.map(compared), panel.subjects.map(compared));
  const weighed = ratios.map(weighBins).map((own) => (own.length < MIN_BINS ? [] : own));
  const found = weighed
    .flatMap((own, column) =>
      findSegments(own).flatMap((segment) => genotype(task, segment, column, weighed) ?? []),
    )
    .sort((a, b) => b.quality - a.quality);
  // Relatives' segments for one variant can differ by a bin, so the surest stands for all that it genotypes.
  const calls: StructuralCall[] = [];
  for (const call of found) if (!calls.some((other) => isSameChange(other, call, 0.5))) calls.push(call);
  return { calls, examinedBins: weighed.map((own) => own.length) };
}

/** One sample's segment as a call, with every sample's copy number over the same bins. */
function genotype(
  { bundle, samples }: StructuralTask,
  { bins, previous, next }: CopySegment,
  column: number,
  weighed: WeighedBin[][],
): StructuralCall | null {
  const change = { contig: bins[0].contig, start: bins[0].start, end: bins.at(-1)!.end };
  const verdicts = weighed.map((own) => {
    const inside = own.filter(
      ({ contig, start }) => contig === change.contig && change.start <= start && start <= change.end,
    );
    return inside.length > 0 ? judgeCopies(inside) : null;
  });
  const { change: direction, quality } = verdicts[column]!;
  if (direction === 0) return null;
  const site = structuralSite(bundle, direction < 0 ? 'DEL' : 'DUP', change);
  // The breakpoints lie somewhere between the changed targets and their unchanged neighbours.
  const info: StructuralCall['info'] = {
    ...site.info,
    IMPRECISE: true,
    CIPOS: `${previous ? previous.end - site.pos : 1 - site.pos},0`,
    CIEND: `0,${(next ? next.start - 1 : change.contig.length) - site.end}`,
    SV_CALLER: 'cnvkit',
  };
  return {
    ...site,
    info,
    quality,
    filters: quality < PASS_QUALITY ? ['weak_support'] : [],
    samples: verdicts.map((verdict, at) => ({
      GT: genotypeText(
        verdict && Math.max(0, verdict.change * Math.sign(direction)),
        ploidyAt(bundle, change, samples[at].sex),
      ),
      GQ: verdict && Math.round(Math.min(99, verdict.quality)),
      CN: verdict && verdict.copyNumber,
    })),
  };
}
