import { SOURCE_FIELDS } from '../annotation/source-fields.js';
import { type Cells, type Fields, listFields, type NamedField, type RowOf } from './field.js';
import { CALL_FIELDS, ofSample } from './fields/calls.js';
import { CONSEQUENCE_FIELDS } from './fields/consequence.js';
import { NOT_ANNOTATED_FIELDS } from './fields/not-annotated.js';
import { SITE_FIELDS } from './fields/site.js';
import { STRUCTURAL_FIELDS } from './fields/structural.js';
import type { TableDescription } from './table-description.js';

/** In the order of an export's columns. */
export const ROW_FIELDS = {
  ...SITE_FIELDS,
  ...CONSEQUENCE_FIELDS,
  ...SOURCE_FIELDS,
  ...STRUCTURAL_FIELDS,
  ...NOT_ANNOTATED_FIELDS,
};

export type Genotype = RowOf<typeof CALL_FIELDS>;

/** One alternate allele of one record. What is unknown is null. */
export type VariantRow = RowOf<typeof ROW_FIELDS> & { genotypes: Record<string, Genotype> };

type Declarations = typeof ROW_FIELDS;

/** A row as Parquet holds it. The members of objects and the calls are reached through `variantRow`. */
export type StoredRow = Cells & { row_id: number; zygosity: string | null; not_annotated: string | null } & {
  [
    Name in keyof Declarations as Declarations[Name] extends { kept?: [never] } | { members: unknown }
      ? never
      : Name
  ]: Declarations[Name] extends { kept?: [infer Cell] } ? Cell : never;
};

export const ROW_FIELD_LIST = listFields(ROW_FIELDS);
export const CALL_FIELD_LIST = listFields(CALL_FIELDS);

/** Every column of a variant table. */
export const COLUMNS = [...ROW_FIELD_LIST, ...CALL_FIELD_LIST].filter(({ type }) => type !== undefined);
/** With several samples each of these is a list. `zygosity` is not among them: it has one letter for each sample. */
export const CALL_COLUMNS = COLUMNS.filter(({ source }) => source!.traits.perSample);
export const SITE_COLUMNS = COLUMNS.filter((column) => !CALL_COLUMNS.includes(column));

type Reader = (row: Cells, table: TableDescription, sample: number) => unknown;

export function fieldReader({ read, decode, column, source }: NamedField): Reader {
  if (read) return read;
  if (source!.traits.perSample) return (row, _table, sample) => ofSample(row[column], sample);
  return decode ? (row) => (row[column] === null ? null : decode(row[column]!)) : (row) => row[column];
}

function objectReader(
  fields: Fields,
  parents: string[] = [],
): (...at: Parameters<Reader>) => Record<string, unknown> {
  const readers = Object.entries(fields).flatMap(([name, field]): [string, Reader][] => {
    if (!('members' in field))
      return field.hidden ? [] : [[name, fieldReader(listFields({ [name]: field }, parents)[0])]];
    const readMembers = objectReader(field.members, [...parents, name]);
    const readGroup: Reader = (row, table, sample) => {
      const members = readMembers(row, table, sample);
      return (field.isKnown?.(row) ?? Object.values(members).some((value) => value !== null))
        ? members
        : null;
    };
    return [[name, readGroup]];
  });
  return (row, table, sample) => {
    const values: Record<string, unknown> = {};
    for (const [name, read] of readers) values[name] = read(row, table, sample);
    return values;
  };
}

const readRow = objectReader(ROW_FIELDS);
const readCall = objectReader(CALL_FIELDS);

/** The row as the API gives it, with the genotypes of the samples at these places, counted from 0. */
export function variantRow(row: StoredRow, table: TableDescription, samples: readonly number[]): VariantRow {
  const genotypes = Object.fromEntries(
    samples.map((sample) => [table.samples[sample], readCall(row, table, sample)]),
  );
  return Object.assign(readRow(row, table, 0), { genotypes }) as VariantRow;
}

/** One sample's call, from the cells of that call alone. */
export function callOf(cells: Cells): Genotype {
  return readCall(cells, undefined as never, 0) as Genotype;
}
