import { type DuckDBConnection, type DuckDBType, type DuckDBValue } from '@duckdb/node-api';
import { DOUBLE, JSDuckDBValueConverter, LIST, listValue, VARCHAR } from '@duckdb/node-api';
import { invalidField } from '../../common/problem.js';
import type { TableDescription } from '../../genomics/rows/row-file.js';
import { type OpenTable, openTable } from './description.js';

/** A row of a result, with 64-bit integers as numbers. */
type Cells = Record<string, unknown>;

const SAMPLES_NAMED_IN_ERRORS = 10;

function withNumbers(cells: Cells): Cells {
  for (const name in cells) if (typeof cells[name] === 'bigint') cells[name] = Number(cells[name]);
  return cells;
}

/** Gathers the parameters of SQL about one table, so that no value of a user's is ever part of its text. */
export class Statement {
  /** The table, with `row_id` beside its columns. */
  readonly source: string;
  readonly table: TableDescription;
  private readonly values: Record<string, DuckDBValue> = {};
  private readonly types: Record<string, DuckDBType> = {};

  constructor(
    private readonly connection: DuckDBConnection,
    { source, table }: OpenTable,
  ) {
    this.source = source;
    this.table = table;
  }

  /** Another table, which this statement's SQL may then name. */
  on(path: string): Promise<OpenTable> {
    return openTable(this.connection, path);
  }

  number(value: number): string {
    return this.bind(value, DOUBLE);
  }

  /** Typed as the integer columns are, so that row groups are skipped by their statistics. */
  integer(value: number): string {
    return `${this.number(value)}::BIGINT`;
  }

  text(value: string): string {
    return this.bind(value, VARCHAR);
  }

  /** For a few values; use `among` for many. */
  oneOf(column: string, values: readonly string[]): string {
    return values.length === 0
      ? 'false'
      : `${column} IN (${values.map((value) => this.text(value)).join(', ')})`;
  }

  among(column: string, values: readonly string[]): string {
    return `${column} IN (SELECT unnest(${this.texts(values)}))`;
  }

  amongIntegers(column: string, values: readonly number[]): string {
    return `${column} IN (SELECT unnest(${this.integers(values)}))`;
  }

  integers(values: readonly number[]): string {
    return `${this.bind(listValue([...values]), LIST(DOUBLE))}::BIGINT[]`;
  }

  texts(values: readonly string[]): string {
    return this.bind(listValue([...values]), LIST(VARCHAR));
  }

  /** A sample's place in the per-sample columns, which SQL counts from 1. */
  sampleNumber(name: string): number {
    const { samples } = this.table;
    const index = samples.indexOf(name);
    if (index >= 0) return index + 1;
    const some = samples.slice(0, SAMPLES_NAMED_IN_ERRORS).join(', ');
    const known = samples.length === 0 ? 'It has no sample columns' : `Its samples include ${some}`;
    throw invalidField('sample', `this job has no sample "${name}". ${known}.`);
  }

  /** One sample's value of a call column; `sample` is a number or the name of a lambda's variable. */
  call(column: string, sample: number | string): string {
    return this.table.samples.length > 1 ? `${column}[${sample}]` : column;
  }

  /** DP, or else the reads that were counted for the two alleles. */
  depth(sample: number | string): string {
    const [dp, reference, alternate] = (['dp', 'ad_ref', 'ad_alt'] as const).map((name) =>
      this.call(name, sample),
    );
    return `coalesce(${dp}, ${reference}::BIGINT + ${alternate})`;
  }

  async all<Row = Cells>(sql: string): Promise<Row[]> {
    const reader = await this.connection.runAndReadAll(sql, ...this.parametersOf(sql));
    return reader.getRowObjectsJS().map(withNumbers) as Row[];
  }

  /** No more than `size` rows are unpacked at a time. */
  async *batches<Row>(sql: string, size: number): AsyncGenerator<Row[]> {
    const result = await this.connection.stream(sql, ...this.parametersOf(sql));
    const names = result.columnNames();
    for await (const chunk of result) {
      for (let first = 0; first < chunk.rowCount; first += size) {
        yield Array.from({ length: Math.min(size, chunk.rowCount - first) }, (_, offset) => {
          const values = chunk.convertRowValues(first + offset, JSDuckDBValueConverter);
          const cells: Cells = {};
          names.forEach((name, column) => (cells[name] = values[column]));
          return withNumbers(cells) as Row;
        });
      }
    }
  }

  private bind(value: DuckDBValue, type: DuckDBType): string {
    const name = `value${Object.keys(this.values).length}`;
    this.values[name] = value;
    this.types[name] = type;
    return `$${name}`;
  }

  /** DuckDB refuses a parameter that the text does not use. */
  private parametersOf(sql: string): [Record<string, DuckDBValue>, Record<string, DuckDBType>] {
    const used = new Set(sql.match(/(?<=\$)value\d+/g));
    return [Object.fromEntries(Object.entries(this.values).filter(([name]) => used.has(name))), this.types];
  }
}

export function allOf(conditions: readonly (string | false | undefined)[]): string {
  const given = conditions.filter(Boolean);
  return given.length === 0 ? 'true' : `(${given.join(' AND ')})`;
}

export function anyOf(conditions: readonly (string | false | undefined)[]): string {
  const given = conditions.filter(Boolean);
  return given.length === 0 ? 'false' : `(${given.join(' OR ')})`;
}
