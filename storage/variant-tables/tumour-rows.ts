import { type Effect, parseEffects } from '../../genomics/rows/effects.js';
import type { StoredRow } from '../../genomics/rows/row.js';
import { CARRIER_ZYGOSITIES } from '../../genomics/rows/zygosity.js';
import type { VariantFilter } from './filter.js';
import { hasZygosity } from './filters/calls.js';
import { matchingRows } from './matching-rows.js';
import { readRows } from './page.js';
import { allOf, anyOf, type Statement } from './statement.js';

/** A few reads in a normal without genotypes are noise, or tumour cells in the blood. */
export const GERMLINE_FRACTION = 0.2;

const PASSES = `coalesce(filter, 'PASS') = 'PASS'`;
const PROTEIN_CHANGES = [
  'missense_variant',
  'stop_gained',
  'stop_lost',
  'start_lost',
  'frameshift_variant',
  'inframe_insertion',
  'inframe_deletion',
  'protein_altering_variant',
];

/** The rows that pass `filter`, whose `sample` is the tumour, and that the normal lacks. */
export interface SomaticScope {
  filter: VariantFilter;
  normal: string | null;
}

/** Rows that do the same to the same genes. */
export interface EffectGroup {
  effects: Effect[];
  structural: boolean;
  passes: boolean;
  rowIds: number[];
}

async function somaticRows(statement: Statement, { filter, normal }: SomaticScope): Promise<string> {
  const rows = `${await matchingRows(statement, filter)} AND not_annotated IS NULL`;
  if (normal === null) return rows;
  const place = statement.sampleNumber(normal);
  const genotyped = hasZygosity(
    place,
    CARRIER_ZYGOSITIES.filter((zygosity) => zygosity !== 'not_genotyped'),
  );
  const byReads = `coalesce(${statement.call('allele_fraction', place)}, 0) >= ${GERMLINE_FRACTION}`;
  return `${rows} AND NOT ${anyOf([genotyped, allOf([hasZygosity(place, ['not_genotyped']), byReads])])}`;
}

export async function readEffectGroups(
  statement: Statement,
  scope: SomaticScope,
  most: number,
): Promise<EffectGroup[]> {
  const groups = await statement.all<{
    effects: string | null;
    structural: boolean;
    passes: boolean;
    row_ids: bigint[];
  }>(`
    SELECT effects, sv IS NOT NULL AS structural, ${PASSES} AS passes, list(row_id ORDER BY row_id)[:${most}] AS row_ids
    ${await somaticRows(statement, scope)} GROUP BY ALL ORDER BY min(row_id)`);
  return groups.map(({ effects, row_ids, ...kind }) => ({
    ...kind,
    effects: parseEffects(effects),
    rowIds: row_ids.map(Number),
  }));
}

/** How many calls that pass the caller's filters change a protein. A call that states no allele fraction is counted. */
export async function countProteinChanges(
  statement: Statement,
  scope: SomaticScope,
  minFraction: number,
): Promise<number> {
  const fraction = statement.call('allele_fraction', statement.sampleNumber(scope.filter.sample!));
  const [{ changes }] = await statement.all<{ changes: number }>(`
    SELECT count(*) AS changes ${await somaticRows(statement, scope)} AND ${PASSES} AND sv IS NULL
      AND list_has_any(effect_terms, ${statement.texts(PROTEIN_CHANGES)})
      AND coalesce(${fraction}, 1) >= ${statement.number(minFraction)} AND coalesce(origin, '') <> 'likely_germline'`);
  return changes;
}

async function readWhere(statement: Statement, condition: string): Promise<StoredRow[]> {
  const found = await statement.all<{ row_id: number }>(
    `SELECT row_id FROM ${statement.source} WHERE ${condition} ORDER BY row_id`,
  );
  return readRows(
    statement,
    found.map(({ row_id }) => row_id),
  );
}

/** The rows between two positions that share a codon with another call. */
export function readCodonSharers(
  statement: Statement,
  contig: string,
  from: number,
  to: number,
): Promise<StoredRow[]> {
  const place = `contig = ${statement.text(contig)} AND pos BETWEEN ${statement.integer(from)} AND ${statement.integer(to)}`;
  return readWhere(statement, `joint_effects IS NOT NULL AND ${place}`);
}

export function readStructuralRows(statement: Statement, gene: string): Promise<StoredRow[]> {
  return readWhere(statement, `sv IS NOT NULL AND contains(effects, ${statement.text(`;${gene}|`)})`);
}
