import { randomUUID } from 'node:crypto';
import type { Assembly } from '../../common/assembly.js';
import type { BlobStore } from '../blobs/blob-store.js';
import type { RecordedBlob } from '../blobs/checked.js';
import { digestOfFile } from '../blobs/transfers.js';
import { CaseTableStore } from '../../storage/cases/case-table-store.js';
import { type Database, inTransaction, type Queryable } from '../database.js';
import { SEGMENT_FORMAT } from './segment.js';

export const SEGMENTS_PREFIX = 'allele-index';
/** Segments are merged this many at a time, each with others of about as many jobs. */
export const MERGED_AT_ONCE = 8;
const LARGEST_MERGED_BYTES = 512 * 2 ** 20;
const PUT_OFF = `now() + interval '1 hour'`;

export interface Segment {
  prefix: string;
  sha256: string;
}

export interface SegmentOwner {
  accountId: string;
  assembly: Assembly;
}

export interface JobSlots {
  jobId: string;
  firstSlot: number;
  slots: number;
  hasEvents: boolean;
}

export type Chore = { jobId: string } | (SegmentOwner & { segments: Segment[] });

export function blobOfSegment({ prefix, sha256 }: Segment): RecordedBlob {
  return { blobKey: `${prefix}/segment.parquet`, sha256 };
}

/** Which segments make up each account's allele index, and which slots each job has in them. */
export class AlleleIndexStore {
  constructor(private readonly database: Database) {}

  /** Notes that the job has a table. False if it is indexed already, or has been deleted. */
  async expect(jobId: string): Promise<boolean> {
    const { rows } = await this.database.query(
      `INSERT INTO indexed_jobs (job_id) SELECT id FROM jobs WHERE id = $1
       ON CONFLICT (job_id) DO UPDATE SET due_at = now() RETURNING segment`,
      [jobId],
    );
    return rows[0]?.segment === null;
  }

  /** Gives the first of as many new slots. */
  async takeSlots(accountId: string, count: number): Promise<number> {
    const { rows } = await this.database.query(
      'UPDATE accounts SET slots_numbered = slots_numbered + $2 WHERE id = $1 RETURNING slots_numbered - $2 AS first',
      [accountId, count],
    );
    return rows[0].first;
  }

  async jobsIn(segments: readonly Segment[]): Promise<JobSlots[]> {
    const { rows } = await this.database.query<JobSlots>(
      `SELECT job_id AS "jobId", first_slot AS "firstSlot", slots, has_events AS "hasEvents"
       FROM indexed_jobs WHERE segment = ANY($1)`,
      [segments.map(({ prefix }) => prefix)],
    );
    return rows;
  }

  /** Stores the file as the segment of these jobs, in place of `replaced`. Jobs deleted meanwhile make it stale. */
  async add(
    blobs: BlobStore,
    path: string,
    { accountId, assembly }: SegmentOwner,
    jobs: readonly JobSlots[],
    replaced: readonly Segment[] = [],
  ): Promise<void> {
    const prefix = `${SEGMENTS_PREFIX}/${randomUUID()}`;
    const { bytes, sha256 } = await digestOfFile(path);
    await new CaseTableStore(this.database).expect(prefix);
    await blobs.publish(blobOfSegment({ prefix, sha256 }).blobKey, path);
    await inTransaction(this.database, async (connection) => {
      await connection.query('DELETE FROM blob_sweeps WHERE prefix = $1', [prefix]);
      await connection.query(
        `INSERT INTO allele_segments (prefix, account_id, assembly, format_version, bytes, sha256, jobs, stale)
         VALUES ($1, $2, $3, $4, $5, $6, $7, false)`,
        [prefix, accountId, assembly, SEGMENT_FORMAT, bytes, sha256, jobs.length],
      );
      const { rowCount } = await connection.query(
        `UPDATE indexed_jobs SET segment = $1, first_slot = "firstSlot", slots = given.slots, has_events = "hasEvents"
         FROM json_to_recordset($2) AS given ("jobId" text, "firstSlot" integer, slots integer, "hasEvents" boolean)
         WHERE job_id = "jobId" AND (segment IS NULL OR segment = ANY($3))`,
        [prefix, JSON.stringify(jobs), replaced.map((segment) => segment.prefix)],
      );
      if (rowCount! < jobs.length)
        await connection.query('UPDATE allele_segments SET stale = true WHERE prefix = $1', [prefix]);
      await this.forget(rowCount === 0 ? [...replaced, { prefix }] : replaced, connection);
    });
  }

  /** The jobs that are still in these segments will be indexed again. */
  async forget(
    segments: readonly Pick<Segment, 'prefix'>[],
    connection: Queryable = this.database,
  ): Promise<void> {
    await connection.query('DELETE FROM allele_segments WHERE prefix = ANY($1)', [
      segments.map(({ prefix }) => prefix),
    ]);
  }

  /** Those of the prefixes that are segments. */
  async existing(prefixes: readonly string[]): Promise<Set<string>> {
    const text = 'SELECT prefix FROM allele_segments WHERE prefix = ANY($1)';
    return new Set((await this.database.query(text, [prefixes])).rows.map(({ prefix }) => prefix));
  }

  /** What the index needs next: a deleted job's calls removed, segments merged, or a job indexed. */
  async nextChore(): Promise<Chore | null> {
    const { rows: merges } = await this.database.query(
      `SELECT account_id AS "accountId", assembly,
         (array_agg(json_build_object('prefix', prefix, 'sha256', sha256) ORDER BY bytes))[:$1] AS segments
       FROM allele_segments WHERE due_at <= now() AND (stale OR bytes <= $2)
       GROUP BY account_id, assembly, stale, CASE WHEN stale THEN prefix END, floor(log($1, jobs + 0.5))
       HAVING stale OR count(*) >= $1 ORDER BY stale DESC LIMIT 1`,
      [MERGED_AT_ONCE, LARGEST_MERGED_BYTES],
    );
    if (merges.length > 0) return merges[0];
    const { rows: jobs } = await this.database.query(
      `SELECT job_id AS "jobId" FROM indexed_jobs JOIN jobs ON jobs.id = job_id
       WHERE segment IS NULL AND due_at <= now() AND status = 'completed' ORDER BY created_at LIMIT 1`,
    );
    return jobs[0] ?? null;
  }

  /** So that a chore that keeps failing holds up no other. */
  async putOff(chore: Chore): Promise<void> {
    if ('jobId' in chore) {
      await this.database.query(`UPDATE indexed_jobs SET due_at = ${PUT_OFF} WHERE job_id = $1`, [
        chore.jobId,
      ]);
    } else {
      await this.database.query(`UPDATE allele_segments SET due_at = ${PUT_OFF} WHERE prefix = ANY($1)`, [
        chore.segments.map(({ prefix }) => prefix),
      ]);
    }
  }
}
