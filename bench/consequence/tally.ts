export interface Difference {
  label: string;
  expected: string;
  actual: string;
}

/** Counts how often two answers agree, and keeps those that do not. */
export class Tally {
  compared = 0;
  readonly differences: Difference[] = [];

  add(label: string, expected: string, actual: string): void {
    this.compared++;
    if (expected !== actual) this.differences.push({ label, expected, actual });
  }

  /** NaN where nothing was compared, so that no threshold is met. */
  get percent(): number {
    return (100 * (this.compared - this.differences.length)) / this.compared;
  }

  toString(): string {
    return `${this.percent.toFixed(3)}% (${this.differences.length} of ${this.compared} differ)`;
  }
}
