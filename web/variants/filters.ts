import type { FilterParameters } from '../../api/variants/filter-query.js';
import { type Parameters, usePlace } from '../app/location.js';
import { words } from '../ui/format.js';

export type FilterName = keyof FilterParameters;

export const FILTER_LABELS: Record<FilterName, string> = {
  saved_filter: 'Saved filter',
  gene: 'Genes',
  panel: 'Panel',
  region: 'Region',
  id: 'ID',
  consequence: 'Consequence',
  impact: 'Impact',
  max_af: 'Frequency ≤',
  max_homozygotes: 'Homozygotes ≤',
  keep_clinvar_pathogenic: 'Keep ClinVar pathogenic',
  clinvar: 'ClinVar',
  min_clinvar_stars: 'Stars ≥',
  min_alphamissense: 'AlphaMissense ≥',
  min_revel: 'REVEL ≥',
  min_spliceai: 'SpliceAI ≥',
  max_sift: 'SIFT ≤',
  min_qual: 'QUAL ≥',
  pass_only: 'PASS only',
  sample: 'Sample',
  zygosity: 'Zygosity',
  min_depth: 'Depth ≥',
  min_gq: 'GQ ≥',
  min_allele_fraction: 'Allele fraction ≥',
  max_allele_fraction: 'Allele fraction ≤',
  sv_type: 'SV type',
  min_sv_rank: 'Rank ≥',
  min_sv_length: 'Length ≥',
  annotated: 'Annotated',
  inheritance: 'Inheritance',
  keep_missing_calls: "Allow a relative's missing call",
};

/** The URL holds the filters under the API's own names, so that it refuses a misspelt one. */
export function useFilter(): Parameters {
  const { sort, open, ...filter } = usePlace().query;
  return filter;
}

/** Their values are the API's codes. Those of the others are the user's own text. */
const CODED = ['consequence', 'clinvar', 'zygosity', 'inheritance'];

export function describeParameter(name: string, value: unknown): string {
  const label = FILTER_LABELS[name as FilterName] ?? name;
  const text = CODED.includes(name) ? words(String(value)) : String(value);
  return `${label}${/[≤≥]$/.test(label) ? '' : ':'} ${text.replace(/,(?!\d{3})/g, ', ')}`;
}
