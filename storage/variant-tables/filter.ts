import type { Impact } from '../../genomics/consequence/terms.js';
import type { Family, InheritanceMode } from '../../genomics/inheritance/patterns.js';
import type { ClinvarClass } from '../../genomics/reference/layers/clinvar/record.js';
import type { Zygosity } from '../../genomics/rows/zygosity.js';

export interface Region {
  chrom: string;
  start: number;
  end: number;
}

/** Every given field must hold, and a list holds if any of its entries does. Names are the API's. */
export interface VariantFilter {
  /** Genes, consequence and impact must all hold on one transcript. */
  genes?: string[];
  consequence?: string[];
  impact?: Impact[];
  region?: Region[];
  id?: string[];
  max_af?: number;
  /** False lets `max_af` drop what ClinVar calls pathogenic. */
  keep_clinvar_pathogenic?: boolean;
  max_homozygotes?: number;
  clinvar?: ClinvarClass[];
  min_clinvar_stars?: number;
  min_alphamissense?: number;
  min_revel?: number;
  min_spliceai?: number;
  max_sift?: number;
  min_qual?: number;
  pass_only?: boolean;
  /** With `sample`, the call filters are about that sample; without, about any one carrier. */
  sample?: string;
  zygosity?: Zygosity[];
  min_depth?: number;
  min_gq?: number;
  min_allele_fraction?: number;
  max_allele_fraction?: number;
  sv_type?: string[];
  min_sv_rank?: number;
  min_sv_length?: number;
  annotated?: boolean;
  inheritance?: { mode: InheritanceMode; family: Family };
}
