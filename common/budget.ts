/** What a step takes of a machine while it runs. */
export interface Needs {
  threads: number;
  bytes: number;
}

interface Waiter {
  needs: Needs;
  start(): void;
}

/**
 * Shares a worker's threads and memory among its steps. They start in the order in which they asked, so that
 * small ones cannot keep a large one waiting for ever. One that needs more than there is runs alone.
 */
export class Budget {
  private readonly used: Needs = { threads: 0, bytes: 0 };
  private readonly waiting = new Set<Waiter>();

  constructor(private readonly total: Needs) {}

  async use<Result>(needs: Needs, work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    await this.turn(needs, signal);
    try {
      return await work();
    } finally {
      this.used.threads -= needs.threads;
      this.used.bytes -= needs.bytes;
      this.admit();
    }
  }

  private turn(needs: Needs, signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const giveUp = (): void => {
        this.waiting.delete(waiter);
        this.admit();
        reject(signal!.reason);
      };
      const waiter = {
        needs,
        start(): void {
          signal?.removeEventListener('abort', giveUp);
          resolve();
        },
      };
      signal?.addEventListener('abort', giveUp);
      this.waiting.add(waiter);
      this.admit();
    });
  }

  private admit(): void {
    const { used, total } = this;
    for (const waiter of this.waiting) {
      const { threads, bytes } = waiter.needs;
      const fits = used.threads + threads <= total.threads && used.bytes + bytes <= total.bytes;
      if (!fits && used.threads > 0) return;
      used.threads += threads;
      used.bytes += bytes;
      this.waiting.delete(waiter);
      waiter.start();
    }
  }
}
