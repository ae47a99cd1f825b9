import { RateLimiterPostgres } from 'rate-limiter-flexible';
import type { Database } from '../database.js';
import { SharedQuery } from '../shared-query.js';

export interface RequestCount {
  /** The account's requests in this minute, up to and with this one. */
  requests: number;
  msLeftInMinute: number;
}

/** Counts each account's requests in PostgreSQL, so that gateways agree. */
export function requestCounter(database: Database): (accountId: string) => Promise<RequestCount> {
  // Limits differ by account, so this only counts.
  const counter = new RateLimiterPostgres({
    storeClient: database,
    storeType: 'pool',
    tableName: 'rate_limits',
    tableCreated: true,
    clearExpiredByTimeout: false,
    points: 2 ** 31 - 1,
    duration: 60,
  });
  const counting = new SharedQuery((accountId, callers) => counter.consume(accountId, callers));
  return async (accountId) => {
    const { result, laterCallers } = await counting.ask(accountId);
    return { requests: result.consumedPoints - laterCallers, msLeftInMinute: result.msBeforeNext };
  };
}
