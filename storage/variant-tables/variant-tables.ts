import { availableParallelism } from 'node:os';
import type { DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';
import { Turns } from '../../common/turns.js';
import type { Scratch } from '../scratch.js';
import { openTable } from './description.js';
import { startEngine, withConnection } from './duckdb.js';
import { Query } from './query.js';
import { Statement } from './statement.js';

const QUERY_LIMITS = { threads: Math.min(availableParallelism(), 8), megabytes: 1024, spillDirectory: null };
const HEAVY_LIMITS = { threads: 1, megabytes: 512 };
/** Each running statement holds one of Node's four I/O threads, so one account may take two of them at most. */
const QUERY_TURNS = { inAll: 2, perAccount: 1, waiting: 500, noun: 'queries' };
const HEAVY_TURNS = { inAll: 2, perAccount: 1, waiting: 20, noun: 'queries on whole tables' };

type TableQuery<Result> = (statement: Statement) => Promise<Result>;

/** Runs queries on variant tables, with bounds on their memory and threads. A query takes a turn of `account`. */
export class VariantTables {
  private engine: Promise<DuckDBInstance> | null = null;
  private readonly turns = new Turns(QUERY_TURNS);
  private readonly heavyTurns = new Turns(HEAVY_TURNS);

  constructor(private readonly scratch: Scratch) {}

  read<Result>(
    path: string,
    query: TableQuery<Result>,
    signal?: AbortSignal,
    account = path,
  ): Promise<Result> {
    return this.turns.take(
      account,
      async () => run(await (this.engine ??= startEngine(QUERY_LIMITS)), path, query, signal),
      signal,
    );
  }

  /** For Parquet files that are not variant tables, which the SQL names itself. */
  query<Result>(
    use: (query: Query) => Promise<Result>,
    account: string,
    signal?: AbortSignal,
  ): Promise<Result> {
    const work = async (): Promise<Result> =>
      connected(await (this.engine ??= startEngine(QUERY_LIMITS)), signal, (connection) =>
        use(new Query(connection)),
      );
    return this.turns.take(account, work, signal);
  }

  /** For work on every row of a table, which must delay no page. */
  readHeavily<Result>(
    path: string,
    query: TableQuery<Result>,
    signal?: AbortSignal,
    account = path,
  ): Promise<Result> {
    return this.heavyTurns.take(
      account,
      () => this.scratch.use((directory) => readAlone(path, query, directory, signal)),
      signal,
    );
  }

  async close(): Promise<void> {
    (await this.engine)?.closeSync();
    this.engine = null;
  }
}

/** Runs the query in an engine of its own, which has one thread and can spill to disk. */
export async function readAlone<Result>(
  path: string,
  query: TableQuery<Result>,
  spillDirectory: string,
  signal?: AbortSignal,
): Promise<Result> {
  const engine = await startEngine({ ...HEAVY_LIMITS, spillDirectory });
  return run(engine, path, query, signal).finally(() => engine.closeSync());
}

function run<Result>(
  engine: DuckDBInstance,
  path: string,
  query: TableQuery<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  return connected(engine, signal, async (connection) =>
    query(new Statement(connection, await openTable(connection, path))),
  );
}

function connected<Result>(
  engine: DuckDBInstance,
  signal: AbortSignal | undefined,
  use: (connection: DuckDBConnection) => Promise<Result>,
): Promise<Result> {
  return withConnection(engine, signal, async (connection) => {
    await connection.run('SET parquet_metadata_cache = true');
    return use(connection);
  });
}
