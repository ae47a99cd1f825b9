import type { DuckDBConnection } from '@duckdb/node-api';
import { invalidField } from '../../common/problem.js';
import type { TableDescription } from '../../genomics/rows/table-description.js';
import { type OpenTable, openTable } from './description.js';
import { Query } from './query.js';

const SAMPLES_NAMED_IN_ERRORS = 10;

/** A query about one variant table. */
export class Statement extends Query {
  /** The table, with `row_id` beside its columns. */
  readonly source: string;
  readonly table: TableDescription;

  constructor(connection: DuckDBConnection, { source, table }: OpenTable) {
    super(connection);
    this.source = source;
    this.table = table;
  }

  /** Another table, which this statement's SQL may then name. */
  on(path: string): Promise<OpenTable> {
    return openTable(this.connection, path);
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
}

export function allOf(conditions: readonly (string | false | undefined)[]): string {
  const given = conditions.filter(Boolean);
  return given.length === 0 ? 'true' : `(${given.join(' AND ')})`;
}

export function anyOf(conditions: readonly (string | false | undefined)[]): string {
  const given = conditions.filter(Boolean);
  return given.length === 0 ? 'false' : `(${given.join(' OR ')})`;
}
