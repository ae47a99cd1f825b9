import { Problem } from '../../common/problem.js';
import type { Queryable } from '../database.js';

export async function storedBytes(database: Queryable, accountId: string): Promise<number> {
  const { rows } = await database.query(
    'SELECT coalesce(sum(bytes), 0)::bigint AS bytes FROM job_files JOIN jobs ON jobs.id = job_id WHERE account_id = $1',
    [accountId],
  );
  return rows[0].bytes;
}

export function quotaExceeded(quotaBytes: number): Problem {
  return new Problem(
    'quota_exceeded',
    `This would take the account past its storage quota of ${quotaBytes} bytes. Delete old jobs, or ask the operator for more.`,
  );
}

/** For a transaction that has just added files. The lock makes gateways take turns, so two cannot both fit. */
export async function enforceQuota(
  connection: Queryable,
  accountId: string,
  quotaBytes: number | null,
): Promise<void> {
  if (quotaBytes === null) return;
  await connection.query('SELECT FROM accounts WHERE id = $1 FOR NO KEY UPDATE', [accountId]);
  if ((await storedBytes(connection, accountId)) > quotaBytes) throw quotaExceeded(quotaBytes);
}
