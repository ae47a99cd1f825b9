import type { Assembly } from '../../common/assembly.js';
import type { VcfRecord } from '../formats/vcf/record.js';
import { copyNumberOf, ploidyChromosome } from '../formats/vcf/structural/copy-number.js';
import {
  copyNumberKey,
  isNear,
  type SampleCopies,
  sampleCopies,
} from '../formats/vcf/structural/sample-copies.js';
import { calledInterval } from '../formats/vcf/structural/symbolic.js';
import type { Zygosity } from './zygosity.js';

export interface CopyNumberCall {
  zygosity: Zygosity;
  /** The copy number is normal in one sex and a change in the other, so the sample may or may not be a carrier. */
  dependsOnSex: boolean;
}

type Change = 'loss' | 'gain' | 'either';

/**
 * Says who carries a loss or gain by each sample's copy number. Depth gives the total and not the haplotypes, so
 * Delly and others leave GT empty, and GATK writes one index whatever the ploidy. The reader gives null for a
 * sample whose GT stands, and there is no reader for a record without copy numbers.
 */
export function copyNumberCalls(
  record: VcfRecord,
  altIndex: number,
  assembly: Assembly,
): ((sample: number) => CopyNumberCall | null) | null {
  const shape = copyNumberKey(record.formatKeys) && calledInterval(record, altIndex);
  if (!shape) return null;
  const event = copyNumberOf(record, altIndex, shape, assembly);
  if (event?.dosageChange === null && event.type !== 'LOH') return null;
  const direction = event?.dosageChange;
  const change = direction === 'loss' || direction === 'gain' ? direction : 'either';
  const chromosome = ploidyChromosome(assembly, record.chrom, shape);
  const isSexChromosome = chromosome === 'X' || chromosome === 'Y';

  return (sample) => {
    const stated = sampleCopies(record, sample);
    if (stated === null) return null;
    const { copies, minorCopies, alleles, isHaploid } = stated;
    if (isHaploid && alleles[0] === altIndex + 1) {
      if (change === 'loss' && isNear(copies, 1)) return certain('heterozygous');
      return isSexChromosome || !fits(copies, 2, change) ? null : onAutosome(copies, change);
    }
    if (alleles.length > 0) return null;
    if (event?.type === 'LOH') return certain(minorCopies ? 'reference' : 'not_genotyped');
    return isSexChromosome ? onSexChromosome(stated, chromosome, change) : onAutosome(copies, change);
  };
}

function certain(zygosity: Zygosity): CopyNumberCall {
  return { zygosity, dependsOnSex: false };
}

function fits(copies: number, normal: number, change: Change): boolean {
  return !isNear(copies, normal) && (change === 'either' || copies < normal === (change === 'loss'));
}

function onAutosome(copies: number, change: Change): CopyNumberCall {
  if (!fits(copies, 2, change)) return certain(isNear(copies, 2) ? 'reference' : 'other_allele');
  if (isNear(copies, 0)) return certain('homozygous');
  // Four copies may be two and two, or three and one.
  return certain(isNear(copies, 1) || isNear(copies, 3) ? 'heterozygous' : 'not_genotyped');
}

function onSexChromosome({ copies }: SampleCopies, chromosome: 'X' | 'Y', change: Change): CopyNumberCall {
  const inMale = fits(copies, 1, change);
  // Any Y at all is a male's.
  const inFemale = chromosome === 'X' ? fits(copies, 2, change) : inMale && !isNear(copies, 0);
  if (inMale !== inFemale) return { zygosity: 'not_genotyped', dependsOnSex: true };
  if (!inMale) return certain('reference');
  return chromosome === 'Y' ? certain('haploid') : onAutosome(copies, change);
}
