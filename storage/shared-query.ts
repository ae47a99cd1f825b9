interface Round<Result> {
  callers: number;
  hasStarted: boolean;
  result: Promise<Result>;
}

/**
 * Runs one query at a time for each key. Those who ask meanwhile share the next one, so many clients that poll
 * cost few queries, and nobody gets an answer older than their question. A result is shared: only read it.
 */
export class SharedQuery<Result> {
  private readonly latest = new Map<string, Round<Result>>();

  constructor(private readonly query: (key: string, callers: number) => Promise<Result>) {}

  /** Also gives how many callers of the same round came after this one. */
  async ask(key: string): Promise<{ result: Result; laterCallers: number }> {
    const latest = this.latest.get(key);
    const round = latest && !latest.hasStarted ? latest : this.startRound(key, latest);
    const place = ++round.callers;
    return { result: await round.result, laterCallers: round.callers - place };
  }

  private startRound(key: string, before?: Round<Result>): Round<Result> {
    const run = async (): Promise<Result> => {
      await before?.result.catch(() => {});
      round.hasStarted = true;
      try {
        return await this.query(key, round.callers);
      } finally {
        if (this.latest.get(key) === round) this.latest.delete(key);
      }
    };
    const round: Round<Result> = { callers: 0, hasStarted: false, result: run() };
    this.latest.set(key, round);
    return round;
  }
}
