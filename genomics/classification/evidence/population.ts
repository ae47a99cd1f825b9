import type { Assembly } from '../../../common/assembly.js';
import type { AnnotatedAllele } from '../../annotation/allele-annotation.js';
import type { Genome } from '../../reference/genome.js';
import type { Allele } from '../../reference/allele.js';
import type { Population } from './types.js';

/** ClinGen's exceptions to BA1 (Ghosh et al. 2018), which are part of the rule itself. */
const BA1_EXCEPTIONS: ({ chrom: string; ref: string; alt: string } & Record<Assembly, number>)[] = [
  { chrom: '3', GRCh37: 128598490, GRCh38: 128879647, ref: 'C', alt: 'CTAAG' }, // ACAD9 c.-44_-41dup
  { chrom: '12', GRCh37: 121175678, GRCh38: 120737875, ref: 'C', alt: 'T' }, // ACADS c.511C>T
  { chrom: '3', GRCh37: 15686693, GRCh38: 15645186, ref: 'G', alt: 'C' }, // BTD c.1330G>C
  { chrom: '13', GRCh37: 20763612, GRCh38: 20189473, ref: 'C', alt: 'T' }, // GJB2 c.109G>A
  { chrom: '6', GRCh37: 26091179, GRCh38: 26090951, ref: 'C', alt: 'G' }, // HFE c.187C>G
  { chrom: '6', GRCh37: 26093141, GRCh38: 26092913, ref: 'G', alt: 'A' }, // HFE c.845G>A
  { chrom: '16', GRCh37: 3299586, GRCh38: 3249586, ref: 'G', alt: 'A' }, // MEFV c.1105C>T
  { chrom: '16', GRCh37: 3299468, GRCh38: 3249468, ref: 'C', alt: 'T' }, // MEFV c.1223G>A
  { chrom: '13', GRCh37: 73409497, GRCh38: 72835359, ref: 'G', alt: 'A' }, // PIBF1 c.1214G>A
];

/** ClinGen asks for this many alleles behind a frequency. */
export const MIN_ALLELE_NUMBER = 2000;
const ONE_SIDED_95_PERCENT = 1.645;

export function isClinGenException(
  genome: Genome,
  assembly: Assembly,
  { contig, pos, ref, alt }: Allele,
): boolean {
  return BA1_EXCEPTIONS.some(
    (listed) =>
      listed[assembly] === pos &&
      listed.ref === ref &&
      listed.alt === alt &&
      genome.contig(listed.chrom) === contig,
  );
}

/** The lower 95% bound of a Poisson count (Wilson and Hilferty), for releases that state no filtering frequency. */
function filteringFrequency(frequency: number, alleleNumber: number | null): number {
  if (!alleleNumber) return frequency;
  const count = Math.round(frequency * alleleNumber);
  if (count < 2) return 0;
  return frequency * (1 - 1 / (9 * count) - ONE_SIDED_95_PERCENT / (3 * Math.sqrt(count))) ** 3;
}

export function populationOf({ gnomad, gnomadStatus }: AnnotatedAllele): Population {
  if (!gnomad) return { status: gnomadStatus === 'found' ? 'not_covered' : gnomadStatus };
  if (gnomad.ac === 0 && (gnomad.an ?? 0) >= MIN_ALLELE_NUMBER) return { status: 'absent' };
  if (gnomad.filters.length > 0) {
    return { status: 'unreliable', why: `its record fails quality filters (${gnomad.filters.join(', ')})` };
  }
  // A source that gives frequencies alone has no other way to say that nobody carries the allele.
  if (gnomad.af === 0 && gnomad.an === null) return { status: 'absent' };
  const { highestGroup } = gnomad;
  const group = highestGroup?.af && (highestGroup.an ?? Infinity) >= MIN_ALLELE_NUMBER ? highestGroup : null;
  const { af: highest, an: alleleNumber } = group ?? gnomad;
  if (!highest) return { status: 'unreliable', why: 'its record has too few alleles to give a frequency' };
  return {
    status: 'found',
    highest,
    group: group?.name ?? null,
    alleleNumber,
    filtering: gnomad.faf95 ?? filteringFrequency(highest, alleleNumber),
    homozygotes: gnomad.homozygotes,
    hemizygotes: gnomad.hemizygotes,
  };
}
