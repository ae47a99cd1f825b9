import { readdir } from 'node:fs/promises';
import { runner } from 'node-pg-migrate';
import { builtFile } from '../common/paths.js';
import { Problem } from '../common/problem.js';
import type { Database } from './database.js';

/** Brings the schema up to date. Safe when several processes start together. */
export async function migrate(database: Database): Promise<void> {
  const directory = builtFile('storage/migrations');
  const connection = await database.connect();
  try {
    await runner({
      dbClient: connection,
      dir: directory,
      direction: 'up',
      migrationsTable: 'migrations',
      singleTransaction: true,
      checkOrder: false,
      advisoryLockMode: 'wait',
      log: () => {},
    });
    const known = (await readdir(directory)).map((file) => file.replace(/\.sql$/, ''));
    const { rows } = await connection.query('SELECT name FROM migrations WHERE name <> ALL($1)', [known]);
    if (rows.length > 0) {
      const detail = `The database was written by a newer Varloom (migration ${rows[0].name}). Upgrade this installation.`;
      throw new Problem('invalid_configuration', detail);
    }
  } finally {
    connection.release();
  }
}
