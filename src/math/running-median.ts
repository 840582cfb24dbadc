import TinyQueue from "tinyqueue";

/** The median of the values added so far; NaN before the first. */
export class RunningMedian {
  readonly #lower = new TinyQueue<number>([], (a, b) => b - a);
  readonly #upper = new TinyQueue<number>([], (a, b) => a - b);

  add(value: number): void {
    const [from, to] =
      this.#lower.length > this.#upper.length
        ? [this.#lower, this.#upper]
        : [this.#upper, this.#lower];
    from.push(value);
    to.push(from.pop() ?? value);
  }

  get value(): number {
    const below = this.#lower.peek() ?? NaN;
    const above = this.#upper.peek() ?? NaN;
    return this.#lower.length > this.#upper.length ? below : (below + above) / 2;
  }
}
