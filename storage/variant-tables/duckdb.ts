import { DuckDBInstance } from '@duckdb/node-api';
import type { DuckDBConnection } from '@duckdb/node-api';
import { messageOf, Problem } from '../../common/problem.js';

export interface EngineLimits {
  threads: number;
  megabytes: number;
  /** Where a sort too large for memory may spill; null for nowhere. */
  spillDirectory: string | null;
}

/** An in-memory DuckDB that keeps to its limits and never fetches an extension. */
export function startEngine({ threads, megabytes, spillDirectory }: EngineLimits): Promise<DuckDBInstance> {
  return DuckDBInstance.create(':memory:', {
    threads: String(threads),
    memory_limit: `${megabytes}MiB`,
    temp_directory: spillDirectory ?? '',
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
    allow_community_extensions: 'false',
    enable_external_file_cache: 'false',
  });
}

/** Lends a connection whose running statement stops when `signal` aborts. */
export async function withConnection<Result>(
  engine: DuckDBInstance,
  signal: AbortSignal | undefined,
  use: (connection: DuckDBConnection) => Promise<Result>,
): Promise<Result> {
  const connection = await engine.connect();
  const interrupt = (): void => connection.interrupt();
  signal?.addEventListener('abort', interrupt);
  try {
    signal?.throwIfAborted();
    return await use(connection);
  } catch (error) {
    signal?.throwIfAborted();
    if (/^IO Error: No files found/.test(messageOf(error))) {
      const detail = 'A copy of the variant table was dropped from the cache while it was in use. Try again.';
      throw new Problem('unavailable', detail, { cause: error, retryAfterSeconds: 1 });
    }
    if (!messageOf(error).includes('Out of Memory Error')) throw error;
    const detail =
      'The variant table needs more memory for this than it may use. Narrow the filter, or split the file.';
    throw new Problem('too_large', detail, { cause: error });
  } finally {
    signal?.removeEventListener('abort', interrupt);
    connection.closeSync();
  }
}

/** For the places where DuckDB takes no parameter, such as the options of `COPY`. */
export function quoted(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** DuckDB reads a path as a pattern, so a home folder named `runs[1]` needs escaping. */
export function literalPath(path: string): string {
  return quoted(path.replace(/[[*?]/g, '[$&]'));
}

/** Starts an engine for this work alone, and closes it afterwards. */
export async function withOwnEngine<Result>(
  limits: EngineLimits,
  signal: AbortSignal | undefined,
  use: (connection: DuckDBConnection) => Promise<Result>,
): Promise<Result> {
  const engine = await startEngine(limits);
  return withConnection(engine, signal, use).finally(() => engine.closeSync());
}
