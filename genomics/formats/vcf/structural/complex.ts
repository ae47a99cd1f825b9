import type { VcfRecord } from '../record.js';
import type { Genome } from '../../../reference/genome.js';
import { partOfCall, type StructuralCall } from './call.js';

const MAX_PARTS = 20;
const INTERVAL = /^(DEL|DUP|INV)_(.+):(\d{1,10})-(\d{1,10})$/;

/** The losses, gains and inversions of a complex event, from GATK-SV's `CPX_INTERVALS=DEL_chr1:100-900,…`. */
export function complexParts(record: VcfRecord, call: StructuralCall, genome: Genome): StructuralCall[] {
  return (record.info('CPX_INTERVALS')?.split(',', MAX_PARTS) ?? []).flatMap((text) => {
    const [, type, chrom, before, last] = INTERVAL.exec(text) ?? [];
    const contig = type ? genome.contig(chrom) : null;
    const [start, end] = [Number(before) + 1, Number(last)];
    if (contig === null || start > end || end > contig.length) return [];
    return [partOfCall(call, { contig, start, end }, type as 'DEL' | 'DUP' | 'INV')];
  });
}
