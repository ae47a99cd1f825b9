import type { Assembly } from '../../../../common/assembly.js';
import type { VcfRecord } from '../record.js';
import { canonicalContigName, isPseudoautosomal } from '../../../reference/assemblies.js';
import type { Contig } from '../../../reference/genome.js';
import type { Shape, StructuralCall } from './call.js';
import { alleleInfo } from './fields.js';

type CopyNumberCall = Pick<StructuralCall, 'copyNumber' | 'dosageChange'>;

/** A fractional copy number this far from the normal one is a mosaic or subclonal change. */
const MOSAIC_COPIES = 0.25;

interface SampleCopies {
  copies: number;
  isHaploid: boolean;
}

/** The direction of a change and its most extreme copy number. Null for a CNV that changes nothing. */
export function copyNumberOf(
  record: VcfRecord,
  altIndex: number,
  { type, start, end }: Shape,
  contig: Contig,
  assembly: Assembly,
): CopyNumberCall | null {
  if (type !== 'DEL' && type !== 'DUP' && type !== 'CNV') return { copyNumber: null, dosageChange: null };
  const samples = statedCopies(record, altIndex);
  const lowest = samples.reduce<number | null>((low, { copies }) => Math.min(low ?? copies, copies), null);
  const highest = samples.reduce<number | null>((high, { copies }) => Math.max(high ?? copies, copies), null);
  if (type === 'DEL') return { copyNumber: lowest, dosageChange: 'loss' };
  if (type === 'DUP') return { copyNumber: highest, dosageChange: 'gain' };

  const isPaired = isPseudoautosomal(assembly, contig.name, Math.round((start + end) / 2));
  const chromosome = isPaired ? null : canonicalContigName(assembly, contig.name);
  const changes = new Set(samples.map((sample) => changeOf(sample, chromosome)));
  if (changes.has('loss') && changes.has('gain')) return { copyNumber: null, dosageChange: 'mixed' };
  if (changes.has('loss')) return { copyNumber: lowest, dosageChange: 'loss' };
  if (changes.has('gain')) return { copyNumber: highest, dosageChange: 'gain' };
  if (samples.length > 0 && !changes.has('unknown')) return null;
  return { copyNumber: highest, dosageChange: 'unknown' };
}

function statedCopies(record: VcfRecord, altIndex: number): SampleCopies[] {
  const found: SampleCopies[] = [];
  const add = (text: string | null, genotype: string | null): void => {
    const copies = text ? Number(text) : NaN;
    if (copies >= 0 && copies < Infinity) found.push({ copies, isHaploid: /^\d+$/.test(genotype ?? '') });
  };
  const key = record.formatKeys.find((name) => name === 'CN' || name === 'TCN');
  for (let sample = 0; key !== undefined && sample < record.header.samples.length; sample++) {
    add(record.sampleField(sample, key), record.sampleField(sample, 'GT'));
  }
  if (found.length === 0) add(alleleInfo(record, 'CN', altIndex), null);
  return found;
}

function changeOf({ copies, isHaploid }: SampleCopies, chromosome: string | null): string {
  const isNear = (whole: number): boolean => Math.abs(copies - whole) < MOSAIC_COPIES;
  // Two copies of X are normal in a female and a gain in a male.
  if (chromosome === 'X' && !isHaploid && isNear(2)) return 'unknown';
  const normal = chromosome === 'Y' || (chromosome === 'X' && isHaploid) ? 1 : 2;
  if (isNear(normal)) return 'none';
  return copies < normal ? 'loss' : 'gain';
}
