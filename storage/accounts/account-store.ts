import { randomBytes } from 'node:crypto';
import { Problem } from '../../common/problem.js';
import type { Queryable } from '../database.js';

export const TIERS = ['free', 'trial', 'plus', 'pro'] as const;

export type Tier = (typeof TIERS)[number];

export interface Account {
  id: string;
  name: string;
  tier: Tier;
  /** Null leaves the installation's default in force. */
  requestsPerMinute: number | null;
  storageQuotaBytes: number | null;
  /** Buckets, such as `s3://lab`, that the operator's cloud credentials may read for this account. */
  cloudGrants: string[];
  webhookSecret: string;
}

export type AccountChanges = Partial<
  Pick<Account, 'tier' | 'requestsPerMinute' | 'storageQuotaBytes' | 'cloudGrants'>
>;

export const ACCOUNT_COLUMNS = `accounts.id, accounts.name, tier, requests_per_minute AS "requestsPerMinute",
  storage_quota_bytes AS "storageQuotaBytes", cloud_grants AS "cloudGrants", webhook_secret AS "webhookSecret"`;

export class AccountStore {
  constructor(private readonly database: Queryable) {}

  /** Creates the account, or moves the one of that name to the tier. */
  async ensure(name: string, tier: Tier): Promise<Account> {
    const { rows } = await this.database.query<Account>(
      `INSERT INTO accounts (name, tier, webhook_secret) VALUES ($1, $2, $3)
       ON CONFLICT (name) DO UPDATE SET tier = $2 RETURNING ${ACCOUNT_COLUMNS}`,
      [name, tier, `whsec_${randomBytes(32).toString('base64')}`],
    );
    return rows[0];
  }

  async byId(id: string): Promise<Account> {
    return (await this.database.query<Account>(`SELECT ${ACCOUNT_COLUMNS} FROM accounts WHERE id = $1`, [id]))
      .rows[0];
  }

  async byName(name: string): Promise<Account> {
    const { rows } = await this.database.query<Account>(
      `SELECT ${ACCOUNT_COLUMNS} FROM accounts WHERE name = $1`,
      [name],
    );
    if (rows.length > 0) return rows[0];
    throw new Problem(
      'not_found',
      `No account is named "${name}". "varloom keys create" with --tier makes one.`,
    );
  }

  async list(): Promise<Account[]> {
    return (await this.database.query<Account>(`SELECT ${ACCOUNT_COLUMNS} FROM accounts ORDER BY name`)).rows;
  }

  async update(name: string, changes: AccountChanges): Promise<Account> {
    const account = { ...(await this.byName(name)), ...changes };
    await this.database.query(
      'UPDATE accounts SET tier = $2, requests_per_minute = $3, storage_quota_bytes = $4, cloud_grants = $5 WHERE id = $1',
      [account.id, account.tier, account.requestsPerMinute, account.storageQuotaBytes, account.cloudGrants],
    );
    return account;
  }
}
