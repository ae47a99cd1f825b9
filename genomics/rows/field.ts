import type { z } from 'zod';
import type { AnnotatedAllele } from '../annotation/allele-annotation.js';
import type { ValueType } from '../formats/parquet/column.js';
import type { Span } from './cell-writer.js';
import type { TableDescription } from './table-description.js';
import type { RowFacts } from './row-facts.js';

export type ColumnType = ValueType | 'VARCHAR[]';

/** A row as Parquet holds it, by column. */
export type Cells = Readonly<Record<string, unknown>>;

export type FlatCell = string | number | null | undefined;

/** A schema is given as a function, so that the annotating threads need not load zod. */
export type Schema<Value> = (zod: typeof z) => z.ZodType<Value>;

/** A filter has data only if the job asked for one of `options` and its bundle has one of `layers`. */
export interface Need {
  options: readonly ('snv_annotation' | 'sv_annotation' | 'enable_pathogenicity_scoring')[];
  layers: readonly string[];
}

/** A filter that keeps the rows whose value is at least, or at most, the one given. */
export interface Bound {
  name: `min_${string}` | `max_${string}`;
  range?: readonly [least: number, most: number];
  needs?: Need;
  /** SQL for the rows that should have the value. Where the filter drops some for lacking it, a warning counts them. */
  expectedOf?: string;
}

export const MISSENSE_ROWS = `list_contains(effect_terms, 'missense_variant')`;

export interface FieldOptions<Value> {
  description?: string;
  /** Its name in Parquet and in exports. Default: its path in the row, joined by `_`. */
  column?: string;
  /** False where it is only printed in CSQ, or is worked out by `read`. */
  stored?: boolean;
  /** Its name in the VCF's CSQ. */
  csq?: string;
  /** In TSV and CSV by default. A new field is `last`, so that no released column moves. */
  exported?: true | 'last';
  filters?: readonly Bound[];
  /** Its name as a value of `sort`. */
  sort?: string;
  /** The values from lowest to highest, where they do not sort as text. */
  order?: readonly string[];
  /** The value in the API's row, where that is not the cell itself. `sample` counts from 0. */
  read?(row: Cells, table: TableDescription, sample: number): Value | null;
  /** The cell of a spreadsheet, where that is not the value itself. */
  flat?(value: Value, row: Cells): FlatCell;
  /** The text in CSQ, where that is not the cell itself. */
  printed?(cell: Value): string | null;
  /** The calls hold whole numbers, to be divided by this. */
  scale?: number;
  /** SQL that makes the column for a table written before the field existed. Default: unknown. */
  formerly?: string;
}

/** Everything that follows from one declaration. `Shown` is its type in the API's row, and `Cell` in Parquet. */
export interface Field<Shown = unknown, Cell = unknown> extends FieldOptions<NonNullable<Shown>> {
  label: string;
  schema: Schema<NonNullable<Shown>>;
  type?: ColumnType;
  source?: Source<never>;
  cell?(found: never): unknown;
  decode?(cell: NonNullable<Cell>): NonNullable<Shown>;
  always?: boolean;
  hidden?: boolean;
}

/** An object in the row. */
export interface Group<Members extends Fields = Fields> {
  members: Members;
  /** Default: any of its members is known. */
  isKnown?(row: Cells): boolean;
}

export interface Fields {
  readonly [name: string]: Field | Group;
}

export type RowOf<Declared extends Fields> = {
  -readonly [
    Name in keyof Declared as Declared[Name] extends { hidden: true } ? never : Name
  ]: Declared[Name] extends Group<infer Members>
    ? RowOf<Members> | null
    : Declared[Name] extends { shown?: [infer Shown] }
      ? Shown
      : never;
};

type Getter<Found, Value> = (found: Found) => Value | null | undefined;

/** Where some fields take their values from. Where it gives nothing, they are all unknown at no further cost. */
export class Source<Found> {
  constructor(
    readonly ofRow: Getter<RowFacts, unknown>,
    readonly traits: {
      /** CSQ is written without rows, so only a source with this can have fields there. */
      ofAllele?: Getter<AnnotatedAllele, unknown>;
      /** It gives the same object again for as long as its cells stay the same. */
      repeats?: boolean;
      /** Each cell holds the values of all samples. */
      perSample?: boolean;
    },
  ) {}

  readonly text = this.kind<string, string | Span>('VARCHAR', (zod) => zod.string());
  readonly integer = this.kind<number, number | Int32Array>('INTEGER', (zod) => zod.int());
  readonly long = this.kind<number, number>('BIGINT', (zod) => zod.int());
  readonly decimal = this.kind<number, number | Int32Array>('DOUBLE', (zod) => zod.number());
  readonly flag = this.kind<boolean, boolean>('BOOLEAN', (zod) => zod.boolean());

  choice<const Value extends string>(
    values: readonly Value[],
    label: string,
    cell: Getter<Found, Value>,
    options?: FieldOptions<Value>,
  ): Declared<Value | null> {
    return this.kind<Value, Value>('VARCHAR', (zod) => zod.enum(values))(label, cell, options);
  }

  /** A list that is only shown, and so is stored as one text. */
  joined(
    separator: string,
    label: string,
    items: Getter<Found, readonly string[]>,
    options?: FieldOptions<string[]>,
  ): Declared<string[] | null, string | null> {
    const kind = this.kind<string[], string, string>('VARCHAR', (zod) => zod.array(zod.string()));
    return {
      ...kind(label, (found) => items(found)?.join(separator), options),
      decode: (cell) => cell.split(separator),
      flat: (value) => value.join(separator),
    };
  }

  /** A value that is only shown. What SQL needs of it gets a column of its own. */
  json<Value extends object>(
    schema: Schema<Value>,
    label: string,
    value: Getter<Found, unknown>,
    options?: FieldOptions<Value>,
  ): Declared<Value | null, string | null> {
    const cell = (found: Found): string | null => {
      const given = value(found);
      return given ? JSON.stringify(given) : null;
    };
    return {
      ...this.kind<Value, string, string>('VARCHAR', schema)(label, cell, options),
      decode: JSON.parse,
    };
  }

  private kind<Value extends NonNullable<unknown>, Given, Cell = Value>(
    type: ColumnType,
    schema: Schema<Value>,
  ) {
    return (label: string, cell: Getter<Found, Given>, options?: FieldOptions<Value>) =>
      ({
        ...options,
        cell,
        label,
        schema,
        type: options?.stored === false ? undefined : type,
        source: this,
      }) as unknown as Declared<Value | null, Cell | null>;
  }
}

/** A field whose two types can be read off. Neither member exists when the program runs. */
export type Declared<Shown, Cell = Shown> = Field<Shown, Cell> & { shown?: [Shown]; kept?: [Cell] };

export function fromRow<Found>(
  pick: Getter<RowFacts, Found>,
  traits: Source<Found>['traits'] = {},
): Source<Found> {
  return new Source(pick, traits);
}

export function fromAllele<Found>(pick: Getter<AnnotatedAllele, Found>): Source<Found> {
  return new Source(({ small }) => small && pick(small), { ofAllele: pick });
}

/** A field with no column, which is worked out from the others when a row is read. */
export function computed<Value extends NonNullable<unknown>>(
  schema: Schema<Value>,
  label: string,
  read: NonNullable<FieldOptions<Value>['read']>,
  options?: FieldOptions<Value>,
): Declared<Value | null, never> {
  return { ...options, schema, label, read } as Declared<Value | null, never>;
}

/** A field that is never null where its object is not. */
export function always<Shown, Cell>(
  field: Declared<Shown, Cell>,
): Declared<NonNullable<Shown>, NonNullable<Cell>> {
  return { ...field, always: true } as never;
}

/** Fields for filters, exports or CSQ, which the API's row leaves out. */
export function hidden<Given extends Fields>(
  fields: Given,
): { [Name in keyof Given]: Given[Name] & { hidden: true } } {
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [name, { ...field, hidden: true }]),
  ) as never;
}

/** A field in its place. */
export interface NamedField extends Field {
  column: string;
  path: string[];
}

export function listFields(fields: Fields, parents: string[] = []): NamedField[] {
  return Object.entries(fields).flatMap(([name, field]) => {
    const path = [...parents, name];
    return 'members' in field ? listFields(field.members, path) : { column: path.join('_'), ...field, path };
  });
}

/** In the order of their first fields. CSQ has its cells in this order. */
export function bySource(fields: readonly NamedField[]): { source: Source<never>; fields: NamedField[] }[] {
  const sources = new Set(fields.map(({ source }) => source!));
  return [...sources].map((source) => ({
    source,
    fields: fields.filter((field) => field.source === source),
  }));
}
