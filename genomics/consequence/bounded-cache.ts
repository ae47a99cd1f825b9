/** Keeps the most recently made values. Sorted input never comes back for the others. */
export class BoundedCache<Key, Value> {
  private readonly values = new Map<Key, Value>();

  constructor(
    private readonly capacity: number,
    private readonly make: (key: Key) => Value,
  ) {}

  get(key: Key): Value {
    let value = this.values.get(key);
    if (value === undefined) {
      value = this.make(key);
      if (this.values.size >= this.capacity) this.values.delete(this.values.keys().next().value!);
      this.values.set(key, value);
    }
    return value;
  }
}
