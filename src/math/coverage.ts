/**
 * Sums weighted rectangles into a grid. A cell gets the share of its area that a rectangle covers,
 * so the result is exact at any zoom. Coordinates are in cells.
 */
export class Coverage {
  readonly #columns: number;
  readonly #rows: number;
  /** Each row's rises and falls, column by column, with room for those on the far edge. */
  readonly #steps: Float64Array;

  /** Grids whose `steps` are added up give the sum of their cells. */
  constructor(
    columns: number,
    rows: number,
    steps: Float64Array = new Float64Array((columns + 2) * rows),
  ) {
    this.#columns = columns;
    this.#rows = rows;
    this.#steps = steps;
  }

  add(left: number, right: number, bottom: number, top: number, weight: number): void {
    const steps = this.#steps;
    const rows = this.#rows;
    if (!(right > 0 && left < this.#columns)) return;
    const from = Math.max(left, 0);
    const to = Math.min(right, this.#columns);
    const rise = (from | 0) * rows;
    const fall = (to | 0) * rows;
    const lateRise = from - (from | 0);
    const lateFall = to - (to | 0);
    for (let row = bottom > 0 ? bottom | 0 : 0; row < top && row < rows; row++) {
      const share = weight * (Math.min(top, row + 1) - Math.max(bottom, row));
      steps[rise + row] += share * (1 - lateRise);
      steps[rise + rows + row] += share * lateRise;
      steps[fall + row] -= share * (1 - lateFall);
      steps[fall + rows + row] -= share * lateFall;
    }
  }

  /** Row by row, from the bottom. */
  cells(): Float64Array {
    const [columns, rows, steps] = [this.#columns, this.#rows, this.#steps];
    const cells = new Float64Array(columns * rows);
    for (let row = 0; row < rows; row++) {
      for (let column = 0, sum = 0; column < columns; column++) {
        sum += steps[column * rows + row];
        // Steps that cancel leave rounding errors.
        cells[row * columns + column] = sum < 1e-7 ? 0 : sum;
      }
    }
    return cells;
  }
}
