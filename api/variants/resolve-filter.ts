import { commonRows } from '../../cases/allele-index/in-house.js';
import { resolveGenes } from '../../cases/gene-names.js';
import { invalidField } from '../../common/problem.js';
import type { Warning } from '../../common/warning.js';
import type { VariantFilter } from '../../storage/variant-tables/filter.js';
import { notesFilter } from '../../storage/variant-tables/filters/notes.js';
import type { Statement } from '../../storage/variant-tables/statement.js';
import { findPanel, savedFilters } from '../../storage/workbench/saved-store.js';
import { validate } from '../http/validation.js';
import { type FilterParameters, FilterSchema } from './filter-query.js';
import { filterWarnings } from './filter-warnings.js';
import type { Context } from './job-table.js';
import type { TableSource } from './table-source.js';

export interface ResolvedFilter {
  filter: VariantFilter;
  warnings: Warning[];
}

/** Looks up what the parameters only name: a saved filter, panels, former gene symbols and the pedigree. */
export async function resolveFilter(
  context: Context,
  source: TableSource,
  { saved_filter, ...given }: FilterParameters,
  defaults: FilterParameters = {},
): Promise<ResolvedFilter> {
  const parameters = { ...defaults, ...(await savedParameters(context, saved_filter)), ...given };
  const { gene, panel, inheritance, keep_missing_calls, ...plain } = parameters;
  const names = gene || panel ? [...(gene ?? []), ...(await panelGenes(context, panel ?? []))] : undefined;
  const resolved = names && (await resolveGenes(await source.bundle(), names));
  const filter: VariantFilter = { ...plain, genes: resolved?.genes, notes: await notesFor(source, plain) };
  const warnings = [...source.warnings];
  if (inheritance !== undefined) {
    const found = await source.family({
      mode: inheritance,
      patient: plain.sample,
      keepMissingCalls: keep_missing_calls,
    });
    filter.inheritance = { mode: inheritance, family: found.family };
    warnings.push(...found.warnings);
  }
  if (plain.max_in_house_carriers !== undefined) {
    const question = { path: await source.path(), most: plain.max_in_house_carriers };
    const common = await commonRows(context.services, source, question, context.signal);
    filter.commonRows = common.rows;
    warnings.push(...common.warnings);
  }
  warnings.push(...(await filterWarnings(context, source, filter, resolved?.unknown ?? [])));
  return { filter, warnings };
}

async function notesFor(source: TableSource, given: FilterParameters): Promise<VariantFilter['notes']> {
  const name = Object.keys(notesFilter.parameters).find(
    (name) => given[name as keyof FilterParameters] !== undefined,
  );
  if (name === undefined) return undefined;
  if (!source.notes) throw invalidField(name, 'only the variants of a case have tags and notes.');
  return source.notes();
}

async function savedParameters(
  { services, caller }: Context,
  name: string | undefined,
): Promise<FilterParameters> {
  if (name === undefined) return {};
  const saved = await savedFilters(services.database, caller.account.id).find(name);
  if (saved === null)
    throw invalidField('saved_filter', `there is none named "${name}". GET /api/filters lists them.`);
  return validate(FilterSchema, saved.content, 'saved_filter');
}

async function panelGenes({ services, caller }: Context, names: string[]): Promise<string[]> {
  const genes = new Set<string>();
  for (const name of new Set(names)) {
    const panel = await findPanel(services.database, caller.account.id, name);
    if (panel === null)
      throw invalidField('panel', `there is none named "${name}". GET /api/panels lists them.`);
    for (const gene of panel.content) genes.add(gene);
  }
  return [...genes];
}

/** The places, from 0, of the samples whose genotypes the answer shows. */
export function shownSamples(
  statement: Statement,
  { sample, inheritance }: VariantFilter,
  genotypes?: 'all' | 'none',
): number[] {
  if (genotypes === 'none') return [];
  const family = inheritance && [inheritance.family.patient, ...inheritance.family.relatives];
  const names = family?.map((member) => member.sample) ?? (sample === undefined ? undefined : [sample]);
  if (genotypes === 'all' || names === undefined) return [...statement.table.samples.keys()];
  return names.map((name) => statement.sampleNumber(name) - 1);
}
