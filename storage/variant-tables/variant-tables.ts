import { availableParallelism } from 'node:os';
import type { DuckDBInstance } from '@duckdb/node-api';
import pLimit from 'p-limit';
import { readDescription } from './description.js';
import { startEngine, withConnection } from './duckdb.js';
import { Statement } from './statement.js';

const MOST_THREADS = 8;
const MEGABYTES = 1024;
/** Each running query holds one of Node's four I/O threads, and downloads and uploads need the rest. */
const PARALLEL_QUERIES = 2;

/** Runs queries on variant tables, within one memory limit for the whole process. */
export class VariantTables {
  private engine: Promise<DuckDBInstance> | null = null;
  private readonly queue = pLimit(PARALLEL_QUERIES);

  constructor(private readonly spillDirectory: string) {}

  read<Result>(
    path: string,
    query: (statement: Statement) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    return this.queue(() => this.stream(path, query, signal));
  }

  /** Like `read`, but outside the queue, for work that goes at the pace of a client. */
  async stream<Result>(
    path: string,
    query: (statement: Statement) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    this.engine ??= startEngine({
      threads: Math.min(availableParallelism(), MOST_THREADS),
      megabytes: MEGABYTES,
      spillDirectory: this.spillDirectory,
    });
    return withConnection(await this.engine, signal, async (connection) => {
      await connection.run('SET parquet_metadata_cache = true');
      return query(new Statement(connection, path, await readDescription(connection, path)));
    });
  }

  async close(): Promise<void> {
    (await this.engine)?.closeSync();
    this.engine = null;
  }
}
