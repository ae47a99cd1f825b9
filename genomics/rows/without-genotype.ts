import type { VcfRecord } from '../formats/vcf/record.js';

/** Whether the larger value is the likelier one. */
const LIKELIHOODS: [key: string, sign: 1 | -1][] = [
  ['GP', 1],
  ['PL', -1],
  ['GL', 1],
];

/**
 * For a sample without GT, whether its other fields say that it has only the reference allele: by genotype
 * likelihoods, by an imputed dosage, or by Strelka's genotype of the normal sample.
 */
export function isCalledReference(record: VcfRecord, sample: number): boolean {
  if (record.header.samples[sample] === 'NORMAL' && record.info('NT') === 'ref') return true;
  for (const [key, sign] of LIKELIHOODS) {
    const [reference, ...others] = record.sampleField(sample, key)?.split(',').map(Number) ?? [];
    if (others.length > 0) return others.every((other) => sign * reference > sign * other);
  }
  const dosages = record.sampleField(sample, 'DS')?.split(',');
  return dosages !== undefined && dosages.reduce((sum, dosage) => sum + Number(dosage), 0) < 0.5;
}
