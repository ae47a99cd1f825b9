import type { z } from 'zod';
import type { Need } from '../../genomics/rows/field.js';
import { boundsFilter } from './filters/bounds.js';
import { callsFilter } from './filters/calls.js';
import { clinvarFilter } from './filters/clinvar.js';
import { effectsFilter } from './filters/effects.js';
import type { Filter, SharedParameters } from './filters/filter.js';
import { frequencyFilter } from './filters/frequency.js';
import { inHouseFilter } from './filters/in-house.js';
import { notesFilter } from './filters/notes.js';
import { recordFilter } from './filters/record.js';
import { regionFilter } from './filters/region.js';
import { allOf, type Statement } from './statement.js';

const FILTERS = [
  regionFilter,
  effectsFilter,
  frequencyFilter,
  inHouseFilter,
  clinvarFilter,
  recordFilter,
  boundsFilter,
  callsFilter,
  notesFilter,
] as const;

type Shapes<List> = List extends readonly [Filter<infer Shape>, ...infer Rest]
  ? Shape & Shapes<Rest>
  : unknown;

export const FILTER_PARAMETERS: Shapes<typeof FILTERS> = Object.assign(
  {},
  ...FILTERS.map(({ parameters }) => parameters),
);

export const FILTER_NEEDS: Record<string, Need | undefined> = Object.assign(
  {},
  ...FILTERS.map(({ needs }) => needs),
);

/** Every given parameter must hold, and a list holds if any of its entries does. Names are the API's. */
export type VariantFilter = z.output<z.ZodObject<typeof FILTER_PARAMETERS>> & SharedParameters;

export function filterCondition(statement: Statement, filter: VariantFilter): string {
  return allOf(FILTERS.map(({ condition }) => condition(statement, filter)));
}
