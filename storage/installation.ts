import type { Queryable } from './database.js';

export async function installationId(database: Queryable): Promise<string> {
  return (await database.query('SELECT id FROM installation')).rows[0].id;
}

/** True for one caller ever: the one that should print the first key and run the example. */
export async function claimFirstStart(database: Queryable): Promise<boolean> {
  const { rowCount } = await database.query(
    'UPDATE installation SET welcomed_at = now() WHERE welcomed_at IS NULL',
  );
  return rowCount === 1;
}
