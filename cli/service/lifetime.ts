import { messageOf } from '../../common/problem.js';

/** `npm start` and the terminal both pass on one Ctrl-C, so a second signal counts only after this long. */
const SAME_SIGNAL_MS = 1000;
const EXIT_WITHIN_MS = 2000;

/** When a long-running command ends, and what it must stop by then, last started first. */
export class Lifetime {
  readonly ended: Promise<void>;
  fail!: (error: unknown) => void;
  private readonly stopping = new AbortController();
  private readonly stops: (() => unknown)[] = [];

  constructor() {
    this.ended = new Promise((resolve, reject) => {
      this.fail = reject;
      this.signal.addEventListener('abort', () => resolve());
    });
    this.ended.catch(() => {});
    let askedAt: number | undefined;
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
      process.on(signal, () => {
        if (askedAt !== undefined)
          return Date.now() - askedAt > SAME_SIGNAL_MS ? void this.stopAtOnce() : undefined;
        askedAt = Date.now();
        console.error('Stopping when the work in hand is done. Press Ctrl-C again to stop at once.');
        this.stopping.abort();
      });
    }
    // The terminal may be gone by the time we stop.
    process.stderr.on('error', () => {});
  }

  get signal(): AbortSignal {
    return this.stopping.signal;
  }

  atEnd(stop: () => unknown): void {
    this.stops.push(stop);
  }

  async stopAll(): Promise<void> {
    for (const stop of this.stops.toReversed()) {
      try {
        await stop();
      } catch (error) {
        console.error(`varloom: while stopping: ${messageOf(error)}`);
      }
    }
    setTimeout(() => process.exit(), EXIT_WITHIN_MS).unref();
  }

  /** Skips the draining, but still stops what was started first: the private servers. */
  private async stopAtOnce(): Promise<void> {
    await this.stops[0]?.();
    process.exit(130);
  }
}
