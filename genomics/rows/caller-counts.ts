import type { VcfRecord } from '../formats/vcf/record.js';

/** Reads per allele, the reference first. An entry that the caller does not give is NaN. */
export type ReadCounts = (record: VcfRecord, sample: number) => number[];

/** Read pairs reach across an event shorter than this on either allele, so they say nothing for the reference. */
const SHORTEST_SPANNED_EVENT = 1000;
const GRIDSS_KEYS = ['REF', 'REFPAIR', 'VF'];

function numbers(record: VcfRecord, sample: number, key: string): number[] {
  return (record.sampleField(sample, key)?.split(',') ?? ['.']).map((text) => (text ? Number(text) : NaN));
}

function referenceAndAlternates(referenceKey: string, alternatesKey: string): ReadCounts {
  return (record, sample) => [
    numbers(record, sample, referenceKey)[0],
    ...numbers(record, sample, alternatesKey),
  ];
}

/** Strelka counts each base in a field of its own. The first value is that of the stricter tier. */
const strelkaBases: ReadCounts = (record, sample) =>
  [record.ref, ...record.alts].map((base) => numbers(record, sample, `${base.toUpperCase()}U`)[0]);

const strelkaIndels: ReadCounts = (record, sample) =>
  ['TAR', 'TIR'].map((key) => numbers(record, sample, key)[0]);

/** Manta gives spanning pairs and split reads apart. */
const mantaFragments: ReadCounts = (record, sample) => {
  const given = ['PR', 'SR'].map((key) => numbers(record, sample, key)).filter(({ length }) => length === 2);
  return [0, 1].map((allele) =>
    given.length > 0 ? given.reduce((sum, pair) => sum + pair[allele], 0) : NaN,
  );
};

/** Delly too, and a precise call may have only split reads. */
const dellyFragments: ReadCounts = (record, sample) =>
  ['R', 'V'].map(
    (allele) => numbers(record, sample, `D${allele}`)[0] + numbers(record, sample, `R${allele}`)[0],
  );

/** GRIDSS's VF is a count, not the fraction of other callers. A single breakend's count is in BVF. */
const gridssFragments: ReadCounts = (record, sample) => {
  const count = (key: string): number => numbers(record, sample, key)[0];
  const mate = /[[\]](.+):(\d+)[[\]]/.exec(record.alts[0] ?? '');
  const isShort =
    mate?.[1] === record.chrom && Math.abs(Number(mate[2]) - record.pos) < SHORTEST_SPANNED_EVENT;
  return [count('REF') + (isShort ? 0 : count('REFPAIR')), count(mate ? 'VF' : 'BVF')];
};

/** Since VCF 4.5, a sample may count only its local alleles, which LAA lists. It has no reads of the others. */
const localAlleles: ReadCounts = (record, sample) => {
  const [reference, ...counts] = numbers(record, sample, 'LAD');
  const local = numbers(record, sample, 'LAA');
  const countOf = (allele: number): number => (local.includes(allele) ? counts[local.indexOf(allele)] : 0);
  return [reference, ...record.alts.map((_, index) => (Number.isNaN(reference) ? NaN : countOf(index + 1)))];
};

const bothStrands: ReadCounts = (record, sample) => {
  const reverse = numbers(record, sample, 'ADR');
  return numbers(record, sample, 'ADF').map((forward, allele) => forward + reverse[allele]);
};

/** DP4 counts the reference on each strand, and then the alternate allele. */
const fourWays: ReadCounts = (record, sample) => {
  const counts = numbers(record, sample, 'DP4');
  return [counts[0] + counts[1], counts[2] + counts[3]];
};

/** Platypus gives all the reads, and those of each alternate allele. */
const platypus: ReadCounts = (record, sample) => {
  const alternates = numbers(record, sample, 'NV');
  return [alternates.reduce((rest, reads) => rest - reads, numbers(record, sample, 'NR')[0]), ...alternates];
};

/** The FORMAT keys that mark each dialect, the most specific first. */
const DIALECTS: [keys: string[], counts: ReadCounts][] = [
  [['FRO', 'FAO'], referenceAndAlternates('FRO', 'FAO')],
  [['RO', 'AO'], referenceAndAlternates('RO', 'AO')],
  [GRIDSS_KEYS, gridssFragments],
  [['DR', 'DV', 'RR', 'RV'], dellyFragments],
  [['DR', 'DV'], referenceAndAlternates('DR', 'DV')],
  [['DV', 'PL'], referenceAndAlternates('DR', 'DV')],
  [['AU', 'CU', 'GU', 'TU'], strelkaBases],
  [['TAR', 'TIR'], strelkaIndels],
  [['PR'], mantaFragments],
  [['LAA', 'LAD'], localAlleles],
  [['ADF', 'ADR'], bothStrands],
  [['DP4'], fourWays],
  [['NR', 'NV'], platypus],
];

const varScan = referenceAndAlternates('RD', 'AD');

/** How to count reads for a caller that has no standard `AD`; null where it has one, or has no counts. */
export function callerCounts(formatKeys: readonly string[]): ReadCounts | null {
  // VarScan's AD leaves out the reference, which is in RD.
  if (['RD', 'AD', 'FREQ'].every((key) => formatKeys.includes(key))) return varScan;
  if (formatKeys.includes('AD')) return null;
  return DIALECTS.find(([keys]) => keys.every((key) => formatKeys.includes(key)))?.[1] ?? null;
}

export function isGridss(formatKeys: readonly string[]): boolean {
  return GRIDSS_KEYS.every((key) => formatKeys.includes(key));
}

/** GRIDSS and SAGE leave GT empty for every sample, so there it does not mean that the call failed. */
export function leavesGenotypesEmpty(formatKeys: readonly string[]): boolean {
  return isGridss(formatKeys) || formatKeys.includes('RC_CNT');
}
