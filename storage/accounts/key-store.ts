import { createHash, randomBytes } from 'node:crypto';
import { Problem } from '../../common/problem.js';
import { type Database, inTransaction, type Queryable } from '../database.js';
import { SharedQuery } from '../shared-query.js';
import { type Account, ACCOUNT_COLUMNS } from './account-store.js';

/** Of a holder or an account. */
export const PRINTABLE_NAME = /^[^\p{Cc}]{1,100}$/u;

/** Who a request comes from. */
export interface Caller {
  account: Account;
  keyId: string;
  holder: string | null;
  reviewer: boolean;
  admin: boolean;
  /** Only the key of a sign-in expires. */
  expiresAt: Date | null;
}

export interface KeyRecord {
  id: string;
  accountId: string;
  account: string;
  tier: string;
  holder: string | null;
  reviewer: boolean;
  admin: boolean;
  createdAt: Date;
  revokedAt: Date | null;
  expiresAt: Date | null;
  /** The identity provider's id for the person who signed in. */
  subject: string | null;
}

type KeyGrant = Pick<KeyRecord, 'accountId' | 'holder' | 'reviewer' | 'admin'> &
  Partial<Pick<KeyRecord, 'expiresAt' | 'subject'>>;

export interface IssuedKey extends KeyGrant {
  id: string;
  /** Known only now: the database keeps its hash. */
  secret: string;
}

const IN_FORCE = 'revoked_at IS NULL AND (expires_at IS NULL OR expires_at > now())';

// A key is 192 random bits, so a fast hash is as safe as a slow one.
const hashOf = (secret: string): Buffer => createHash('sha256').update(secret).digest();

async function insertKey(database: Queryable, grant: KeyGrant): Promise<IssuedKey> {
  const id = `vlk_${randomBytes(6).toString('hex')}`;
  const secret = `${id}_${randomBytes(24).toString('hex')}`;
  await database.query(
    `INSERT INTO api_keys (id, account_id, sha256, holder, reviewer, admin, expires_at, subject)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
    [
      id,
      grant.accountId,
      hashOf(secret),
      grant.holder,
      grant.reviewer,
      grant.admin,
      grant.expiresAt,
      grant.subject,
    ],
  );
  return { ...grant, id, secret };
}

async function revokeKey(database: Queryable, idOrSecret: string): Promise<KeyGrant & { id: string }> {
  const { rows } = await database.query(
    `UPDATE api_keys SET revoked_at = now() WHERE (id = $1 OR sha256 = $2) AND ${IN_FORCE}
     RETURNING id, account_id AS "accountId", holder, reviewer, admin, expires_at AS "expiresAt", subject`,
    [idOrSecret, hashOf(idOrSecret)],
  );
  if (rows.length === 0)
    throw new Problem('not_found', 'No such key is in force. "varloom keys list" gives the ids.');
  return rows[0];
}

export class KeyStore {
  private readonly callers = new SharedQuery((secret) => this.findCaller(secret));

  constructor(private readonly database: Database) {}

  issue(grant: KeyGrant): Promise<IssuedKey> {
    return insertKey(this.database, grant);
  }

  revoke(idOrSecret: string): Promise<KeyGrant & { id: string }> {
    return revokeKey(this.database, idOrSecret);
  }

  /** Revokes a key and issues another with the same account, holder and roles. */
  rotate(idOrSecret: string): Promise<IssuedKey> {
    return inTransaction(this.database, async (connection) =>
      insertKey(connection, await revokeKey(connection, idOrSecret)),
    );
  }

  async authenticate(secret: string): Promise<Caller | null> {
    return (await this.callers.ask(secret)).result;
  }

  private async findCaller(secret: string): Promise<Caller | null> {
    const { rows } = await this.database.query({
      name: 'authenticate',
      text: `SELECT api_keys.id AS "keyId", holder, reviewer, admin, expires_at AS "expiresAt", ${ACCOUNT_COLUMNS}
             FROM api_keys JOIN accounts ON accounts.id = account_id WHERE sha256 = $1 AND ${IN_FORCE}`,
      values: [hashOf(secret)],
    });
    if (rows.length === 0) return null;
    const { keyId, holder, reviewer, admin, expiresAt, ...account } = rows[0];
    return { account, keyId, holder, reviewer, admin, expiresAt };
  }

  /** Every key, revoked or not, and the sign-ins that are in force. */
  async list(accountName?: string): Promise<KeyRecord[]> {
    const { rows } = await this.database.query<KeyRecord>(
      `SELECT api_keys.id, account_id AS "accountId", name AS account, tier, holder, reviewer, admin,
              api_keys.created_at AS "createdAt", revoked_at AS "revokedAt", expires_at AS "expiresAt", subject
       FROM api_keys JOIN accounts ON accounts.id = account_id
       WHERE ($1::text IS NULL OR name = $1) AND (expires_at IS NULL OR ${IN_FORCE})
       ORDER BY name, api_keys.created_at`,
      [accountName ?? null],
    );
    return rows;
  }
}
