import type { ReactNode } from 'react';
import type { FieldList } from '../../api/variants/fields-route.js';
import type { Variant } from '../../client/variants.js';
import { Unknown } from '../ui/badges.js';
import { count, frequency, plural, UNKNOWN } from '../ui/format.js';
import { ConsequenceCell, GenotypeCell, isCarrier } from './cells.js';

export const MOST_SAMPLE_COLUMNS = 6;

export interface Column<Row = { variant: Variant }> {
  heading: string;
  cell: (row: Row) => ReactNode;
  /** The order that a first click gives. */
  sort?: string;
  /** Gives way to an open variant. */
  secondary?: boolean;
}

export const CONSEQUENCE_COLUMN: Column = {
  heading: 'Consequence',
  sort: '-impact',
  cell: ({ variant }) => <ConsequenceCell variant={variant} />,
};

type Field = FieldList['fields'][number];

export function scoreFields({ fields }: FieldList): Field[] {
  return fields.filter(({ path, sort }) => path?.[0] === 'pathogenicity' && sort !== null);
}

function textOf(value: unknown): string {
  if (typeof value === 'number')
    return Math.abs(value) < 1 ? frequency(value) : count(value < 100 ? value : Math.round(value));
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return value.map(textOf).join(', ');
  if (typeof value !== 'object' || value === null) return String(value ?? UNKNOWN);
  return Object.entries(value)
    .map(([name, member]) => `${name}: ${textOf(member)}`)
    .join('; ');
}

export function fieldColumn({ label, path, sort }: Field): Column {
  const cell: Column['cell'] = ({ variant }) => {
    const value = path!.reduce<unknown>(
      (parent, name) => (parent as Record<string, unknown> | null)?.[name],
      variant,
    );
    if (value == null) return <Unknown>n/a</Unknown>;
    return (
      <span className="clipped" title={textOf(value)}>
        {textOf(value)}
      </span>
    );
  };
  return { heading: label, sort: sort ? `-${sort}` : undefined, cell, secondary: true };
}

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
