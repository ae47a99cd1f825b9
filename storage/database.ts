import pg from 'pg';

export type Database = pg.Pool;

/** A pool or the connection of a transaction. */
export type Queryable = Pick<pg.Pool, 'query'>;

const types: pg.CustomTypesConfig = {
  // Sizes and revisions are bigints in PostgreSQL and stay far below 2^53.
  getTypeParser: ((id: number, format?: 'text') =>
    id === pg.types.builtins.INT8
      ? Number
      : pg.types.getTypeParser(id, format)) as typeof pg.types.getTypeParser,
};

export function openDatabase(url: string, poolSize = 10): Database {
  const pool = new pg.Pool({ connectionString: url, max: poolSize, connectionTimeoutMillis: 10_000, types });
  // A dropped connection fails its own query and is replaced; unheard, it would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return pool;
}

export async function inTransaction<Result>(
  database: Database,
  work: (connection: Queryable) => Promise<Result>,
): Promise<Result> {
  const connection = await database.connect();
  let broken = false;
  try {
    await connection.query('BEGIN');
    const result = await work(connection);
    await connection.query('COMMIT');
    return result;
  } catch (error) {
    await connection.query('ROLLBACK').catch(() => (broken = true));
    throw error;
  } finally {
    connection.release(broken);
  }
}

export async function isEmpty(database: Queryable): Promise<boolean> {
  return (await database.query('SELECT FROM pg_tables WHERE schemaname = current_schema()')).rowCount === 0;
}

/** JSON for a `jsonb` parameter. PostgreSQL refuses NUL and half surrogates, which text quoted from a file may hold. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_key, member: unknown) =>
    typeof member === 'string'
      ? member.replaceAll('\0', '\uFFFD').replace(/\p{Surrogate}/gu, '\uFFFD')
      : member,
  );
}
