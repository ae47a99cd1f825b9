export interface Count {
  value: string;
  count: number;
}

export class Tally {
  private readonly totals = new Map<string, number>();

  /** Adds `count` once to each distinct value that is known. */
  add(values: readonly (string | null)[], count: number): void {
    for (const value of new Set(values)) {
      if (value !== null) this.totals.set(value, (this.totals.get(value) ?? 0) + count);
    }
  }

  /** The commonest first. */
  counts(): Count[] {
    return [...this.totals]
      .map(([value, count]) => ({ value, count }))
      .sort((first, second) => second.count - first.count || (first.value < second.value ? -1 : 1));
  }
}
