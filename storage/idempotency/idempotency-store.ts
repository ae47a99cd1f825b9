import type { Queryable } from '../database.js';

export interface IdempotencyKey {
  accountId: string;
  key: string;
}

export interface EarlierRequest<Reply> {
  fingerprint: string;
  /** The id that the request was to give to what it made. */
  resourceId: string;
  reply: Reply | null;
  /** Whether a gateway is still working on it. */
  leased: boolean;
}

export const LEASE_SECONDS = 10;
const KEPT_FOR = '24 hours';
const LEASE_END = `now() + interval '${LEASE_SECONDS} seconds'`;
const THIS_KEY = 'account_id = $1 AND key = $2';

export class IdempotencyStore {
  constructor(private readonly database: Queryable) {}

  async find<Reply>({ accountId, key }: IdempotencyKey): Promise<EarlierRequest<Reply> | null> {
    const { rows } = await this.database.query(
      `SELECT fingerprint, resource_id AS "resourceId", reply, leased_until > now() AS leased
       FROM idempotency_keys WHERE ${THIS_KEY}`,
      [accountId, key],
    );
    return rows[0] ?? null;
  }

  /** Takes the key if it is unused, or still held for `abandonedId` with no reply and no lease. */
  async claim(
    { accountId, key }: IdempotencyKey,
    request: { fingerprint: string; resourceId: string; abandonedId?: string },
  ): Promise<boolean> {
    const { rowCount } = await this.database.query(
      `INSERT INTO idempotency_keys AS held (account_id, key, fingerprint, resource_id, leased_until)
       VALUES ($1, $2, $3, $4, ${LEASE_END})
       ON CONFLICT (account_id, key) DO UPDATE SET fingerprint = $3, resource_id = $4, leased_until = ${LEASE_END}
       WHERE held.resource_id = $5 AND held.reply IS NULL AND held.leased_until <= now()`,
      [accountId, key, request.fingerprint, request.resourceId, request.abandonedId],
    );
    return rowCount === 1;
  }

  async renew({ accountId, key }: IdempotencyKey): Promise<void> {
    await this.database.query(`UPDATE idempotency_keys SET leased_until = ${LEASE_END} WHERE ${THIS_KEY}`, [
      accountId,
      key,
    ]);
  }

  /** Ends the lease; without a reply, the key can be used again. */
  async settle({ accountId, key }: IdempotencyKey, reply: unknown): Promise<void> {
    await this.database.query(
      `UPDATE idempotency_keys SET leased_until = now(), reply = $3 WHERE ${THIS_KEY}`,
      [accountId, key, reply === null ? null : JSON.stringify(reply)],
    );
  }

  /** Drops stored replies that mention a deleted thing, since they may hold its data. */
  async forgetMentionsOf(accountId: string, id: string): Promise<void> {
    await this.database.query(
      'DELETE FROM idempotency_keys WHERE account_id = $1 AND strpos(reply::text, $2) > 0',
      [accountId, id],
    );
  }

  async forgetExpired(): Promise<void> {
    await this.database.query(
      `DELETE FROM idempotency_keys WHERE created_at < now() - interval '${KEPT_FOR}'`,
    );
  }
}
