import type { Warning } from '../../common/warning.js';
import type { VariantFilter } from './filter.js';
import { SITE_BOUNDS } from './filters/bounds.js';
import { CALL_LIMITS, subjectOf } from './filters/calls.js';
import { hasRareReference } from './filters/frequency.js';
import { matchingRows } from './matching-rows.js';
import type { Statement } from './statement.js';

type Check = (statement: Statement) => Promise<Warning[]>;

function withoutData(name: string, reason: string, count?: number): Warning {
  return { code: 'filter_without_data', message: `The ${name} filter ${reason}.`, count };
}

/** Counts the rows that pass the other filters, and lack a value that rows like them should have. */
function missingValues(filter: VariantFilter, names: string[]): Check | null {
  const bounds = SITE_BOUNDS.filter(({ name, expectedOf }) => expectedOf && names.includes(name));
  if (bounds.length === 0) return null;
  const others = { ...filter, ...Object.fromEntries(bounds.map(({ name }) => [name, undefined])) };
  const counts = bounds.map(
    ({ name, field: { column }, expectedOf }) =>
      `count(*) FILTER (${column} IS NULL AND (${expectedOf})) AS ${name}, count(${column}) AS known_${name}`,
  );
  return async (statement) => {
    const [counted] = await statement.all<Record<string, number>>(
      `SELECT count(*) AS total, ${counts} ${await matchingRows(statement, others)}`,
    );
    return bounds.flatMap(({ name, field }) => {
      const count = counted[`known_${name}`] === 0 ? counted.total : counted[name];
      if (count === 0) return [];
      return withoutData(
        name,
        `dropped ${count} ${count === 1 ? 'variant' : 'variants'} for which ${field.label} is unknown`,
        count,
      );
    });
  };
}

/** A caller that writes no DP, GQ or AD leaves that filter nothing to keep. */
function missingCallValues(filter: VariantFilter, name: string): Check {
  const anyValue = {
    sample: subjectOf(filter),
    [name]: name.startsWith('min_') ? 0 : Number.MAX_VALUE,
  } as VariantFilter;
  return async (statement) => {
    const some = await statement.all(`SELECT 1 ${await matchingRows(statement, anyValue)} LIMIT 1`);
    return some.length > 0 ? [] : [withoutData(name, 'has no data to go by: no call has that value')];
  };
}

/** A list holds what a sample carries of the alternate alleles, so it misses two copies of a rare reference allele. */
function rareReferenceOnly(filter: VariantFilter): Check | null {
  const { max_af, zygosity } = filter;
  const sample = subjectOf(filter);
  if (max_af === undefined || sample === undefined || zygosity?.includes('reference')) return null;
  const homozygous: VariantFilter = {
    ...filter,
    sample,
    inheritance: undefined,
    zygosity: ['reference'],
    min_allele_fraction: undefined,
  };
  return async (statement) => {
    const [{ count }] = await statement.all<{ count: number }>(
      `SELECT count(*) AS count ${await matchingRows(statement, homozygous)} AND ${hasRareReference(statement, max_af)}`,
    );
    const message = `${sample} has only the reference allele at ${count} ${count === 1 ? 'site' : 'sites'} where that allele is the rare one. Add zygosity=reference to list such sites.`;
    return count > 0 ? [{ code: 'rare_reference_allele', message, count }] : [];
  };
}

/** The queries that tell what the filter drops without its user's meaning to. `explained` filters have a warning already. */
export function droppedRowChecks(filter: VariantFilter, explained: readonly string[]): Check[] {
  const given = Object.entries(filter).flatMap(([name, value]) =>
    value === undefined || explained.includes(name) ? [] : name,
  );
  return [
    missingValues(filter, given),
    ...CALL_LIMITS.filter((name) => given.includes(name)).map((name) => missingCallValues(filter, name)),
    rareReferenceOnly(filter),
  ].filter((check) => check !== null);
}
