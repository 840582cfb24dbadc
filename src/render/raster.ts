import type { Grid } from "../result/figure";

export interface Pixels {
  width: number;
  height: number;
  /** Red, green, blue and alpha, row by row from the top. */
  data: Uint8ClampedArray<ArrayBuffer>;
}

/** Turns pixels into something that a chart can draw: a canvas on screen, a data URL in a file. */
export type Rasteriser = (pixels: Pixels) => string | HTMLCanvasElement;

/** A lone job must stay visible, and a crowd must look denser than it. */
const LONE_DOT_OPACITY = 0.5;

/** Paints each cell as `scale` × `scale` pixels, so that it stays sharp when drawn. */
export function paintGrid(
  { holds, columns, rows, values }: Grid,
  hexColour: string,
  scale: number,
): Pixels {
  const [width, height] = [columns * scale, rows * scale];
  const data = new Uint8ClampedArray(4 * width * height);
  const [red, green, blue] = [1, 3, 5].map((at) =>
    Number.parseInt(hexColour.slice(at, at + 2), 16),
  );
  let greatest = 2;
  for (let cell = 0; cell < values.length; cell++)
    if (values[cell] > greatest) greatest = values[cell];
  const perLog = (1 - LONE_DOT_OPACITY) / Math.log(Math.min(greatest, 64));
  for (let cell = 0; cell < values.length; cell++) {
    if (values[cell] === 0) continue;
    const opacity =
      holds === "counts" ? LONE_DOT_OPACITY + Math.log(values[cell]) * perLog : values[cell];
    const left = (cell % columns) * scale;
    const top = (rows - 1 - Math.floor(cell / columns)) * scale;
    for (let y = top; y < top + scale; y++) {
      for (let at = 4 * (y * width + left), end = at + 4 * scale; at < end; at += 4) {
        data[at] = red;
        data[at + 1] = green;
        data[at + 2] = blue;
        data[at + 3] = 255 * opacity;
      }
    }
  }
  return { width, height, data };
}
