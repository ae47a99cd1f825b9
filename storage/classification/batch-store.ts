import { randomUUID } from 'node:crypto';
import type { ProblemData } from '../../common/problem.js';
import type { ClassificationRequest } from '../../genomics/classification/request.js';
import { type Database, inTransaction } from '../database.js';
import {
  type Headline,
  type Outcome,
  outcomeColumns,
  type Owned,
  type ReviewStatus,
} from './classification.js';

type MemberRequest = Pick<ClassificationRequest, 'variant_data'> & Partial<ClassificationRequest>;

/** Each member is `shared` with its own fields laid over it. */
export interface BatchRequest {
  shared: Omit<ClassificationRequest, 'variant_data' | 'classification_type'> &
    Partial<ClassificationRequest>;
  members: MemberRequest[];
}

export interface Batch extends Owned {
  total: number;
  done: number;
  createdAt: Date;
}

export interface BatchMember {
  id: string;
  index: number;
  headline: Headline | null;
  error: ProblemData | null;
  reviewStatus: ReviewStatus;
}

export interface ClassifiedMember {
  request: ClassificationRequest;
  outcome: Outcome;
}

export class BatchStore {
  constructor(private readonly database: Database) {}

  async create({ id, accountId, jobId, caseId }: Owned, request: BatchRequest): Promise<void> {
    await this.database.query(
      'INSERT INTO classification_batches (id, account_id, job_id, case_id, request, total) VALUES ($1, $2, $3, $4, $5, $6)',
      [id, accountId, jobId, caseId, JSON.stringify(request), request.members.length],
    );
  }

  async find(id: string): Promise<Batch | null> {
    const { rows } = await this.database.query<Batch>(
      `SELECT id, account_id AS "accountId", job_id AS "jobId", case_id AS "caseId", total, done, created_at AS "createdAt"
       FROM classification_batches WHERE id = $1`,
      [id],
    );
    return rows[0] ?? null;
  }

  /** Null once the batch is finished or deleted. */
  async request(id: string): Promise<BatchRequest | null> {
    const { rows } = await this.database.query('SELECT request FROM classification_batches WHERE id = $1', [
      id,
    ]);
    return rows[0]?.request ?? null;
  }

  /** Stores the members from index `first` on. False if the batch is gone, or another attempt has stored them. */
  addMembers(batch: Owned, first: number, members: ClassifiedMember[]): Promise<boolean> {
    const values: unknown[] = [batch.accountId, batch.jobId, batch.caseId, batch.id];
    const rows = members.map(({ request, outcome }, offset) => {
      const status = outcome.error ? 'failed' : 'completed';
      const own = [randomUUID(), first + offset, status, JSON.stringify(request), ...outcomeColumns(outcome)];
      return `($1, $2, $3, $4, ${own.map((value) => `$${values.push(value)}`).join(', ')})`;
    });
    return inTransaction(this.database, async (connection) => {
      // A deletion locks the case or the job and then the batch; the same order here avoids a deadlock.
      await connection.query('SELECT FROM cases WHERE id = $1 FOR KEY SHARE', [batch.caseId]);
      await connection.query('SELECT FROM jobs WHERE id = $1 FOR KEY SHARE', [batch.jobId]);
      const { rowCount } = await connection.query(
        `UPDATE classification_batches SET done = $3, request = CASE WHEN $3 < total THEN request END
         WHERE id = $1 AND done = $2`,
        [batch.id, first, first + members.length],
      );
      if (rowCount === 0) return false;
      await connection.query(
        `INSERT INTO classifications (account_id, job_id, case_id, batch_id, id, batch_index, status, request, result, headline, error)
         VALUES ${rows.join(', ')}`,
        values,
      );
      return true;
    });
  }

  async members(id: string): Promise<BatchMember[]> {
    const { rows } = await this.database.query<BatchMember>(
      `SELECT id, batch_index AS index, headline, error, review_status AS "reviewStatus"
       FROM classifications WHERE batch_id = $1 ORDER BY batch_index`,
      [id],
    );
    return rows;
  }

  /** With its members and their reviews. */
  async remove(id: string): Promise<void> {
    await this.database.query('DELETE FROM classification_batches WHERE id = $1', [id]);
  }
}
