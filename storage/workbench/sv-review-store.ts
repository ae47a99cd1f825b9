import type { Assembly } from '../../common/assembly.js';
import { Problem } from '../../common/problem.js';
import type { Rank, StructuralVariant } from '../../genomics/structural/annotation.js';
import { AuditLog } from '../audit/audit-log.js';
import type { Signature } from '../classification/review-store.js';
import { type Database, inTransaction, toJson } from '../database.js';
import type { Job } from '../jobs/job.js';
import { BREAKPOINT_TOLERANCE, isSameEvent, type PlacedEvent } from '../variant-tables/alleles.js';

const FORMAT_VERSION = 1;

/** One review of a structural variant, under the API's names. */
export interface SvReview extends PlacedEvent {
  job_id: string;
  row_id: number;
  revision: number;
  /** Null for a withdrawal. */
  class: Rank | null;
  reason: string | null;
  reviewer: string;
  reviewed_at: Date;
  format_version: number;
}

/** The last review of a row, unless that was a withdrawal. */
export type SvVerdict = SvReview & { class: Rank };

export interface SvDecision extends PlacedEvent, Pick<SvReview, 'row_id' | 'class' | 'reason'> {
  /** The revision that the reviewer read, if they say. */
  revision?: number;
}

const COLUMNS = 'job_id, row_id, revision, class, reason, reviewer, contig, format_version, sv';

const STANDS = `class IS NOT NULL AND NOT EXISTS (
  SELECT FROM sv_reviews AS later
  WHERE (later.job_id, later.row_id) = (sv_reviews.job_id, sv_reviews.row_id) AND later.revision > sv_reviews.revision)`;

export function statusOf(review: {
  class: Rank | null;
  sv: Pick<StructuralVariant, 'rank'>;
}): 'approved' | 'overridden' | 'withdrawn' {
  if (review.class === null) return 'withdrawn';
  return review.class === review.sv.rank ? 'approved' : 'overridden';
}

function requireNext(decision: SvDecision, last: Pick<SvReview, 'revision' | 'class'> | undefined): void {
  const revision = last?.revision ?? 0;
  if (decision.revision !== undefined && decision.revision !== revision) {
    const detail = `The variant's review is at revision ${revision}, not ${decision.revision}. Read it again before you sign.`;
    throw new Problem('conflict', detail);
  }
  if (decision.class === null && !last?.class)
    throw new Problem('conflict', 'The variant has no verdict to withdraw.');
}

export class SvReviewStore {
  constructor(private readonly database: Database) {}

  /** Writes the review and its audit entry, or neither. */
  record(job: Job, decision: SvDecision, signature: Omit<Signature, 'via'>): Promise<void> {
    const { row_id, reason, contig, sv } = decision;
    const { reviewId, reviewer, keyId, requestId } = signature;
    return inTransaction(this.database, async (connection) => {
      // The lock puts a job's reviews in line, and holds off its deletion.
      const locked = await connection.query('SELECT FROM jobs WHERE id = $1 FOR NO KEY UPDATE', [job.id]);
      if (locked.rowCount === 0) throw new Problem('not_found', 'The job was deleted.');
      const { rows } = await connection.query(
        'SELECT revision, class FROM sv_reviews WHERE job_id = $1 AND row_id = $2 ORDER BY revision DESC LIMIT 1',
        [job.id, row_id],
      );
      requireNext(decision, rows[0]);
      await connection.query(
        `INSERT INTO sv_reviews (${COLUMNS}, id, account_id, assembly, span)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, int8range($13, $14, '[]'))`,
        [
          ...[job.id, row_id, (rows[0]?.revision ?? 0) + 1, decision.class, reason, reviewer],
          ...[contig, FORMAT_VERSION, toJson(sv), reviewId, job.accountId, job.options.assembly],
          ...[Math.min(sv.start, sv.end), sv.end],
        ],
      );
      await new AuditLog(connection).record({
        ...{ accountId: job.accountId, keyId, holder: reviewer, requestId },
        action: `sv.${statusOf(decision)}`,
        subject: `${job.id}/variants/${row_id}`,
      });
    });
  }

  async has(reviewId: string): Promise<boolean> {
    return (await this.database.query('SELECT FROM sv_reviews WHERE id = $1', [reviewId])).rowCount === 1;
  }

  /** Oldest first. */
  history(jobId: string, rowId: number): Promise<SvReview[]> {
    return this.select('job_id = $1 AND row_id = $2 ORDER BY revision', [jobId, rowId]);
  }

  /** The newest first. */
  verdictsOfJobs(jobIds: readonly string[]): Promise<SvVerdict[]> {
    return this.select(`job_id = ANY($1) AND ${STANDS} ORDER BY reviewed_at DESC`, [jobIds]);
  }

  /** The account's verdicts on this event as any caller may have placed it, the newest first. */
  async verdictsOnEvent(accountId: string, assembly: Assembly, event: PlacedEvent): Promise<SvVerdict[]> {
    const { contig, sv } = event;
    const near = await this.select<SvVerdict>(
      `account_id = $1 AND assembly = $2 AND contig = $3 AND span && int8range($4, $5, '[]') AND ${STANDS}
       ORDER BY reviewed_at DESC`,
      [accountId, assembly, contig, sv.start - BREAKPOINT_TOLERANCE, sv.end + BREAKPOINT_TOLERANCE],
    );
    return near.filter((verdict) => isSameEvent(assembly, event, verdict));
  }

  private async select<Row extends SvReview>(condition: string, values: unknown[]): Promise<Row[]> {
    const text = `SELECT ${COLUMNS}, reviewed_at FROM sv_reviews WHERE ${condition}`;
    return (await this.database.query<Row>(text, values)).rows;
  }
}
