import type { ModelAttempt } from '../../genomics/classification/model/types.js';
import { type Queryable, toJson } from '../database.js';

const TODAY = `(now() AT TIME ZONE 'UTC')::date`;

/** What one account has spent on a model, and the answers that it need not pay for again. */
export class ModelStore {
  constructor(
    private readonly database: Queryable,
    private readonly accountId: string,
  ) {}

  /** Adds to the day's tokens, unless that would pass `most`. */
  async spend(tokens: number, most = Number.MAX_SAFE_INTEGER): Promise<boolean> {
    const { rowCount } = await this.database.query(
      `INSERT INTO model_usage SELECT $1, ${TODAY}, $2::bigint WHERE $2::bigint <= $3::bigint
       ON CONFLICT (account_id, day) DO UPDATE SET tokens = model_usage.tokens + $2 WHERE model_usage.tokens + $2 <= $3`,
      [this.accountId, tokens, most],
    );
    return rowCount === 1;
  }

  async cached(key: string): Promise<ModelAttempt | null> {
    const text = 'SELECT attempt FROM model_replies WHERE account_id = $1 AND key = $2';
    return (await this.database.query(text, [this.accountId, key])).rows[0]?.attempt ?? null;
  }

  /** It is kept as long as the paper is. */
  async cache(key: string, paperId: string, attempt: ModelAttempt): Promise<void> {
    const text =
      'INSERT INTO model_replies SELECT $1, $2, id, $4 FROM papers WHERE id = $3 ON CONFLICT DO NOTHING';
    await this.database.query(text, [this.accountId, key, paperId, toJson(attempt)]);
  }
}
