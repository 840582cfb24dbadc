import type { Raster } from "../../render/raster";

/**
 * ECharts silently draws nothing for an ImageBitmap, so pixels go on a canvas. Each cell becomes a
 * whole number of pixels, so that it stays sharp when drawn.
 */
export function toCanvas(
  { width, height, rgb, opacity }: Raster,
  shownWidth: number,
): HTMLCanvasElement {
  const scale = Math.max(1, Math.round((devicePixelRatio * shownWidth) / width));
  const image = new ImageData(width * scale, height * scale);
  const { data } = image;
  for (let cell = 0; cell < opacity.length; cell++) {
    if (opacity[cell] === 0) continue;
    const [left, top] = [(cell % width) * scale, Math.floor(cell / width) * scale];
    for (let y = top; y < top + scale; y++) {
      for (let at = 4 * (y * image.width + left), end = at + 4 * scale; at < end; at += 4) {
        data[at] = rgb[0];
        data[at + 1] = rgb[1];
        data[at + 2] = rgb[2];
        data[at + 3] = opacity[cell];
      }
    }
  }
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width,
    height: image.height,
  });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
