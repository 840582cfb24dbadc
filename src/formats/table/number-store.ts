const BATCH_ROWS = 2048;

/** One number if all of the batch's are the same. */
type Batch = number | Int8Array | Int32Array | Float64Array;

/** Collects numbers without knowing how many will come, each batch in the least room that holds it. */
export class NumberStore {
  readonly #stored: Batch[] = [];
  readonly #open = new Float64Array(BATCH_ROWS);
  #filled = 0;

  get length(): number {
    return this.#stored.length * BATCH_ROWS + this.#filled;
  }

  push(value: number): void {
    this.#open[this.#filled++] = value;
    if (this.#filled < BATCH_ROWS) return;
    this.#stored.push(compact(this.#open));
    this.#filled = 0;
  }

  at(index: number): number {
    const batch = this.#stored[Math.floor(index / BATCH_ROWS)] ?? this.#open;
    return typeof batch === "number" ? batch : batch[index & (BATCH_ROWS - 1)];
  }

  /** Copies all of them into an array that is as long. */
  into<Values extends Float64Array | Int32Array | Int8Array>(values: Values): Values {
    for (const [i, batch] of [...this.#stored, this.#open.subarray(0, this.#filled)].entries()) {
      if (typeof batch === "number") values.fill(batch, i * BATCH_ROWS, (i + 1) * BATCH_ROWS);
      else values.set(batch, i * BATCH_ROWS);
    }
    return values;
  }
}

function compact(values: Float64Array): Batch {
  let row = 1;
  while (row < values.length && values[row] === values[0]) row++;
  if (row === values.length) return values[0];
  let bits = 0;
  for (row = 0; row < values.length; row++) {
    const whole = values[row] | 0;
    if (whole !== values[row]) return values.slice();
    bits |= whole < 0 ? ~whole : whole;
  }
  return bits < 128 ? new Int8Array(values) : new Int32Array(values);
}
