import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { Problem } from './problem.js';

export interface TurnLimits {
  /** How many run at once, and how many of those may be one account's. */
  inAll: number;
  perAccount: number;
  /** How many more of an account's may wait. */
  waiting: number;
  /** What they are, in the plural. */
  noun: string;
}

/** An account is insistent after this long without a break, and contested for this long after another asked. */
const INSISTENT_MS = 2000;
const CONTESTED_MS = 2000;
const LONGEST_REST_MS = 1000;

/** An account that has work running or waiting. */
interface Taker {
  queue: LimitFunction;
  open: number;
  since: number;
  contestedAt: number;
  restsUntil: number;
}

/**
 * Shares a few slots, so that an account waits behind its own work and never fills them all. The slots still share
 * one event loop, so beside others an insistent account rests after each turn for as long as that took.
 */
export class Turns {
  private readonly shared: LimitFunction;
  private readonly accounts = new Map<string, Taker>();

  constructor(private readonly limits: TurnLimits) {
    this.shared = pLimit(limits.inAll);
  }

  async take<Result>(account: string, work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const { perAccount, waiting, noun } = this.limits;
    const now = Date.now();
    const own = this.accounts.get(account) ?? {
      queue: pLimit(perAccount),
      open: 0,
      since: now,
      contestedAt: 0,
      restsUntil: 0,
    };
    if (own.open >= perAccount + waiting) {
      const detail = `${waiting} ${noun} of this account are waiting already. Try again when they have finished.`;
      throw new Problem('unavailable', detail, { retryAfterSeconds: 10 });
    }
    for (const other of this.accounts.values()) if (other !== own) other.contestedAt = now;
    this.accounts.set(account, own);
    own.open++;
    try {
      return await own.queue(async () => {
        const rest = Math.min(own.restsUntil - Date.now(), LONGEST_REST_MS);
        if (rest > 0) await sleep(rest);
        return this.shared(() => {
          signal?.throwIfAborted();
          return takeTurn(own, work);
        });
      });
    } finally {
      if (--own.open === 0) this.accounts.delete(account);
    }
  }
}

async function takeTurn<Result>(taker: Taker, work: () => Promise<Result>): Promise<Result> {
  const started = Date.now();
  const result = await work();
  const ended = Date.now();
  if (started - taker.since > INSISTENT_MS && ended - taker.contestedAt < CONTESTED_MS)
    taker.restsUntil = ended + (ended - started);
  return result;
}
