/** A copy with as much room again. */
export function doubled<T extends Float64Array | Uint32Array>(values: T): T {
  const longer = new (values.constructor as new (length: number) => T)(2 * values.length);
  longer.set(values);
  return longer;
}

/** The free processors of a pool, as ranges in ascending order. The last has no end, for overflow. */
export class FreeRanges {
  /** The pool's processors, or the most that have been in use. */
  height: number;
  readonly #processors: number;
  #from = Float64Array.of(0);
  #to = Float64Array.of(Infinity);
  #count = 1;

  constructor(processors: number) {
    this.height = this.#processors = processors;
  }

  /** The lowest range within the pool that is wide enough, or else the lowest of all. */
  rangeFor(width: number): number {
    const from = this.#from;
    const to = this.#to;
    let range = 0;
    while (from[range] + width > to[range]) range++;
    return from[range] + width <= this.#processors ? range : 0;
  }

  bottomOf(range: number): number {
    return this.#from[range];
  }

  /** Takes up to this many processors from the bottom of a range, and says how many it took. */
  take(range: number, most: number): number {
    const taken = Math.min(most, this.#to[range] - this.#from[range]);
    const top = this.#from[range] + taken;
    if (top > this.height) this.height = top;
    if (top === this.#to[range]) this.#drop(range);
    else this.#from[range] = top;
    return taken;
  }

  release(bottom: number, top: number): void {
    const from = this.#from;
    const to = this.#to;
    let above = 0;
    for (let high = this.#count; above < high; ) {
      const middle = (above + high) >>> 1;
      if (from[middle] <= bottom) above = middle + 1;
      else high = middle;
    }
    const joinsAbove = from[above] === top;
    if (above > 0 && to[above - 1] === bottom) {
      to[above - 1] = joinsAbove ? to[above] : top;
      if (joinsAbove) this.#drop(above);
    } else if (joinsAbove) from[above] = bottom;
    else this.#insert(above, bottom, top);
  }

  #insert(range: number, bottom: number, top: number): void {
    if (this.#count === this.#from.length)
      [this.#from, this.#to] = [doubled(this.#from), doubled(this.#to)];
    const from = this.#from;
    const to = this.#to;
    for (let i = this.#count++; i > range; i--) {
      from[i] = from[i - 1];
      to[i] = to[i - 1];
    }
    from[range] = bottom;
    to[range] = top;
  }

  #drop(range: number): void {
    const from = this.#from;
    const to = this.#to;
    const count = --this.#count;
    for (let i = range; i < count; i++) {
      from[i] = from[i + 1];
      to[i] = to[i + 1];
    }
  }
}
