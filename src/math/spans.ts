import { cached } from "./cache";
import type { Numbers } from "./numbers";
import { indicesWhere } from "./order";

const CHUNK = 128;

/** Finds the spans that reach into a window. It is quick when they are roughly in order of time. */
class Spans {
  readonly #from: Numbers;
  readonly #to: Numbers;
  /** Of each chunk of spans. */
  readonly #earliest: Float64Array;
  readonly #latest: Float64Array;

  constructor(from: Numbers, to: Numbers) {
    this.#from = from;
    this.#to = to;
    const chunks = Math.ceil(from.length / CHUNK);
    this.#earliest = new Float64Array(chunks).fill(Infinity);
    this.#latest = new Float64Array(chunks).fill(-Infinity);
    for (let i = 0; i < from.length; i++) {
      const chunk = Math.floor(i / CHUNK);
      if (from[i] < this.#earliest[chunk]) this.#earliest[chunk] = from[i];
      if (to[i] > this.#latest[chunk]) this.#latest[chunk] = to[i];
    }
  }

  /** Their indices, ascending. */
  within({ from, to }: { from: number; to: number }): Uint32Array {
    const [starts, ends] = [this.#from, this.#to];
    const chunks = indicesWhere(
      this.#earliest.length,
      (chunk) => this.#latest[chunk] > from && this.#earliest[chunk] < to,
    );
    const found = new Uint32Array(CHUNK * chunks.length);
    let count = 0;
    for (const chunk of chunks) {
      for (let i = chunk * CHUNK, end = Math.min(i + CHUNK, starts.length); i < end; i++)
        if (ends[i] > from && starts[i] < to) found[count++] = i;
    }
    return found.subarray(0, count);
  }
}

export const spansOf = cached((from: Numbers, to: Numbers) => new Spans(from, to));
