/** Scratch space. V8 answers each few dozen megabytes of fresh typed arrays with a full collection. */
export class ReusedArray<Values extends { length: number; subarray(start: number, end: number): Values }> {
  private values: Values;

  constructor(private readonly Kind: new (length: number) => Values) {
    this.values = new Kind(0);
  }

  /** It holds whatever its last use left. */
  of(length: number): Values {
    if (this.values.length < length) this.values = new this.Kind(Math.ceil(1.5 * length));
    return this.values.subarray(0, length);
  }
}
