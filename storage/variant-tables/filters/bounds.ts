import type { z } from 'zod';
import { decimalParameter, textInteger } from '../../../common/parameters.js';
import type { Bound, NamedField } from '../../../genomics/rows/field.js';
import { SITE_COLUMNS } from '../../../genomics/rows/row.js';
import { allOf, type Statement } from '../statement.js';
import { defineFilter, type SharedParameters } from './filter.js';

export const LARGEST_COUNT = 2 ** 31 - 1;

export type FieldBound = Bound & { field: NamedField };

/** The `min_…` and `max_…` filters that these fields declare. */
export function boundsOf(fields: readonly NamedField[]): FieldBound[] {
  return fields.flatMap((field) => (field.filters ?? []).map((bound) => ({ ...bound, field })));
}

export function boundParameters(bounds: readonly FieldBound[]): Record<never, z.ZodType> {
  const entries = bounds.map(({ name, range, field: { type, label, description } }) => {
    const schema =
      type === 'DOUBLE' ? decimalParameter(...(range ?? [])) : textInteger(...(range ?? [0, LARGEST_COUNT]));
    return [
      name,
      schema.optional().meta({ title: `${label} ${name.startsWith('min_') ? '≥' : '≤'}`, description }),
    ];
  });
  return Object.fromEntries(entries);
}

export function withinBounds(
  statement: Statement,
  bounds: readonly FieldBound[],
  given: SharedParameters,
  cellOf: (column: string) => string = (column) => column,
): string {
  return allOf(
    bounds.map(({ name, field }) => {
      const limit = given[name];
      return (
        limit !== undefined &&
        `${cellOf(field.column)} ${name.startsWith('min_') ? '>=' : '<='} ${statement.number(limit)}`
      );
    }),
  );
}

export const SITE_BOUNDS = boundsOf(SITE_COLUMNS);

export const boundsFilter = defineFilter({
  parameters: boundParameters(SITE_BOUNDS),
  needs: Object.fromEntries(SITE_BOUNDS.map(({ name, needs }) => [name, needs])),
  condition: (statement, given) => withinBounds(statement, SITE_BOUNDS, given),
});
