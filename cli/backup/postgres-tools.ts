import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { messageOf, Problem } from '../../common/problem.js';
import { findProgram } from '../../common/programs.js';
import { POSTGRES, postgresServers } from '../setup/requirements.js';

/** The password goes by the environment, since other users can read a command line. */
export async function runPostgresTool(
  name: 'pg_dump' | 'pg_restore',
  databaseUrl: string,
  args: string[],
): Promise<void> {
  const beside = postgresServers().map((server) => join(dirname(server), name));
  const program = beside.find((path) => existsSync(path)) ?? findProgram(name);
  if (program === null)
    throw new Problem('program_missing', `${name} is not installed. Run: ${POSTGRES.advice()}`);
  const url = new URL(databaseUrl);
  const env = { ...process.env, ...(url.password && { PGPASSWORD: decodeURIComponent(url.password) }) };
  url.password = '';
  await promisify(execFile)(program, [`--dbname=${url.href}`, '--no-owner', '--no-privileges', ...args], {
    env,
  }).catch((error) => {
    throw new Problem('program_failed', `${name} failed: ${(error.stderr || messageOf(error)).trim()}`);
  });
}
