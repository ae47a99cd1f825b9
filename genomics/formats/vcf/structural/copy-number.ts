import type { Assembly } from '../../../../common/assembly.js';
import type { VcfRecord } from '../record.js';
import { canonicalContigName, isPseudoautosomal } from '../../../reference/assemblies.js';
import type { Span } from '../../../reference/genome.js';
import type { Shape, StructuralCall } from './call.js';
import { alleleInfo, statedLength } from './fields.js';
import { changeOf, isNear, parseCopies, type SampleCopies, sampleCopies } from './sample-copies.js';

type CopyNumberCall = Pick<StructuralCall, 'type' | 'copyNumber' | 'dosageChange'>;

/** The chromosome that sets a span's normal copy number. Null in a pseudoautosomal region, which has two. */
export function ploidyChromosome(assembly: Assembly, chrom: string, { start, end }: Span): string | null {
  return isPseudoautosomal(assembly, chrom, Math.round((start + end) / 2))
    ? null
    : canonicalContigName(assembly, chrom);
}

/**
 * What the copy numbers make of an allele: its type, its direction and its most extreme copy number. Null for a
 * CNV that changes nothing.
 */
export function copyNumberOf(
  record: VcfRecord,
  altIndex: number,
  shape: Shape,
  assembly: Assembly,
): CopyNumberCall | null {
  const { type } = shape;
  if (!['DEL', 'DUP', 'CNV', 'LOH'].includes(type)) return { type, copyNumber: null, dosageChange: null };
  const samples = statedCopies(record, altIndex);
  const chromosome = samples.length > 0 ? ploidyChromosome(assembly, record.chrom, shape) : null;
  const copies = samples.map((sample) => sample.copies).sort((a, b) => a - b);
  const [lowest, highest] = [copies[0] ?? null, copies.at(-1) ?? null];

  const neutral = copyNeutralCarrier(record, altIndex, type, samples, chromosome);
  if (neutral) return { type: 'LOH', copyNumber: neutral.copies, dosageChange: null };
  if (isOnlyOffered(record, altIndex, type, samples, chromosome)) return null;
  if (type === 'DEL') return { type, copyNumber: lowest, dosageChange: 'loss' };
  if (type === 'DUP') return { type, copyNumber: highest, dosageChange: 'gain' };

  const ofHaplotype = type === 'CNV' ? haplotypeCopies(record, altIndex) : null;
  if (ofHaplotype !== null && (samples.length === 0 || record.alts.length > 1)) {
    if (ofHaplotype < 1) return { type, copyNumber: lowest, dosageChange: 'loss' };
    if (ofHaplotype > 1) return { type, copyNumber: highest, dosageChange: 'gain' };
    if (record.alts.length > 1) return null;
  }
  const changes = new Set(samples.map((sample) => changeOf(sample, chromosome)));
  if (changes.has('loss') && changes.has('gain'))
    return { type: 'CNV', copyNumber: null, dosageChange: 'mixed' };
  if (changes.has('loss')) return { type: 'CNV', copyNumber: lowest, dosageChange: 'loss' };
  if (changes.has('gain')) return { type: 'CNV', copyNumber: highest, dosageChange: 'gain' };
  if (type === 'LOH') return { type, copyNumber: highest, dosageChange: null };
  if (samples.length > 0 && !changes.has('unknown')) return null;
  return { type, copyNumber: highest, dosageChange: 'unknown' };
}

/** GATK writes `<DEL>,<DUP>` on every segment, and says by each sample's fields which of them it has, if any. */
function isOnlyOffered(
  record: VcfRecord,
  altIndex: number,
  type: Shape['type'],
  samples: SampleCopies[],
  chromosome: string | null,
): boolean {
  const isPair = record.alts.includes('<DEL>') && record.alts.includes('<DUP>');
  if (!isPair || samples.length === 0 || samples.length < record.header.samples.length) return false;
  const change = type === 'DEL' ? 'loss' : 'gain';
  return !samples.some((sample) =>
    sample.alleles.length > 0
      ? sample.alleles.includes(altIndex + 1)
      : [change, 'unknown'].includes(changeOf(sample, chromosome)),
  );
}

/** A carrier of the allele, if in all of them one haplotype has taken the other's place. */
function copyNeutralCarrier(
  record: VcfRecord,
  altIndex: number,
  type: Shape['type'],
  samples: SampleCopies[],
  chromosome: string | null,
): SampleCopies | undefined {
  const length = statedLength(record, altIndex);
  const hasOneHaplotype = ({ copies, minorCopies, alleles }: SampleCopies): boolean => {
    // Where a haplotype is lost and the other more than doubled, the gain is the other allele's.
    if (!isNear(copies, 2) && !(type === 'DEL' && copies > 2)) return false;
    const isLossAndGain =
      new Set(alleles).size === 2 &&
      alleles.every((allele) => allele > 0 && statedLength(record, allele - 1) === length);
    // A male's two copies of X or Y are a gain.
    return isLossAndGain || (minorCopies === 0 && chromosome !== 'X' && chromosome !== 'Y');
  };
  const carriers = samples.filter((sample) =>
    sample.alleles.length > 0
      ? sample.alleles.includes(altIndex + 1)
      : changeOf(sample, chromosome) !== 'none' || sample.minorCopies === 0,
  );
  return carriers.every(hasOneHaplotype) ? carriers[0] : undefined;
}

function statedCopies(record: VcfRecord, altIndex: number): SampleCopies[] {
  const found = record.header.samples.flatMap((_, sample) => sampleCopies(record, sample) ?? []);
  if (found.length > 0 || haplotypeCopies(record, altIndex) !== null) return found;
  // FACETS has no samples, and its own names for the total and the minor copy number.
  const copies = parseCopies(alleleInfo(record, 'CN', altIndex) ?? record.info('TCN_EM'));
  const minorCopies = parseCopies(record.info('LCN_EM'));
  return copies === null ? [] : [{ copies, minorCopies, alleles: [], isHaploid: false }];
}

/** Since VCF 4.4, INFO's CN counts the copies on the allele's own haplotype, so that 1 is normal. */
function haplotypeCopies(record: VcfRecord, altIndex: number): number | null {
  const copies = parseCopies(alleleInfo(record, 'CN', altIndex));
  return copies !== null && Number(record.header.version) >= 4.4 ? copies : null;
}
