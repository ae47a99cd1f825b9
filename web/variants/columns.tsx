import type { ReactNode } from 'react';
import type { Variant } from '../../client/variants.js';
import type { SortField } from '../../storage/variant-tables/sorting.js';
import { Unknown } from '../ui/badges.js';
import { decimal, plural } from '../ui/format.js';
import { ClinvarCell, ConsequenceCell, GenotypeCell, GnomadCell, isCarrier } from './cells.js';

export const MOST_SAMPLE_COLUMNS = 6;

export interface Column<Row = { variant: Variant }> {
  heading: string;
  cell: (row: Row) => ReactNode;
  /** The order that a first click gives. */
  sort?: SortField | `-${SortField}`;
  /** Gives way to an open variant. */
  secondary?: boolean;
}

export const CONSEQUENCE_COLUMN: Column = {
  heading: 'Consequence',
  sort: '-impact',
  cell: ({ variant }) => <ConsequenceCell variant={variant} />,
};

export const SOURCE_COLUMNS: Column[] = [
  { heading: 'gnomAD', sort: 'af', cell: ({ variant }) => <GnomadCell variant={variant} /> },
  { heading: 'ClinVar', sort: '-clinvar', cell: ({ variant }) => <ClinvarCell variant={variant} /> },
];

function numberColumn(
  heading: string,
  sort: Column['sort'],
  digits: number,
  valueOf: (variant: Variant) => number | null | undefined,
): Column {
  const cell: Column['cell'] = ({ variant }) => {
    const value = valueOf(variant);
    return value == null ? <Unknown>n/a</Unknown> : decimal(value, digits);
  };
  return { heading, sort, cell, secondary: true };
}

export const SCORE_COLUMNS: Column[] = [
  numberColumn(
    'AlphaMissense',
    '-alphamissense',
    2,
    ({ pathogenicity }) => pathogenicity?.alphamissense?.score,
  ),
  numberColumn('REVEL', '-revel', 2, ({ pathogenicity }) => pathogenicity?.revel?.score),
  numberColumn('SpliceAI', '-spliceai', 2, ({ pathogenicity }) => pathogenicity?.spliceai?.score),
];

export const QUALITY_COLUMN = numberColumn('QUAL', '-qual', 0, ({ qual }) => qual);

/**
 * One for each sample whose genotypes the rows have, and one for those that do not fit. Only the first stays beside
 * an open variant. `subject` is the sample that the filter is about, which alone can be sorted by.
 */
export function sampleColumns(first: Variant, patient?: string, subject?: string): Column[] {
  const leading = subject ?? patient;
  const samples = Object.keys(first.genotypes).sort((a, b) => Number(b === leading) - Number(a === leading));
  const columns = samples.slice(0, MOST_SAMPLE_COLUMNS).map((sample, index): Column => ({
    heading: sample,
    sort: sample === subject || samples.length === 1 ? '-allele_fraction' : undefined,
    secondary: index > 0,
    cell: ({ variant }) => <GenotypeCell genotype={variant.genotypes[sample]} />,
  }));
  const others = samples.slice(MOST_SAMPLE_COLUMNS);
  const carriers: Column['cell'] = ({ variant }) =>
    plural(others.filter((sample) => isCarrier(variant.genotypes[sample])).length, 'carrier');
  return others.length === 0
    ? columns
    : [...columns, { heading: `${others.length} more`, secondary: true, cell: carriers }];
}
