import type { VcfRecord } from '../../formats/vcf/record.js';
import type { Allele } from '../../reference/allele.js';
import type { CallTask } from '../recipes/recipe.js';
import { alleleNumbers, type Call, isIndel, writeCalls } from './call.js';
import { sum } from '../../../common/statistics.js';
import { splitHaplotype } from './haplotype.js';

/** A call passes from `pass`, is kept as `low_quality` from `report`, and is otherwise dropped. */
export interface QualityLimits {
  pass: number;
  report: number;
}

/** One sample at a site with any number of alleles. */
interface SiteGenotype {
  /** Indexes into REF and ALT; null where it was not called. */
  alleles: number[] | null;
  /** For each of the site's alleles. */
  reads: number[] | null;
  quality: number | null;
}

/** Writes each sample's ploidy as freebayes and bcftools read it, and gives the file's name. */
export function writePloidies({ workspace, samples }: CallTask): Promise<string> {
  return workspace.write(
    'ploidy.txt',
    samples.map(({ id, ploidy }) => `${id}\t${ploidy}`),
  );
}

export function writeGermlineCalls(
  task: CallTask,
  calls: Call[],
  { pass, report }: QualityLimits,
): Promise<string> {
  const definitions = [
    `##FILTER=<ID=low_quality,Description="QUAL is below ${pass}">`,
    '##FORMAT=<ID=GQ,Number=1,Type=Integer,Description="Genotype quality, Phred-scaled">',
    '##FORMAT=<ID=PS,Number=1,Type=Integer,Description="Phase set: changes seen on the same reads">',
  ];
  const reported = calls.filter(({ quality }) => quality >= report);
  return writeCalls(
    task,
    definitions,
    reported.map((call) => (call.quality < pass ? { ...call, filters: ['low_quality'] } : call)),
  );
}

/** One call for each simple change that some sample carries at a genotyped site. */
export function germlineCalls(
  record: VcfRecord,
  columns: number[],
  { bundle, samples }: CallTask,
  quality = record.qual ?? 0,
): Call[] {
  const site = { contig: bundle.genome.contig(record.chrom)!, pos: record.pos, ref: record.ref };
  const cigars = record.info('CIGAR')?.split(',') ?? [];
  const haplotypes = [
    [],
    ...record.alts.map((alt, index) => splitHaplotype(bundle.genome, { ...site, alt }, cigars[index])),
  ];
  const genotypes = columns.map((column, at) => siteGenotype(record, column, quality, samples[at].ploidy));
  const carried = genotypes.flatMap(({ alleles }) => alleles?.flatMap((index) => haplotypes[index]) ?? []);
  const changes = carried.filter(
    (change, at) =>
      carried.findIndex((other) => isSame(other, change)) === at && /^[ACGT]+$/.test(change.ref + change.alt),
  );

  return changes.map((change) => {
    const hasChange = haplotypes.map((parts) => parts.some((part) => isSame(part, change)));
    const isReference = haplotypes.map((parts) => !parts.some((part) => competes(part, change)));
    const fieldsOf = (column: number, at: number): Call['samples'][number] => {
      const { alleles: genotype, reads, quality: genotypeQuality } = genotypes[at];
      if (genotype === null) return { GT: samples[at].ploidy === 2 ? './.' : '.' };
      const alleles = genotype.map((index) => Number(hasChange[index]));
      const phased = new Set(alleles).size > 1 && genotype.some((index) => haplotypes[index].length > 1);
      const depths =
        reads && [isReference, hasChange].map((wanted) => sum(reads.filter((_, index) => wanted[index])));
      const written =
        alleles.includes(1) || !mayCarry(depths, genotypeQuality) ? alleles : alleles.map(() => '.');
      return {
        GT: phased ? written.join('|') : written.sort().join('/'),
        AD: depths && depths.join(),
        DP: record.sampleField(column, 'DP') ?? record.sampleField(column, 'MIN_DP'),
        GQ: genotypeQuality,
        ...(phased ? { PS: record.pos } : {}),
      };
    };
    return { ...change, quality, filters: [], info: {}, samples: columns.map(fieldsOf) };
  });
}

/** A doubtful reference call against reads that show the change is unknown: in a parent it would make a false de novo. */
function mayCarry(depths: number[] | null, quality: number | null): boolean {
  if (depths === null || quality === null || quality >= 20) return false;
  return depths[1] >= 2 && depths[1] >= 0.2 * sum(depths);
}

/** The alleles of a genotype, or null where any is missing. */
export function alleleIndexes(genotype: string | null): number[] | null {
  const indexes = genotype?.split(/[/|]/).map(Number);
  return indexes === undefined || indexes.some(Number.isNaN) ? null : indexes;
}

function siteGenotype(record: VcfRecord, column: number, siteQuality: number, ploidy: number): SiteGenotype {
  const alleles = ploidy === 0 ? null : alleleIndexes(record.sampleField(column, 'GT'));
  const quality = record.sampleField(column, 'GQ');
  return {
    // Some callers write one copy as two that are the same.
    alleles: ploidy === 1 && alleles ? [...new Set(alleles)] : alleles,
    reads: alleleNumbers(record, column, 'AD'),
    // No genotype is surer than that the site varies at all.
    quality: quality === null ? null : Math.round(Math.min(Number(quality), siteQuality)),
  };
}

function isSame(first: Allele, second: Allele): boolean {
  return first.pos === second.pos && first.ref === second.ref && first.alt === second.alt;
}

/** Whether reads with `other` cannot show the reference where `change` is. */
function competes(other: Allele, change: Allele): boolean {
  if (other.pos === change.pos) return isIndel(other) === isIndel(change);
  return other.pos < change.pos && change.pos < other.pos + other.ref.length;
}
