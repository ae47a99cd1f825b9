import { randomUUID } from 'node:crypto';
import type { Warning } from '../../common/warning.js';
import type { DroppedObservation, Observation } from '../../genomics/literature/observations.js';
import type { Passage } from '../../genomics/literature/passages.js';
import { type Queryable, toJson } from '../database.js';

export const PAPER_SOURCES = ['attached', 'pubmed_id', 'search'] as const;
export const PAPER_STATUSES = ['queued', 'reading', 'read', 'failed'] as const;
export const DECISIONS = ['accepted', 'struck'] as const;

export interface PaperReading {
  passages: Passage[];
  observations: (Observation & { id: string })[];
  dropped: DroppedObservation[];
  /** Null where no model read the passages. */
  model: string | null;
  /** For a failed paper, the cause. */
  warnings: Warning[];
}

export interface Decision {
  decision: (typeof DECISIONS)[number];
  reviewer: string;
}

export interface Paper {
  id: string;
  source: (typeof PAPER_SOURCES)[number];
  pmid: string | null;
  title: string;
  status: (typeof PAPER_STATUSES)[number];
  reading: PaperReading | null;
  /** By observation. */
  decisions: Record<string, Decision | undefined>;
}

export interface NewPaper extends Pick<Paper, 'source' | 'pmid' | 'title'> {
  identity: string;
  content: Buffer | null;
}

export interface LiteratureSearch {
  status: 'queued' | 'done' | 'failed';
  /** Null unless it is done. */
  hits: number | null;
  failure: string | null;
}

const COLUMNS = 'id, source, pmid, title, status, reading, decisions';
const UNREAD = `status IN ('queued', 'reading')`;

export async function classificationsWithUnreadPapers(database: Queryable): Promise<string[]> {
  const { rows } = await database.query(
    `SELECT classification_id FROM papers WHERE ${UNREAD}
     UNION SELECT classification_id FROM literature_searches WHERE status = 'queued' LIMIT 100`,
  );
  return rows.map((row) => row.classification_id);
}

/** The papers of one classification. */
export class PaperStore {
  constructor(
    private readonly database: Queryable,
    private readonly classificationId: string,
  ) {}

  private query(text: string, ...values: unknown[]) {
    return this.database.query(text, [this.classificationId, ...values]);
  }

  async list(): Promise<Paper[]> {
    return (
      await this.query(`SELECT ${COLUMNS} FROM papers WHERE classification_id = $1 ORDER BY created_at`)
    ).rows;
  }

  async identities(): Promise<string[]> {
    return (await this.query('SELECT identity FROM papers WHERE classification_id = $1')).rows.map(
      (row) => row.identity,
    );
  }

  /** One that is there already is read again, and keeps its decisions. */
  async add({ identity, source, pmid, title, content }: NewPaper): Promise<void> {
    await this.query(
      `INSERT INTO papers (classification_id, id, identity, source, pmid, title, content) VALUES ($1, $2, $3, $4, $5, $6, $7)
       ON CONFLICT (classification_id, identity) DO UPDATE SET status = 'queued', content = $7`,
      ...[randomUUID(), identity, source, pmid, title, content],
    );
  }

  async nextUnread(): Promise<(Paper & { content: Buffer | null }) | null> {
    const text = `SELECT ${COLUMNS}, content FROM papers WHERE classification_id = $1 AND ${UNREAD} ORDER BY created_at LIMIT 1`;
    return (await this.query(text)).rows[0] ?? null;
  }

  async save({ id, title, status, reading }: Paper): Promise<void> {
    const text =
      'UPDATE papers SET title = $3, status = $4, reading = $5, content = NULL WHERE classification_id = $1 AND id = $2';
    await this.query(text, id, title, status, toJson(reading));
  }

  /** False where the paper has no such observation. */
  async decide(id: string, observationId: string, decision: Decision): Promise<boolean> {
    const { rowCount } = await this.query(
      `UPDATE papers SET decisions = decisions || $3 WHERE classification_id = $1 AND id = $2 AND reading -> 'observations' @> $4`,
      ...[id, toJson({ [observationId]: decision }), toJson([{ id: observationId }])],
    );
    return rowCount === 1;
  }

  async remove(id: string): Promise<void> {
    await this.query('DELETE FROM papers WHERE classification_id = $1 AND id = $2', id);
  }

  async search(): Promise<LiteratureSearch | null> {
    return (
      (await this.query('SELECT status, hits, failure FROM literature_searches WHERE classification_id = $1'))
        .rows[0] ?? null
    );
  }

  async saveSearch({ status, hits, failure }: LiteratureSearch): Promise<void> {
    await this.query(
      `INSERT INTO literature_searches VALUES ($1, $2, $3, $4)
       ON CONFLICT (classification_id) DO UPDATE SET status = $2, hits = $3, failure = $4`,
      ...[status, hits, failure],
    );
  }
}
