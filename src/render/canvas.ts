import type { Raster } from "./raster";

/**
 * Paints a raster on a canvas about `shownWidth` wide, since ECharts silently draws nothing for an
 * ImageBitmap. Each cell becomes a whole number of pixels, so that it stays sharp when drawn.
 */
export function paintRaster(
  canvas: HTMLCanvasElement,
  { width, height, rgb, opacity }: Raster,
  shownWidth: number,
): void {
  const scale = Math.max(1, Math.round((devicePixelRatio * shownWidth) / width));
  const image = new ImageData(width * scale, height * scale);
  const pixels = new Uint32Array(image.data.buffer);
  const palette = Uint8Array.from({ length: 4 * 256 }, (_, at) => rgb[at % 4] ?? at >> 2);
  const pixelOf = new Uint32Array(palette.buffer);
  const line = image.width;
  for (let cell = 0, at = 0; cell < height * width; ) {
    for (const end = cell + width; cell < end; cell++)
      for (let copy = 0; copy < scale; copy++) pixels[at++] = pixelOf[opacity[cell]];
    for (let copy = 1; copy < scale; copy++, at += line) pixels.copyWithin(at, at - line, at);
  }
  // Setting a size, even the same one, makes the canvas anew.
  if (canvas.width !== image.width || canvas.height !== image.height)
    Object.assign(canvas, { width: image.width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}
