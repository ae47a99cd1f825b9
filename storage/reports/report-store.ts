import { createHash } from 'node:crypto';
import { Problem } from '../../common/problem.js';
import { REPORT_FORMATS, type ReportFormat } from '../../common/report-file.js';
import type { Queryable } from '../database.js';

/** One version of a case's report, under the API's names. */
export interface ReportRecord {
  report_id: string;
  case_id: string;
  number: string;
  version: number;
  reason: string | null;
  issued_by: string;
  issued_at: Date;
}

export interface ListedReport extends ReportRecord {
  superseded_by: string | null;
  sha256: Record<ReportFormat, string>;
}

export interface ReportFile {
  content: Buffer;
  sha256: string;
}

const COLUMNS = 'id AS report_id, case_id, number, version, reason, issued_by, issued_at';

const sha256Of = (content: Uint8Array): string => createHash('sha256').update(content).digest('hex');

/** Issued reports, kept whole. PostgreSQL refuses to alter one, and deletes it only with its case. */
export class ReportStore {
  constructor(private readonly database: Queryable) {}

  /** The year, and a count from 1 in each account. Call it with the case locked. */
  async numberOf(caseId: string, accountId: string): Promise<string> {
    const { rows } = await this.database.query('SELECT number FROM report_numbers WHERE case_id = $1', [
      caseId,
    ]);
    if (rows.length > 0) return rows[0].number;
    const given = await this.database.query(
      `WITH counted AS (
         UPDATE accounts SET reports_numbered = reports_numbered + 1 WHERE id = $2 RETURNING reports_numbered)
       INSERT INTO report_numbers
       SELECT $1, to_char(now() AT TIME ZONE 'UTC', 'YYYY-') || to_char(reports_numbered, 'FM999000000') FROM counted
       RETURNING number`,
      [caseId, accountId],
    );
    return given.rows[0].number;
  }

  /** Stores it and holds on to what it rests on. False if the case has that version already. Call it in a transaction. */
  async add(
    accountId: string,
    report: ReportRecord,
    files: Record<ReportFormat, Uint8Array>,
    sources: { jobIds: string[]; verdictIds: string[] },
  ): Promise<boolean> {
    const { report_id, case_id, number, version, reason, issued_by, issued_at } = report;
    const { rowCount } = await this.database.query(
      `INSERT INTO reports (id, case_id, number, version, reason, issued_by, issued_at, account_id)
       VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (case_id, version) DO NOTHING`,
      [report_id, case_id, number, version, reason, issued_by, issued_at, accountId],
    );
    if (rowCount === 0) return false;
    for (const format of REPORT_FORMATS) {
      const values = [report_id, format, Buffer.from(files[format]), sha256Of(files[format])];
      await this.database.query('INSERT INTO report_files VALUES ($1, $2, $3, $4)', values);
    }
    const held = await this.database.query(
      `WITH held_jobs AS (SELECT id FROM jobs WHERE id = ANY($2) FOR KEY SHARE),
         held_verdicts AS (SELECT id FROM verdicts WHERE id = ANY($3) FOR KEY SHARE)
       INSERT INTO report_sources (report_id, job_id, verdict_id)
       SELECT $1, id, NULL FROM held_jobs UNION ALL SELECT $1, NULL, id FROM held_verdicts`,
      [report_id, sources.jobIds, sources.verdictIds],
    );
    if (held.rowCount === sources.jobIds.length + sources.verdictIds.length) return true;
    throw new Problem(
      'conflict',
      'A job or a finding of the draft was deleted meanwhile. Read the draft again.',
    );
  }

  async find(accountId: string, id: string): Promise<ReportRecord | null> {
    const text = `SELECT ${COLUMNS} FROM reports WHERE account_id = $1 AND id = $2`;
    return (await this.database.query<ReportRecord>(text, [accountId, id])).rows[0] ?? null;
  }

  /** Oldest first. */
  async ofCase(caseId: string): Promise<ListedReport[]> {
    const { rows } = await this.database.query<ListedReport>(
      `SELECT ${COLUMNS}, lead(id) OVER (ORDER BY version) AS superseded_by,
         (SELECT jsonb_object_agg(format, sha256) FROM report_files WHERE report_id = reports.id) AS sha256
       FROM reports WHERE case_id = $1 ORDER BY version`,
      [caseId],
    );
    return rows;
  }

  async file(id: string, format: ReportFormat): Promise<ReportFile> {
    const text = 'SELECT content, sha256 FROM report_files WHERE report_id = $1 AND format = $2';
    const [file] = (await this.database.query<ReportFile>(text, [id, format])).rows;
    if (file && sha256Of(file.content) === file.sha256) return file;
    const detail = `The ${format} file of the issued report ${id} is missing or fails its checksum. Restore it from a backup.`;
    throw new Problem('data_damaged', detail);
  }

  /** The files, of all accounts, that are missing or fail their checksums. */
  async damaged(): Promise<{ report_id: string; format: ReportFormat }[]> {
    const { rows } = await this.database.query(
      `SELECT id AS report_id, wanted AS format FROM reports CROSS JOIN unnest($1::text[]) AS wanted
       LEFT JOIN report_files ON (report_id, format) = (id, wanted)
       WHERE content IS NULL OR encode(sha256(content), 'hex') <> sha256`,
      [REPORT_FORMATS],
    );
    return rows;
  }
}
