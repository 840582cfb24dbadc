import { countAtMost } from "./order";

/** The latest values, kept in order of size as well. */
export class SortedWindow {
  readonly ascending: number[] = [];
  readonly #ring: number[] = [];
  readonly #capacity: number;
  #added = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  add(value: number): void {
    const { ascending } = this;
    const slot = this.#added++ % this.#capacity;
    let gap = ascending.length;
    if (gap === this.#capacity) gap = countAtMost(ascending, this.#ring[slot]) - 1;
    this.#ring[slot] = value;
    for (; gap > 0 && ascending[gap - 1] > value; gap--) ascending[gap] = ascending[gap - 1];
    for (; gap + 1 < ascending.length && ascending[gap + 1] < value; gap++)
      ascending[gap] = ascending[gap + 1];
    ascending[gap] = value;
  }

  get median(): number {
    const { length } = this.ascending;
    return (this.ascending[(length - 1) >> 1] + this.ascending[length >> 1]) / 2;
  }
}
