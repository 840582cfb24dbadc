/**
 * Sums weighted rectangles into a grid, in constant time each. A cell gets the share of its area
 * that a rectangle covers, so the result is exact at any zoom. Coordinates are in cells.
 */
export class Coverage {
  readonly #columns: number;
  readonly #rows: number;
  /** Steps at the rectangles' corners, with room for those on the far edges. */
  readonly #steps: Float64Array;

  constructor(columns: number, rows: number) {
    this.#columns = columns;
    this.#rows = rows;
    this.#steps = new Float64Array((columns + 2) * (rows + 2));
  }

  add(left: number, right: number, bottom: number, top: number, weight: number): void {
    if (!(right > 0 && left < this.#columns)) return;
    this.#step(left, bottom, weight);
    this.#step(right, bottom, -weight);
    this.#step(left, top, -weight);
    this.#step(right, top, weight);
  }

  /** Row by row, from the bottom. */
  cells(): Float64Array {
    const columns = this.#columns;
    const cells = new Float64Array(columns * this.#rows);
    for (let row = 0; row < this.#rows; row++) {
      let inRow = 0;
      for (let column = 0; column < columns; column++) {
        inRow += this.#steps[row * (columns + 2) + column];
        cells[row * columns + column] = inRow + (row > 0 ? cells[(row - 1) * columns + column] : 0);
      }
    }
    // Steps that cancel leave rounding dust behind.
    return cells.map((value) => (value < 1e-7 ? 0 : value));
  }

  #step(atX: number, atY: number, weight: number): void {
    if (atY >= this.#rows) return;
    const x = Math.min(Math.max(atX, 0), this.#columns);
    const y = Math.max(atY, 0);
    const [column, row] = [x | 0, y | 0];
    const [intoColumn, intoRow] = [x - column, y - row];
    const stride = this.#columns + 2;
    const at = row * stride + column;
    this.#steps[at] += weight * (1 - intoColumn) * (1 - intoRow);
    this.#steps[at + 1] += weight * intoColumn * (1 - intoRow);
    this.#steps[at + stride] += weight * (1 - intoColumn) * intoRow;
    this.#steps[at + stride + 1] += weight * intoColumn * intoRow;
  }
}
