/** A copy with as much room again. */
export function doubled<T extends Float64Array | Uint32Array>(values: T): T {
  const longer = new (values.constructor as new (length: number) => T)(2 * values.length);
  longer.set(values);
  return longer;
}

/**
 * The free processors of a pool, as ranges. The highest comes first, since the lowest change most.
 * It has no top, for a schedule that overflows.
 */
export class FreeRanges {
  /** The pool's processors, or the most that have been in use. */
  height: number;
  readonly #processors: number;
  /** Each range's top and bottom in turn, descending. A range is named by the place of its bottom. */
  #edges = Float64Array.of(Infinity, 0);
  #count = 2;

  constructor(processors: number) {
    this.height = this.#processors = processors;
  }

  /** Takes the lowest range within the pool that is wide enough, or else the lowest free processors. */
  take(width: number, taken: { add(bottom: number, top: number): void }): void {
    const edges = this.#edges;
    let range = this.#count - 1;
    while (edges[range] + width > edges[range - 1]) range -= 2;
    if (edges[range] + width > this.#processors) range = this.#count - 1;
    for (let needed = width; needed > 0; range -= 2) {
      const size = Math.min(needed, edges[range - 1] - edges[range]);
      const top = edges[range] + size;
      taken.add(edges[range], top);
      if (top > this.height) this.height = top;
      needed -= size;
      if (top === edges[range - 1]) this.#dropPair(range - 1);
      else edges[range] = top;
    }
  }

  release(bottom: number, top: number): void {
    const edges = this.#edges;
    // The place of the first edge that is not above these processors.
    let below = 0;
    for (let high = this.#count; below < high; ) {
      const middle = (below + high) >>> 1;
      if (edges[middle] > bottom) below = middle + 1;
      else high = middle;
    }
    const joinsAbove = edges[below - 1] === top;
    const joinsBelow = below < this.#count && edges[below] === bottom;
    if (joinsAbove && joinsBelow) this.#dropPair(below - 1);
    else if (joinsAbove) edges[below - 1] = bottom;
    else if (joinsBelow) edges[below] = top;
    else this.#insertPair(below, top, bottom);
  }

  #insertPair(place: number, top: number, bottom: number): void {
    if (this.#count === this.#edges.length) this.#edges = doubled(this.#edges);
    if (place < this.#count) this.#edges.copyWithin(place + 2, place, this.#count);
    this.#edges[place] = top;
    this.#edges[place + 1] = bottom;
    this.#count += 2;
  }

  #dropPair(place: number): void {
    if (place + 2 < this.#count) this.#edges.copyWithin(place, place + 2, this.#count);
    this.#count -= 2;
  }
}
