import { type Queryable, toJson } from '../database.js';
import type { CaseDetails, CaseRecord, CaseStatus, JobLink } from './case.js';

const CASE_FORMAT = 1;

export interface CaseSearch {
  limit: number;
  /** Part of a case's name, a patient id or a sample name, in any letter case. */
  q?: string;
  status?: CaseStatus;
  assignee?: string;
  /** The last case of the page before. */
  after?: { createdAt: Date; id: string };
}

export type ListedCase = CaseRecord & { jobCount: number };

type CaseRow = Omit<CaseRecord, keyof CaseDetails> & { details: CaseDetails };

const COLUMNS = `id, account_id AS "accountId", revision, status, assignee, details, created_at AS "createdAt",
  updated_at AS "updatedAt", closed_at AS "closedAt"`;

function recordOf({ details, ...row }: CaseRow): CaseRecord {
  return { ...details, ...row };
}

/** Letter case is folded here, since the database's locale may know only ASCII. */
function searchText(names: (string | null)[]): string {
  return names.filter(Boolean).join('\n').toLowerCase();
}

function namesOf({ name, people }: CaseDetails): string {
  return searchText([name, ...people.flatMap((one) => [one.id, one.patient_id, ...one.sample_names])]);
}

export class CaseStore {
  constructor(private readonly database: Queryable) {}

  async create(
    { id, accountId, assignee }: Pick<CaseRecord, 'id' | 'accountId' | 'assignee'>,
    details: CaseDetails,
  ): Promise<void> {
    await this.database.query(
      `INSERT INTO cases (id, account_id, status, assignee, format_version, details, names)
       VALUES ($1, $2, 'open', $3, $4, $5, $6)`,
      [id, accountId, assignee, CASE_FORMAT, toJson(details), namesOf(details)],
    );
  }

  /** Any account's case. With `lock`, nobody else changes it until the transaction ends. */
  async find(id: string, { lock = false } = {}): Promise<CaseRecord | null> {
    const { rows } = await this.database.query<CaseRow>(
      `SELECT ${COLUMNS} FROM cases WHERE id = $1 ${lock ? 'FOR NO KEY UPDATE' : ''}`,
      [id],
    );
    return rows[0] ? recordOf(rows[0]) : null;
  }

  /** Newest first. */
  async list(accountId: string, { limit, q, status, assignee, after }: CaseSearch): Promise<ListedCase[]> {
    const { rows } = await this.database.query<CaseRow & { jobs: number }>(
      `SELECT ${COLUMNS}, (SELECT count(*) FROM case_jobs WHERE case_id = cases.id) AS jobs FROM cases
       WHERE account_id = $1 AND ($2::text IS NULL OR status = $2) AND ($3::text IS NULL OR assignee = $3)
         AND ($4::timestamptz IS NULL OR (created_at, id) < ($4, $5))
         AND ($6::text IS NULL OR (trigrams(search_text) @> trigrams($6) AND strpos(search_text, $6) > 0))
       ORDER BY created_at DESC, id DESC LIMIT $7`,
      [accountId, status, assignee, after?.createdAt, after?.id, q?.toLowerCase(), limit],
    );
    return rows.map((row) => ({ ...recordOf(row), jobCount: row.jobs }));
  }

  /** False, with nothing changed, where the case is no longer at that revision. */
  async update(
    { id, revision }: Pick<CaseRecord, 'id' | 'revision'>,
    details: CaseDetails,
    assignee: string | null,
  ): Promise<boolean> {
    const { rowCount } = await this.database.query(
      `UPDATE cases SET details = $2, format_version = $3, assignee = $4, names = $5, revision = revision + 1,
         updated_at = now() WHERE id = $1 AND revision = $6`,
      [id, toJson(details), CASE_FORMAT, assignee, namesOf(details), revision],
    );
    return rowCount === 1;
  }

  async setStatus(id: string, status: CaseStatus): Promise<void> {
    await this.database.query(
      `UPDATE cases SET status = $2, updated_at = now(),
         closed_at = CASE WHEN $2 IN ('reported', 'closed') THEN coalesce(closed_at, now()) END
       WHERE id = $1`,
      [id, status],
    );
  }

  /** Gives the ids of the jobs that no other case holds. */
  async remove(id: string): Promise<string[]> {
    const { rows } = await this.database.query(
      `SELECT job_id FROM case_jobs AS own WHERE case_id = $1
         AND NOT EXISTS (SELECT FROM case_jobs WHERE job_id = own.job_id AND case_id <> $1)`,
      [id],
    );
    await this.database.query('DELETE FROM cases WHERE id = $1', [id]);
    return rows.map((row) => row.job_id);
  }

  /** In the order in which they were linked. */
  async links(caseId: string): Promise<JobLink[]> {
    const { rows } = await this.database.query<JobLink>(
      'SELECT job_id AS "jobId", samples FROM case_jobs WHERE case_id = $1 ORDER BY position',
      [caseId],
    );
    return rows;
  }

  async link(caseId: string, { jobId, samples }: JobLink, jobName: string): Promise<void> {
    const names = searchText([jobName, ...(samples ?? []).map(({ sample }) => sample)]);
    await this.database.query(
      `INSERT INTO case_jobs (case_id, job_id, samples, names) VALUES ($1, $2, $3, $4)
       ON CONFLICT (case_id, job_id) DO UPDATE SET samples = excluded.samples, names = excluded.names`,
      [caseId, jobId, samples && toJson(samples), names],
    );
  }

  async unlink(caseId: string, jobId: string): Promise<void> {
    await this.database.query('DELETE FROM case_jobs WHERE case_id = $1 AND job_id = $2', [caseId, jobId]);
  }

  /** The assembly of the case's jobs; null while it has none. */
  async assemblyOf(caseId: string): Promise<string | null> {
    const { rows } = await this.database.query(
      `SELECT options->>'assembly' AS assembly FROM case_jobs JOIN jobs ON jobs.id = job_id WHERE case_id = $1 LIMIT 1`,
      [caseId],
    );
    return rows[0]?.assembly ?? null;
  }

  /** Gives a reanalysis the place of the job that it repeats: in each case, and as a case of its own. */
  async followReanalysis(earlierId: string, jobId: string): Promise<void> {
    await this.database.query(
      `WITH linked AS (
         INSERT INTO case_jobs (case_id, job_id, samples, names)
         SELECT case_id, $2, samples, names FROM case_jobs WHERE job_id = $1 ON CONFLICT DO NOTHING)
       INSERT INTO job_cases (job_id, phenotype_terms, indication_genes, secondary_findings, pedigree)
       SELECT $2, phenotype_terms, indication_genes, secondary_findings, pedigree FROM job_cases WHERE job_id = $1
       ON CONFLICT DO NOTHING`,
      [earlierId, jobId],
    );
  }

  /** The cases that hold the job, in the order in which they took it. */
  async idsOfJob(jobId: string): Promise<string[]> {
    const { rows } = await this.database.query(
      'SELECT case_id FROM case_jobs WHERE job_id = $1 ORDER BY position',
      [jobId],
    );
    return rows.map((row) => row.case_id);
  }
}
