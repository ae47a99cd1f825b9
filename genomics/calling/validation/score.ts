import { Problem } from '../../../common/problem.js';
import { readBed } from '../../formats/bed/reader.js';
import { textFile } from '../../formats/text/lines.js';
import type { Bundle } from '../../reference/bundle.js';
import type { Genome } from '../../reference/genome.js';
import { Regions } from '../../reference/regions.js';
import { isIndel } from '../calls/call.js';
import type { Region } from '../reference/layout.js';
import { type Change, readChanges } from './changes.js';

/** `tp` counts the truth's variants. A share is null where there is nothing to divide by. */
export interface Score {
  tp: number;
  fp: number;
  fn: number;
  precision: number | null;
  recall: number | null;
  f1: number | null;
}

export interface Comparison {
  calls: string;
  /** The column of `calls` to score, where it has several. */
  sample?: string;
  truth: string;
  truthSample?: string;
  /** A BED file of where the truth is complete. */
  regions: string;
  /** Somatic calls match on the allele alone, as do those of a file with no genotypes. */
  matchGenotypes: boolean;
}

interface Variant extends Change {
  isTruth: boolean;
  matched: boolean;
}

const CLUSTER_DISTANCE = 40;
const MAX_CLUSTER_HETEROZYGOTES = 12;

/**
 * Passing calls against a truth set, both split into their simplest changes. A germline call is right where
 * allele and zygosity match, or where it and its neighbours spell the same two haplotypes as the truth's do.
 */
export async function scoreCalls(
  bundle: Bundle,
  comparison: Comparison,
): Promise<{ snv: Score; indel: Score; without_sequence: number }> {
  const { genome } = bundle;
  const regions = await readRegions(comparison.regions, bundle);
  const read = async (path: string, sample: string | undefined, isTruth: boolean): Promise<Variant[]> =>
    (await readChanges(path, sample, bundle, regions)).map((change) =>
      Object.assign(change, { isTruth, matched: false }),
    );
  const calls = await read(comparison.calls, comparison.sample, false);
  const truth = await read(comparison.truth, comparison.truthSample, true);
  if (truth.length === 0)
    throw new Problem(
      'invalid_file',
      `${comparison.truth} has no passing variant inside ${comparison.regions}.`,
    );
  const all = [...calls, ...truth];
  const byGenotype = comparison.matchGenotypes && all.every(({ copies }) => copies !== null);

  for (const cluster of clusters(all)) {
    matchRecords(cluster, byGenotype);
    if (!byGenotype || cluster.every(({ matched }) => matched) || !spellTheSame(genome, cluster)) continue;
    for (const variant of cluster) variant.matched = true;
  }
  const scoreOf = (indels: boolean): Score => {
    const [called, expected] = [calls, truth].map((own) =>
      own.filter((variant) => isIndel(variant) === indels),
    );
    return score(called, expected);
  };
  const withoutSequence = all.filter(({ contig, pos }) => !genome.hasSequence(contig, pos, pos));
  return { snv: scoreOf(false), indel: scoreOf(true), without_sequence: withoutSequence.length };
}

/** A contig that the bundle lacks is refused, since leaving its variants out would flatter the calls. */
async function readRegions(path: string, { genome, id }: Bundle): Promise<Regions> {
  const regions: Region[] = [];
  for await (const { chrom, start, end, line } of readBed(textFile(path))) {
    const contig = genome.contig(chrom);
    if (contig === null) {
      const detail = `${path} has a region on ${chrom.slice(0, 100)}, which bundle ${id} lacks. Install a bundle that has it, or leave it out.`;
      throw new Problem('reference_not_installed', detail, { line });
    }
    regions.push({ contig, start, end });
  }
  return Regions.from(regions);
}

/** A call that is written twice matches once. */
function matchRecords(cluster: Variant[], byGenotype: boolean): void {
  const keyOf = ({ pos, ref, alt, copies }: Variant): string => [pos, ref, alt, byGenotype && copies].join();
  const unmatched = new Map(cluster.filter(({ isTruth }) => !isTruth).map((call) => [keyOf(call), call]));
  for (const expected of cluster.filter(({ isTruth }) => isTruth)) {
    const call = unmatched.get(keyOf(expected));
    if (call) call.matched = expected.matched = true;
  }
}

function clusters(variants: Variant[]): Variant[][] {
  const found: Variant[][] = [];
  let reach = 0;
  for (const variant of variants.toSorted(
    (a, b) => a.contig.index - b.contig.index || a.pos - b.pos || Number(isIndel(a)) - Number(isIndel(b)),
  )) {
    if (found.at(-1)?.[0].contig !== variant.contig || variant.pos > reach) {
      found.push([]);
      reach = 0;
    }
    found.at(-1)!.push(variant);
    reach = Math.max(reach, variant.pos + variant.ref.length - 1 + CLUSTER_DISTANCE);
  }
  return found;
}

function spellTheSame(genome: Genome, cluster: Variant[]): boolean {
  const start = cluster[0].pos;
  const end = cluster.reduce((last, { pos, ref }) => Math.max(last, pos + ref.length), start);
  if (!genome.hasSequence(cluster[0].contig, start, end - 1)) return false;
  const bases = genome.bases(cluster[0].contig, start, end);
  const [called, expected] = [false, true].map((isTruth) =>
    haplotypePairs(
      bases,
      start,
      cluster.filter((variant) => variant.isTruth === isTruth),
    ),
  );
  const expectedPairs = new Set(expected);
  return called.some((pair) => expectedPairs.has(pair));
}

/** Every pair of sequences that some phasing of the variants gives. */
function haplotypePairs(bases: string, start: number, variants: Variant[]): string[] {
  const heterozygous = variants.filter(({ copies }) => copies === 1);
  if (heterozygous.length > MAX_CLUSTER_HETEROZYGOTES) return [];
  const pairs: string[] = [];
  for (let phasing = 0; phasing < 2 ** heterozygous.length; phasing++) {
    const pair = [0, 1].map((side) =>
      spell(
        bases,
        start,
        variants.filter(
          (variant) => variant.copies !== 1 || ((phasing >> heterozygous.indexOf(variant)) & 1) === side,
        ),
      ),
    );
    if (!pair.includes(null)) pairs.push(pair.sort().join());
  }
  return pairs;
}

/** Null where two of the variants overlap. */
function spell(bases: string, start: number, variants: Variant[]): string | null {
  let spelt = '';
  let used = 0;
  for (const variant of variants) {
    const anchor = isIndel(variant) && variant.ref[0] === variant.alt[0] ? 1 : 0;
    const from = variant.pos - start + anchor;
    if (from < used) return null;
    spelt += bases.slice(used, from) + variant.alt.slice(anchor);
    used = variant.pos - start + variant.ref.length;
  }
  return spelt + bases.slice(used);
}

function score(calls: Variant[], truth: Variant[]): Score {
  const [rightCalls, tp] = [calls, truth].map((variants) => variants.filter(({ matched }) => matched).length);
  const precision = calls.length === 0 ? null : rightCalls / calls.length;
  const recall = truth.length === 0 ? null : tp / truth.length;
  const f1 = precision && recall ? (2 * precision * recall) / (precision + recall) : 0;
  return {
    tp,
    fp: calls.length - rightCalls,
    fn: truth.length - tp,
    precision,
    recall,
    f1: calls.length + truth.length === 0 ? null : f1,
  };
}
