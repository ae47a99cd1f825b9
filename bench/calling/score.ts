import { tmpdir } from 'node:os';
import { isIndel } from '../../genomics/calling/calls/call.js';
import { Workspace } from '../../genomics/calling/process/workspace.js';
import type { CallingReference } from '../../genomics/calling/reference/calling-reference.js';
import type { Genome } from '../../genomics/reference/genome.js';

export interface Score {
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
  f1: number;
}

export interface Comparison {
  calls: string;
  /** The column of `calls` to score. */
  sample: string;
  truth: string;
  /** A BED file of where the truth is complete. */
  regions: string;
  /** Somatic calls match on the allele alone. */
  matchGenotypes: boolean;
}

interface Variant {
  chrom: string;
  pos: number;
  ref: string;
  alt: string;
  copies: number;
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
  reference: CallingReference,
  comparison: Comparison,
): Promise<Record<'snv' | 'indel', Score>> {
  const fasta = await reference.fasta();
  const calls = await readVariants(fasta, comparison.calls, comparison.regions, comparison.sample);
  const truth = await readVariants(fasta, comparison.truth, comparison.regions, null);
  const keyOf = ({ chrom, pos, ref, alt, copies }: Variant): string =>
    [chrom, pos, ref, alt, comparison.matchGenotypes && copies].join();
  const truthByKey = new Map(truth.map((variant) => [keyOf(variant), variant]));
  for (const call of calls) {
    const partner = truthByKey.get(keyOf(call));
    if (partner) call.matched = partner.matched = true;
  }
  for (const cluster of comparison.matchGenotypes ? clusters([...calls, ...truth]) : []) {
    if (cluster.every(({ matched }) => matched) || !spellTheSame(reference.bundle.genome, cluster)) continue;
    for (const variant of cluster) variant.matched = true;
  }
  const scoreOf = (indels: boolean): Score =>
    score(
      ...([calls, truth].map((variants) => variants.filter((variant) => isIndel(variant) === indels)) as [
        Variant[],
        Variant[],
      ]),
    );
  return { snv: scoreOf(false), indel: scoreOf(true) };
}

async function readVariants(
  fasta: string,
  vcf: string,
  regions: string,
  sample: string | null,
): Promise<Variant[]> {
  const text = await new Workspace(tmpdir()).run(
    [
      'bcftools',
      'view',
      '-Ou',
      '--apply-filters',
      'PASS,.',
      ...(sample === null ? [] : ['--samples', sample]),
      vcf,
    ],
    ['bcftools', 'norm', '-Ou', '-f', fasta, '-m', '-any', '-'],
    ['bcftools', 'norm', '-Ou', '-a', '-'],
    ['bcftools', 'norm', '-Ou', '-f', fasta, '-'],
    ['bcftools', 'query', '-T', regions, '-f', '%CHROM %POS %REF %ALT[ %GT]\n', '-'],
  );
  return text.split('\n').flatMap((line) => {
    const [chrom, pos, ref, alt = '*', genotype = '0/1'] = line.split(' ');
    const copies = genotype.split(/[/|]/).filter((allele) => allele === '1').length;
    return alt === '*' || copies === 0
      ? []
      : [{ chrom, pos: Number(pos), ref, alt, copies, isTruth: sample === null, matched: false }];
  });
}

function clusters(variants: Variant[]): Variant[][] {
  const found: Variant[][] = [];
  let reach = 0;
  for (const variant of variants.toSorted(
    (a, b) => a.chrom.localeCompare(b.chrom) || a.pos - b.pos || Number(isIndel(a)) - Number(isIndel(b)),
  )) {
    if (found.at(-1)?.[0].chrom !== variant.chrom || variant.pos > reach) {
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
  const end = Math.max(...cluster.map(({ pos, ref }) => pos + ref.length));
  const bases = genome.bases(genome.contig(cluster[0].chrom)!, start, end);
  const [called, expected] = [false, true].map((isTruth) =>
    haplotypePairs(
      bases,
      start,
      cluster.filter((variant) => variant.isTruth === isTruth),
    ),
  );
  return called.some((pair) => expected.includes(pair));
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
          (variant) => variant.copies > 1 || ((phasing >> heterozygous.indexOf(variant)) & 1) === side,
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
  const [rightCalls, truePositives] = [calls, truth].map(
    (variants) => variants.filter(({ matched }) => matched).length,
  );
  const precision = rightCalls / calls.length;
  const recall = truePositives / truth.length;
  return {
    truePositives,
    falsePositives: calls.length - rightCalls,
    falseNegatives: truth.length - truePositives,
    f1: truePositives === 0 ? 0 : (2 * precision * recall) / (precision + recall),
  };
}
