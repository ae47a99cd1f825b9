import type { Dosage } from '../../genomics/classification/amp/structural-drivers.js';
import { LACKING } from '../../genomics/inheritance/patterns.js';
import type { Genotype, VariantRow } from '../../genomics/rows/row.js';
import { CARRIER_ZYGOSITIES } from '../../genomics/rows/zygosity.js';
import { GERMLINE_FRACTION } from '../../storage/variant-tables/tumour-rows.js';
import { type Case, currentJobs, probandOf } from '../case.js';
import { columnIn } from '../case-table.js';

/** The keys of a row's `genotypes`. The tumour's is undefined for a file without samples, or one that does not say which it is. */
export interface TumourSamples {
  tumour: string | undefined;
  normal: string | null;
}

/** `chosen` is a sample to take as the tumour in place of the proband's. */
export function tumourSamples(ofCase: Case, chosen?: string): TumourSamples {
  const links = currentJobs(ofCase).flatMap(({ samples }) => samples);
  const patient = probandOf(ofCase)?.id;
  const own = links.find((link) =>
    chosen === undefined
      ? link.person === patient && link.role !== 'normal'
      : columnIn(ofCase, link) === chosen,
  );
  const normal = links.find(
    ({ person, role }) => role === 'normal' && person === own?.person && own.role !== 'normal',
  );
  return {
    tumour: chosen ?? (own && columnIn(ofCase, own)) ?? undefined,
    normal: normal ? columnIn(ofCase, normal) : null,
  };
}

/** Where the normal sample's call puts a variant. Null where it does not tell. */
export function originByNormal(call: Genotype | null): 'germline' | 'somatic' | null {
  if (call === null) return null;
  const { gt, zygosity, allele_fraction } = call;
  // Somatic callers often write reads and no genotype.
  if (gt === null && allele_fraction !== null)
    return allele_fraction >= GERMLINE_FRACTION ? 'germline' : 'somatic';
  if (CARRIER_ZYGOSITIES.includes(zygosity)) return 'germline';
  return LACKING.includes(zygosity) ? 'somatic' : null;
}

export function dosageOf({ sv }: Pick<VariantRow, 'sv'>, call: Genotype | null): Dosage {
  return {
    copies: call?.cn ?? sv?.copy_number ?? null,
    isHomozygous: call?.zygosity === 'homozygous',
    fraction: call?.allele_fraction ?? null,
  };
}

/** What the tumour is called in the case and in each of its files. */
export function tumourNames(ofCase: Case, tumour: string | undefined): string[] {
  const links = currentJobs(ofCase).flatMap(({ samples }) => samples);
  return links
    .filter((link) => tumour === undefined || columnIn(ofCase, link) === tumour)
    .flatMap((link) => (ofCase.ofJob ? (link.sample ?? []) : (columnIn(ofCase, link) ?? [])));
}
