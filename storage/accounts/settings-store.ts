import { type Queryable, toJson } from '../database.js';

type Settings = Record<string, unknown>;

/** The settings that an account has set. */
export class SettingsStore {
  constructor(private readonly database: Queryable) {}

  async read(accountId: string): Promise<Settings> {
    const { rows } = await this.database.query('SELECT settings FROM accounts WHERE id = $1', [accountId]);
    return rows[0].settings;
  }

  /** Leaves the others as they are. */
  async change(accountId: string, changes: Settings): Promise<void> {
    const text = 'UPDATE accounts SET settings = settings || $2::jsonb WHERE id = $1';
    await this.database.query(text, [accountId, toJson(changes)]);
  }
}
