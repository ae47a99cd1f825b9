import type { VcfRecord } from '../formats/vcf/record.js';

/** Reads per allele, the reference first. An entry that the caller does not give is NaN. */
export type ReadCounts = (record: VcfRecord, sample: number) => number[];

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

/** The FORMAT keys that mark each dialect, the most specific first. */
const DIALECTS: [keys: string[], counts: ReadCounts][] = [
  [['FRO', 'FAO'], referenceAndAlternates('FRO', 'FAO')],
  [['RO', 'AO'], referenceAndAlternates('RO', 'AO')],
  [['DR', 'DV'], referenceAndAlternates('DR', 'DV')],
  [['AU', 'CU', 'GU', 'TU'], strelkaBases],
  [['TAR', 'TIR'], strelkaIndels],
  [['PR'], mantaFragments],
];

const varScan = referenceAndAlternates('RD', 'AD');

/** How to count reads for a caller that has no standard `AD`; null where it has one, or has no counts. */
export function callerCounts(formatKeys: readonly string[]): ReadCounts | null {
  // VarScan's AD leaves out the reference, which is in RD.
  if (['RD', 'AD', 'FREQ'].every((key) => formatKeys.includes(key))) return varScan;
  if (formatKeys.includes('AD')) return null;
  return DIALECTS.find(([keys]) => keys.every((key) => formatKeys.includes(key)))?.[1] ?? null;
}
