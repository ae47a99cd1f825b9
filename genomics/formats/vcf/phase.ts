import { crc32 } from 'node:zlib';
import type { VcfRecord } from './record.js';

const LARGEST_SET = 2 ** 31 - 1;

/** PS, VCF 4.4's list with one set for each haplotype, and GATK's PID. */
export const PHASE_SET_KEYS = ['PS', 'PSL', 'PID'];

/** A sample's phase set as a number. A named set gets the checksum of its name, since sets are only compared. */
export function phaseSetOf(record: VcfRecord, sample: number): number | null {
  for (const key of PHASE_SET_KEYS) {
    const name = record.sampleField(sample, key);
    if (name === null || /^[.,]*$/.test(name)) continue;
    return /^\d+$/.test(name) && Number(name) <= LARGEST_SET ? Number(name) : crc32(name) >>> 1;
  }
  return null;
}

/** GT, or GATK's PGT where only that has the phase of a heterozygous call. */
export function phasedGenotype(record: VcfRecord, sample: number): string | null {
  const genotype = record.sampleField(sample, 'GT');
  const physical = genotype === '0/1' ? record.sampleField(sample, 'PGT') : null;
  return physical === '0|1' || physical === '1|0' ? physical : genotype;
}
