import { parseEffects } from '../../genomics/rows/effects.js';
import type { UnclassifiedVariant } from '../../genomics/prioritisation/ranker.js';
import type { VariantFilter } from './filter.js';
import { CLINVAR_PATHOGENIC } from './filters/clinvar.js';
import { FREQUENCY } from './filters/frequency.js';
import { matchingRows } from './matching-rows.js';
import { anyOf, type Statement } from './statement.js';

const REPORTED_PATHOGENIC = `coalesce(${CLINVAR_PATHOGENIC} OR sv_rank >= 4, false)`;

const MAY_HARM = anyOf([
  ...['HIGH', 'MODERATE'].map((impact) => `list_contains(effect_impacts, '${impact}')`),
  ...['splice_region_variant', 'splice_donor_5th_base_variant', 'splice_donor_region_variant'].map(
    (term) => `list_contains(effect_terms, '${term}')`,
  ),
  CLINVAR_PATHOGENIC,
  `clinvar_class = 'conflicting'`,
  'spliceai >= 0.2',
  'maxentscan >= 0.5',
  'sv_rank >= 3',
]);

/** Rows that look alike before they are classified. */
export interface VariantGroup extends UnclassifiedVariant {
  rows: number;
  /** The rarest first, and no more than were asked for. */
  rowIds: number[];
}

/** The matching rows that may harm a gene. A filter that names consequences, impacts or classes is taken at its word. */
export async function readVariantGroups(
  statement: Statement,
  filter: VariantFilter,
  most: number,
): Promise<VariantGroup[]> {
  const scope = (filter.consequence ?? filter.impact ?? filter.clinvar) ? 'not_annotated IS NULL' : MAY_HARM;
  const groups = await statement.all<{
    effects: string | null;
    reported: boolean;
    rows: number;
    row_ids: bigint[];
  }>(`
    SELECT effects, ${REPORTED_PATHOGENIC} AS reported, count(*) AS rows,
      list(row_id ORDER BY coalesce(${FREQUENCY}, 0), row_id)[:${most}] AS row_ids
    ${await matchingRows(statement, filter)} AND ${scope} GROUP BY effects, reported ORDER BY min(row_id)`);
  return groups.map(({ effects, reported, rows, row_ids }) => ({
    effects: parseEffects(effects),
    reportedPathogenic: reported,
    rows,
    rowIds: row_ids.map(Number),
  }));
}
