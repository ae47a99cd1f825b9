import type { Queryable } from '../database.js';
import type { Tag } from '../variant-tables/filters/notes.js';

/** Has either a tag or a text. */
export interface VariantNote {
  id: string;
  /** The row's `ALLELE_IDENTITY`. */
  allele: string;
  tag: Tag | null;
  text: string | null;
  author: string;
  createdAt: Date;
}

const COLUMNS = 'id, allele, tag, text, author, created_at AS "createdAt"';

/** The tags and notes on one case's variants. */
export class NoteStore {
  constructor(
    private readonly database: Queryable,
    private readonly caseId: string,
  ) {}

  /** Oldest first. */
  async list(): Promise<VariantNote[]> {
    const text = `SELECT ${COLUMNS} FROM variant_notes WHERE case_id = $1 ORDER BY created_at, id`;
    return (await this.database.query(text, [this.caseId])).rows;
  }

  async count(): Promise<number> {
    const text = 'SELECT count(*) FROM variant_notes WHERE case_id = $1';
    return (await this.database.query(text, [this.caseId])).rows[0].count;
  }

  /** A tag that the variant already has stays with whoever gave it first. */
  async add({ id, allele, tag, text, author }: Omit<VariantNote, 'createdAt'>): Promise<VariantNote> {
    const { rows } = await this.database.query(
      `INSERT INTO variant_notes (id, case_id, allele, tag, text, author) VALUES ($1, $2, $3, $4, $5, $6)
       ON CONFLICT (case_id, md5(allele), tag) DO UPDATE SET tag = excluded.tag RETURNING ${COLUMNS}`,
      [id, this.caseId, allele, tag, text, author],
    );
    return rows[0];
  }

  /** False where the case has none with that id. */
  async remove(id: string): Promise<boolean> {
    const text = 'DELETE FROM variant_notes WHERE case_id = $1 AND id = $2';
    return (await this.database.query(text, [this.caseId, id])).rowCount === 1;
  }
}
