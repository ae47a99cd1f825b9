import { type Queryable, toJson } from '../database.js';

export const ALERT_KINDS = ['evidence_changed', 'new_candidate', 'reanalysis_failed'] as const;

export interface NewAlert {
  kind: (typeof ALERT_KINDS)[number];
  /** A case gets one alert of a kind for each. */
  identity: string;
  variant: string;
  message: string;
}

export interface Alert extends Omit<NewAlert, 'identity'> {
  alert_id: string;
  case_id: string;
  case_name: string;
  created_at: Date;
  dismissed_at: Date | null;
  dismissed_by: string | null;
}

export interface CaseRef {
  accountId: string;
  caseId: string;
}

export class AlertStore {
  constructor(private readonly database: Queryable) {}

  /** The case after `afterId`, of one account or of any, in the order of their ids. */
  async nextCase(accountId: string | null, afterId: string): Promise<CaseRef | null> {
    const { rows } = await this.database.query(
      `SELECT account_id AS "accountId", id AS "caseId" FROM cases WHERE id > $2 AND ($1::uuid IS NULL OR account_id = $1) ORDER BY id LIMIT 1`,
      [accountId, afterId],
    );
    return rows[0] ?? null;
  }

  async raise({ accountId, caseId }: CaseRef, alerts: readonly NewAlert[]): Promise<void> {
    await this.database.query(
      `INSERT INTO alerts (account_id, case_id, kind, identity, variant, message)
       SELECT $1, $2, * FROM jsonb_to_recordset($3) AS given (kind text, identity text, variant text, message text) ON CONFLICT DO NOTHING`,
      [accountId, caseId, toJson(alerts)],
    );
  }

  /** The oldest first. */
  async list(
    accountId: string,
    {
      caseId,
      dismissed,
      limit,
      offset,
    }: { caseId?: string; dismissed: boolean; limit: number; offset: number },
  ): Promise<Alert[]> {
    const { rows } = await this.database.query(
      `SELECT alerts.id AS alert_id, case_id, details ->> 'name' AS case_name, kind, variant, message, alerts.created_at, dismissed_at, dismissed_by
       FROM alerts JOIN cases ON cases.id = case_id
       WHERE alerts.account_id = $1 AND ($2::text IS NULL OR case_id = $2) AND dismissed_at IS ${dismissed ? 'NOT' : ''} NULL
       ORDER BY alerts.created_at, alerts.id LIMIT $3 OFFSET $4`,
      [accountId, caseId, limit, offset],
    );
    return rows;
  }

  /** False where the account has no such alert. The first to dismiss it stays on record. */
  async dismiss(accountId: string, id: string, holder: string): Promise<boolean> {
    const { rowCount } = await this.database.query(
      `UPDATE alerts SET dismissed_by = coalesce(dismissed_by, $3), dismissed_at = coalesce(dismissed_at, now()) WHERE account_id = $1 AND id::text = $2`,
      [accountId, id, holder],
    );
    return rowCount === 1;
  }

  async unannounced(caseId: string): Promise<{ id: string; kind: NewAlert['kind'] }[]> {
    return (
      await this.database.query(
        'SELECT id, kind FROM alerts WHERE case_id = $1 AND NOT announced AND dismissed_at IS NULL',
        [caseId],
      )
    ).rows;
  }

  async markAnnounced(id: string): Promise<void> {
    await this.database.query('UPDATE alerts SET announced = true WHERE id = $1', [id]);
  }

  async baseline(caseId: string): Promise<string[] | null> {
    return (
      (await this.database.query('SELECT candidates FROM candidate_baselines WHERE case_id = $1', [caseId]))
        .rows[0]?.candidates ?? null
    );
  }

  async saveBaseline(caseId: string, candidates: string[]): Promise<void> {
    await this.database.query('INSERT INTO candidate_baselines VALUES ($1, $2) ON CONFLICT DO NOTHING', [
      caseId,
      toJson(candidates),
    ]);
  }

  async forgetBaseline(caseId: string): Promise<void> {
    await this.database.query('DELETE FROM candidate_baselines WHERE case_id = $1', [caseId]);
  }
}
