import type { JobState, JobStatus } from '../../common/job-state.js';
import type { Warning } from '../../common/warning.js';
import { type Database, inTransaction, type Queryable, toJson } from '../database.js';
import { SharedQuery } from '../shared-query.js';
import type { Job, JobFile, Sample } from './job.js';

export type NewJob = Pick<
  Job,
  'id' | 'accountId' | 'kind' | 'options' | 'inputs' | 'webhookUrl' | 'bundleId' | 'reference'
> &
  Partial<Pick<Job, 'details' | 'samples' | 'files'>>;

/** What a step learned. Recording it twice gives the same job. */
export interface JobFindings {
  counts?: object;
  warnings?: Record<string, Warning[]>;
  details?: Record<string, unknown>;
  files?: JobFile[];
  /** Replaces the job's samples. */
  samples?: Sample[];
}

export interface JobPage {
  limit: number;
  status?: JobStatus;
  /** Part of the name of the job or of one of its samples, in any letter case. */
  q?: string;
  /** The last job of the page before. */
  after?: { createdAt: Date; id: string };
}

const SELECT_JOBS = `
  SELECT jobs.id, account_id AS "accountId", accounts.name AS "accountName", kind, options, inputs,
    webhook_url AS "webhookUrl", bundle_id AS "bundleId", reference, attempt, started_attempt AS "startedAttempt",
    status, state, step_progress AS "stepProgress", counts, warnings, details, error,
    jobs.created_at AS "createdAt", updated_at AS "updatedAt",
    (SELECT coalesce(json_agg(json_build_object('name', name, 'relationship', relationship, 'sex', sex, 'role', role)
       ORDER BY position), '[]') FROM samples WHERE job_id = jobs.id) AS samples,
    (SELECT coalesce(json_agg(json_build_object('name', name, 'kind', kind, 'sample', sample, 'bytes', bytes,
       'sha256', sha256, 'blobKey', blob_key) ORDER BY position), '[]') FROM job_files WHERE job_id = jobs.id) AS files
  FROM jobs JOIN accounts ON accounts.id = account_id`;

export function firstState({
  id,
  kind,
}: Pick<Job, 'id' | 'kind'>): JobState & { status: 'upload_pending' | 'queued' } {
  const status = kind === 'calling' ? 'upload_pending' : 'queued';
  return { job_id: id, status, step: null, progress: 0, steps: [], pause_requested: false, error_code: null };
}

async function saveFilesAndSamples(
  connection: Queryable,
  jobId: string,
  { files, samples }: JobFindings,
): Promise<void> {
  if (files?.length) {
    await connection.query(
      `INSERT INTO job_files (job_id, name, kind, sample, bytes, sha256, blob_key)
       SELECT $1, name, kind, sample, bytes, sha256, "blobKey"
       FROM jsonb_to_recordset($2) AS file (name text, kind text, sample text, bytes bigint, sha256 text, "blobKey" text)
       ON CONFLICT (job_id, name) DO UPDATE
       SET bytes = excluded.bytes, sha256 = excluded.sha256, blob_key = excluded.blob_key`,
      [jobId, toJson(files)],
    );
  }
  if (samples) {
    await connection.query('DELETE FROM samples WHERE job_id = $1', [jobId]);
    await connection.query(
      `INSERT INTO samples (job_id, position, name, relationship, sex, role)
       SELECT $1, position, sample->>'name', sample->>'relationship', sample->>'sex', sample->>'role'
       FROM jsonb_array_elements($2) WITH ORDINALITY AS given (sample, position)`,
      [jobId, toJson(samples)],
    );
  }
}

/** Jobs and what they hold. Their status is `JobStatusStore`'s. */
export class JobStore {
  private readonly byId = new SharedQuery(async (id): Promise<Job | null> => {
    const query = { name: 'find-job', text: `${SELECT_JOBS} WHERE jobs.id = $1`, values: [id] };
    return (await this.database.query<Job>(query)).rows[0] ?? null;
  });

  constructor(private readonly database: Database) {}

  /** `alongside` runs in the same transaction, and can refuse the job by throwing. */
  async create(job: NewJob, alongside?: (connection: Queryable) => Promise<void>): Promise<void> {
    const state = firstState(job);
    await inTransaction(this.database, async (connection) => {
      await connection.query(
        `INSERT INTO jobs (id, account_id, kind, options, inputs, webhook_url, bundle_id, reference, details, status, state)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`,
        [
          job.id,
          job.accountId,
          job.kind,
          toJson(job.options),
          toJson(job.inputs),
          job.webhookUrl,
          job.bundleId,
          toJson(job.reference),
          toJson(job.details ?? {}),
          state.status,
          toJson(state),
        ],
      );
      await saveFilesAndSamples(connection, job.id, job);
      await alongside?.(connection);
    });
  }

  /** Any account's job. Routes go through `ownJob`. */
  async find(id: string): Promise<Job | null> {
    return (await this.byId.ask(id)).result;
  }

  /** Newest first. */
  async list(
    accountId: string,
    { limit, status, q, after }: JobPage,
  ): Promise<{ jobs: Job[]; total: number }> {
    const matching = `account_id = $1 AND ($2::text IS NULL OR status = $2)
      AND ($3::text IS NULL OR strpos(lower(options->>'sample_name'), lower($3)) > 0
        OR EXISTS (SELECT FROM samples WHERE job_id = jobs.id AND strpos(lower(samples.name), lower($3)) > 0))`;
    const [page, count] = await Promise.all([
      this.database.query<Job>(
        `${SELECT_JOBS} WHERE ${matching} AND ($4::timestamptz IS NULL OR (jobs.created_at, jobs.id) < ($4, $5))
         ORDER BY jobs.created_at DESC, jobs.id DESC LIMIT $6`,
        [accountId, status, q, after?.createdAt, after?.id, limit],
      ),
      this.database.query(`SELECT count(*) AS total FROM jobs WHERE ${matching}`, [accountId, status, q]),
    ]);
    return { jobs: page.rows, total: count.rows[0].total };
  }

  async record(id: string, findings: JobFindings): Promise<void> {
    await inTransaction(this.database, async (connection) => {
      const { rowCount } = await connection.query(
        `UPDATE jobs SET counts = coalesce($2, counts), warnings = warnings || $3, details = details || $4, updated_at = now()
         WHERE id = $1`,
        [
          id,
          findings.counts && toJson(findings.counts),
          toJson(findings.warnings ?? {}),
          toJson(findings.details ?? {}),
        ],
      );
      if (rowCount === 1) await saveFilesAndSamples(connection, id, findings);
    });
  }

  /** Those of the ids that are jobs, each with its status. */
  async statusesOf(ids: string[]): Promise<Map<string, JobStatus>> {
    const { rows } = await this.database.query('SELECT id, status FROM jobs WHERE id = ANY($1)', [ids]);
    return new Map(rows.map(({ id, status }) => [id, status]));
  }

  /** The jobs that were accepted with a bundle, oldest first. */
  async usingBundle(bundleId: string): Promise<{ id: string; status: JobStatus }[]> {
    return (
      await this.database.query('SELECT id, status FROM jobs WHERE bundle_id = $1 ORDER BY created_at', [
        bundleId,
      ])
    ).rows;
  }

  async countByStatus(): Promise<{ status: JobStatus; count: number }[]> {
    return (await this.database.query('SELECT status, count(*) FROM jobs GROUP BY status')).rows;
  }
}
