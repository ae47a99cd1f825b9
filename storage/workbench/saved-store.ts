import { Problem } from '../../common/problem.js';
import {
  SECONDARY_FINDINGS_GENES,
  SECONDARY_FINDINGS_VERSION,
} from '../../genomics/rows/secondary-findings.js';
import { type Queryable, toJson } from '../database.js';

const MOST_PER_ACCOUNT = 1000;

export interface Saved<Content> {
  name: string;
  description: string | null;
  content: Content;
  /** Of an imported panel, until it is edited. */
  version?: string | null;
  /** Null for what is built in. */
  updatedAt: Date | null;
}

export const BUILT_IN_PANELS: readonly Saved<string[]>[] = [
  {
    name: 'acmg_sf',
    description: SECONDARY_FINDINGS_VERSION,
    version: SECONDARY_FINDINGS_VERSION,
    content: [...SECONDARY_FINDINGS_GENES],
    updatedAt: null,
  },
];

const COLUMNS = 'name, description, content, version, updated_at AS "updatedAt"';

/** Things that an account keeps by name. */
export class SavedStore<Content> {
  constructor(
    private readonly database: Queryable,
    private readonly table: 'saved_filters' | 'gene_panels',
    private readonly accountId: string,
  ) {}

  async list(): Promise<Saved<Content>[]> {
    const text = `SELECT ${COLUMNS} FROM ${this.table} WHERE account_id = $1 ORDER BY name`;
    return (await this.database.query(text, [this.accountId])).rows;
  }

  async find(name: string): Promise<Saved<Content> | null> {
    const text = `SELECT ${COLUMNS} FROM ${this.table} WHERE account_id = $1 AND name = $2`;
    return (await this.database.query(text, [this.accountId, name])).rows[0] ?? null;
  }

  async save({
    name,
    description,
    content,
    version,
  }: Omit<Saved<Content>, 'updatedAt'>): Promise<Saved<Content>> {
    const { rows } = await this.database.query(
      `INSERT INTO ${this.table} (account_id, name, description, content, version)
       SELECT $1, $2, $3, $4, $6 WHERE (SELECT count(*) FROM ${this.table} WHERE account_id = $1 AND name <> $2) < $5
       ON CONFLICT (account_id, name) DO UPDATE
       SET description = excluded.description, content = excluded.content, version = $6, updated_at = now()
       RETURNING ${COLUMNS}`,
      [this.accountId, name, description, toJson(content), MOST_PER_ACCOUNT, version],
    );
    if (rows.length > 0) return rows[0];
    throw new Problem(
      'quota_exceeded',
      `An account may keep ${MOST_PER_ACCOUNT} of these. Delete one first.`,
    );
  }

  /** False where there was none of that name. */
  async remove(name: string): Promise<boolean> {
    const text = `DELETE FROM ${this.table} WHERE account_id = $1 AND name = $2`;
    return (await this.database.query(text, [this.accountId, name])).rowCount === 1;
  }
}

/** A filter is kept as the query parameters that were given. */
export function savedFilters(database: Queryable, accountId: string): SavedStore<Record<string, unknown>> {
  return new SavedStore(database, 'saved_filters', accountId);
}

export function genePanels(database: Queryable, accountId: string): SavedStore<string[]> {
  return new SavedStore(database, 'gene_panels', accountId);
}

export async function findPanel(
  database: Queryable,
  accountId: string,
  name: string,
): Promise<Saved<string[]> | null> {
  return BUILT_IN_PANELS.find((panel) => panel.name === name) ?? genePanels(database, accountId).find(name);
}
