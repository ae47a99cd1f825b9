import type { Queryable } from '../database.js';

/** Who did what to which thing. It holds ids and never patient text, so it outlives a deletion. */
export interface AuditEvent {
  accountId: string;
  /** Null for the operator. */
  keyId?: string | null;
  holder?: string | null;
  action: string;
  subject?: string | null;
  requestId?: string | null;
}

export interface AuditEntry {
  id: number;
  at: Date;
  account: string;
  key_id: string | null;
  holder: string | null;
  action: string;
  subject: string | null;
  request_id: string | null;
}

export class AuditLog {
  constructor(private readonly database: Queryable) {}

  async record(event: AuditEvent): Promise<void> {
    await this.database.query(
      'INSERT INTO audit_log (account_id, key_id, holder, action, subject, request_id) VALUES ($1, $2, $3, $4, $5, $6)',
      [event.accountId, event.keyId, event.holder, event.action, event.subject, event.requestId],
    );
  }

  /** Newest first. */
  async list(filter: { accountId?: string; before?: number; limit: number }): Promise<AuditEntry[]> {
    const { rows } = await this.database.query<AuditEntry>(
      `SELECT audit_log.id, at, name AS account, key_id, holder, action, subject, request_id
       FROM audit_log JOIN accounts ON accounts.id = account_id
       WHERE ($1::uuid IS NULL OR account_id = $1) AND ($2::bigint IS NULL OR audit_log.id < $2)
       ORDER BY audit_log.id DESC LIMIT $3`,
      [filter.accountId, filter.before, filter.limit],
    );
    return rows;
  }
}
