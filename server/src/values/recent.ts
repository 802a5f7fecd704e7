/** Keeps what was put in last, up to a total size. The newest stays, however large it is. */
export class Recent<Value> {
  private readonly values = new Map<string, Value>();
  private size = 0;

  constructor(
    private readonly limit: number,
    private readonly sizeOf: (value: Value) => number,
  ) {}

  keys(): Iterable<string> {
    return this.values.keys();
  }

  has(key: string): boolean {
    return this.values.has(key);
  }

  get(key: string): Value | undefined {
    return this.values.get(key);
  }

  put(key: string, value: Value): Value {
    this.delete(key);
    for (const oldest of this.values.keys()) {
      if (this.size <= this.limit) break;
      this.delete(oldest);
    }
    this.values.set(key, value);
    this.size += this.sizeOf(value);
    return value;
  }

  delete(key: string): void {
    if (this.values.has(key)) this.size -= this.sizeOf(this.values.get(key) as Value);
    this.values.delete(key);
  }
}
