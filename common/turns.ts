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

/** Shares a few slots, so that an account waits behind its own work and never fills them all. */
export class Turns {
  private readonly shared: LimitFunction;
  private readonly accounts = new Map<string, { queue: LimitFunction; open: number }>();

  constructor(private readonly limits: TurnLimits) {
    this.shared = pLimit(limits.inAll);
  }

  async take<Result>(account: string, work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const { perAccount, waiting, noun } = this.limits;
    const own = this.accounts.get(account) ?? { queue: pLimit(perAccount), open: 0 };
    if (own.open >= perAccount + waiting) {
      const detail = `${waiting} ${noun} of this account are waiting already. Try again when they have finished.`;
      throw new Problem('unavailable', detail, { retryAfterSeconds: 10 });
    }
    this.accounts.set(account, own);
    own.open++;
    try {
      return await own.queue(() =>
        this.shared(() => {
          signal?.throwIfAborted();
          return work();
        }),
      );
    } finally {
      if (--own.open === 0) this.accounts.delete(account);
    }
  }
}
