import { countAtMost } from "./order";

/** The latest values, kept in order of size as well. */
export class Recent {
  readonly ascending: number[] = [];
  readonly #inTurn: number[] = [];
  readonly #most: number;
  #added = 0;

  constructor(most: number) {
    this.#most = most;
  }

  add(value: number): void {
    const { ascending } = this;
    const slot = this.#added++ % this.#most;
    let gap = ascending.length;
    if (gap === this.#most) gap = countAtMost(ascending, this.#inTurn[slot]) - 1;
    this.#inTurn[slot] = value;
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
