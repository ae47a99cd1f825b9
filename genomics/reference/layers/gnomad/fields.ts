import type { InfoFields } from '../../alleles/info-fields.js';
import { GROUPS } from './columns.js';

export interface CountFields {
  af: number;
  ac: number;
  an: number;
  homozygotes: number;
}

/** The INFO fields of one data set. A file may hold its own counts, the joint ones, or both. */
export interface DataSetFields {
  overall: CountFields;
  groups: CountFields[];
  highestGroup: CountFields;
  highestGroupName: number;
  faf95: number;
  groupFaf95: number[];
  maleAc: number;
}

/** Release 2 says `oth`, `popmax` and `male`; release 2.0 also writes groups in capitals and `Hom`. */
export function ownFields(info: InfoFields): DataSetFields {
  const suffixes = GROUPS.map((group) => (group === 'remaining' ? ['_remaining', '_oth'] : [`_${group}`]));
  return {
    // The mitochondrial file counts homoplasmic carriers apart from heteroplasmic ones.
    overall: countFields(info, ['', '_hom']),
    groups: suffixes.map((names) =>
      countFields(info, [...names, ...names.map((name) => name.toUpperCase())]),
    ),
    highestGroup: countFields(info, ['_grpmax', '_popmax']),
    highestGroupName: info.field('grpmax', 'popmax'),
    faf95: info.field('fafmax_faf95_max', 'faf95_popmax'),
    groupFaf95: GROUPS.map((group) => info.field(`faf95_${group}`)),
    maleAc: info.field('AC_XY', 'AC_male', 'AC_Male'),
  };
}

/** The joint files have each field three times: for both data sets together, and for each alone. */
export function fieldsOf(info: InfoFields, dataSet: 'joint' | 'exomes' | 'genomes'): DataSetFields {
  return {
    overall: countFields(info, [`_${dataSet}`]),
    groups: GROUPS.map((group) => countFields(info, [`_${dataSet}_${group}`])),
    highestGroup: countFields(info, [`_grpmax_${dataSet}`]),
    highestGroupName: info.field(`grpmax_${dataSet}`),
    faf95: info.field(`fafmax_faf95_max_${dataSet}`),
    groupFaf95: GROUPS.map((group) => info.field(`faf95_${dataSet}_${group}`)),
    maleAc: info.field(`AC_${dataSet}_XY`),
  };
}

function countFields(info: InfoFields, suffixes: string[]): CountFields {
  const field = (...prefixes: string[]): number =>
    info.field(...prefixes.flatMap((prefix) => suffixes.map((suffix) => prefix + suffix)));
  return { af: field('AF'), ac: field('AC'), an: field('AN'), homozygotes: field('nhomalt', 'Hom') };
}
