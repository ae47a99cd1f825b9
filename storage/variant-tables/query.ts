import type { DuckDBConnection, DuckDBType, DuckDBValue } from '@duckdb/node-api';
import { DOUBLE, JSDuckDBValueConverter, LIST, listValue, VARCHAR } from '@duckdb/node-api';

/** A row of a result, with 64-bit integers as numbers. */
type Cells = Record<string, unknown>;

function withNumbers(cells: Cells): Cells {
  for (const name in cells) if (typeof cells[name] === 'bigint') cells[name] = Number(cells[name]);
  return cells;
}

/** Gathers the parameters of SQL, so that no value of a user's is ever part of its text. */
export class Query {
  private readonly values: Record<string, DuckDBValue> = {};
  private readonly types: Record<string, DuckDBType> = {};

  constructor(protected readonly connection: DuckDBConnection) {}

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
