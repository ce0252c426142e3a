// A worker gets its next task only once in each turn of the event loop, and under a flood of requests a turn is long.
// So the short texts of one turn go together, or the workers would idle just when they are needed most.

const MOST_IN_A_BUNDLE = 32;

export class Bundles<Item, Result> {
  #waiting: { item: Item; resolve(result: Result | undefined): void }[] = [];

  constructor(
    private readonly threads: number,
    private readonly run: (items: Item[]) => Promise<(Result | undefined)[]>,
  ) {}

  /** Undefined if it or its bundle failed. Tried alone, it then gets its own result or its own error. */
  add(item: Item): Promise<Result | undefined> {
    if (this.#waiting.length === 0) setImmediate(() => this.#send());
    return new Promise((resolve) => this.#waiting.push({ item, resolve }));
  }

  #send(): void {
    const size = Math.min(MOST_IN_A_BUNDLE, Math.ceil(this.#waiting.length / this.threads));
    while (this.#waiting.length > 0) {
      const bundle = this.#waiting.splice(0, size);
      void this.run(bundle.map(({ item }) => item))
        .catch(() => [])
        .then((results) => bundle.forEach(({ resolve }, index) => resolve(results[index])));
    }
  }
}
