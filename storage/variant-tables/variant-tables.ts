import { availableParallelism } from 'node:os';
import type { DuckDBInstance } from '@duckdb/node-api';
import pLimit from 'p-limit';
import { Problem } from '../../common/problem.js';
import type { Scratch } from '../scratch.js';
import { openTable } from './description.js';
import { startEngine, withConnection } from './duckdb.js';
import { Statement } from './statement.js';

const QUERY_LIMITS = { threads: Math.min(availableParallelism(), 8), megabytes: 1024, spillDirectory: null };
const HEAVY_LIMITS = { threads: 1, megabytes: 512 };
/** Each running statement holds one of Node's I/O threads, and uploads and downloads need the rest. */
const PARALLEL_QUERIES = 2;
const PARALLEL_HEAVY_QUERIES = 2;
const WAITING_HEAVY_QUERIES = 20;

type Query<Result> = (statement: Statement) => Promise<Result>;

/** Runs queries on variant tables, with bounds on their memory and threads. */
export class VariantTables {
  private engine: Promise<DuckDBInstance> | null = null;
  private readonly queue = pLimit(PARALLEL_QUERIES);
  private readonly heavyQueue = pLimit(PARALLEL_HEAVY_QUERIES);

  constructor(private readonly scratch: Scratch) {}

  read<Result>(path: string, query: Query<Result>, signal?: AbortSignal): Promise<Result> {
    return this.queue(async () =>
      run(await (this.engine ??= startEngine(QUERY_LIMITS)), path, query, signal),
    );
  }

  /** For work on every row of a table. It gets an engine of its own that can spill to disk, and delays no page. */
  async readHeavily<Result>(path: string, query: Query<Result>, signal?: AbortSignal): Promise<Result> {
    if (this.heavyQueue.pendingCount >= WAITING_HEAVY_QUERIES) {
      throw new Problem('unavailable', 'Too many exports are waiting. Try again in a minute.', {
        retryAfterSeconds: 60,
      });
    }
    return this.heavyQueue(() =>
      this.scratch.use(async (spillDirectory) => {
        const engine = await startEngine({ ...HEAVY_LIMITS, spillDirectory });
        return run(engine, path, query, signal).finally(() => engine.closeSync());
      }),
    );
  }

  async close(): Promise<void> {
    (await this.engine)?.closeSync();
    this.engine = null;
  }
}

function run<Result>(
  engine: DuckDBInstance,
  path: string,
  query: Query<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  return withConnection(engine, signal, async (connection) => {
    await connection.run('SET parquet_metadata_cache = true');
    return query(new Statement(connection, await openTable(connection, path)));
  });
}
