import type { Grid } from "../figures/figure";

/** One colour at varying opacity, row by row from the top. */
export interface Raster {
  width: number;
  height: number;
  rgb: number[];
  opacity: Uint8ClampedArray;
}

/** A single job must stay visible, and many must look darker than one. */
const LONE_DOT_OPACITY = 0.5;
const COUNT_AT_FULL_OPACITY = 64;

/** With a `dotRadius`, in cells, each count is drawn as a round dot. */
export function rasterOf(grid: Grid, hexColour: string, dotRadius = 0): Raster {
  const { holds, columns, rows } = grid;
  const values =
    holds === "counts" && dotRadius >= 1 ? spreadIntoDots(grid, dotRadius) : grid.values;
  let greatest = 2;
  for (let cell = 0; cell < values.length; cell++)
    if (values[cell] > greatest) greatest = values[cell];
  const perLog = (1 - LONE_DOT_OPACITY) / Math.log(Math.min(greatest, COUNT_AT_FULL_OPACITY));
  const opacity = new Uint8ClampedArray(values.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const value = values[row * columns + column];
      if (value === 0) continue;
      const share = holds === "counts" ? LONE_DOT_OPACITY + Math.log(value) * perLog : value;
      opacity[(rows - 1 - row) * columns + column] = 255 * share;
    }
  }
  const rgb = [1, 3, 5].map((at) => Number.parseInt(hexColour.slice(at, at + 2), 16));
  return { width: columns, height: rows, rgb, opacity };
}

function spreadIntoDots({ columns, rows, values }: Grid, radius: number): Float64Array {
  const spread = new Float64Array(values.length);
  const reach = Math.floor(radius);
  for (let cell = 0; cell < values.length; cell++) {
    if (values[cell] === 0) continue;
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    for (let y = Math.max(0, row - reach); y <= Math.min(rows - 1, row + reach); y++) {
      const half = Math.floor(Math.sqrt(radius ** 2 - (y - row) ** 2));
      for (let x = Math.max(0, column - half); x <= Math.min(columns - 1, column + half); x++) {
        spread[y * columns + x] += values[cell];
      }
    }
  }
  return spread;
}
