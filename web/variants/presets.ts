import type { FilterParameters } from '../../api/variants/filter-query.js';

type Filter = Partial<Record<keyof FilterParameters, string>>;

const RARE_AND_CODING: Filter = { impact: 'HIGH,MODERATE', max_af: '0.01' };

/** The usual passes through a case. Each is spelt out in the URL once chosen, and can be changed from there. */
export const PRESETS: { name: string; filter: Filter }[] = [
  { name: 'De novo', filter: { ...RARE_AND_CODING, max_af: '0.0001', inheritance: 'de_novo' } },
  { name: 'Recessive: homozygous', filter: { ...RARE_AND_CODING, inheritance: 'homozygous_recessive' } },
  {
    name: 'Recessive: compound heterozygous',
    filter: { ...RARE_AND_CODING, inheritance: 'compound_heterozygous' },
  },
  { name: 'X-linked', filter: { ...RARE_AND_CODING, inheritance: 'x_linked' } },
  { name: 'Rare and protein-changing', filter: RARE_AND_CODING },
  { name: 'ClinVar pathogenic', filter: { clinvar: 'pathogenic,likely_pathogenic' } },
  { name: 'Secondary findings', filter: { ...RARE_AND_CODING, panel: 'acmg_sf' } },
];
