import type { Rasteriser } from "../../render/raster";

/** ECharts silently draws nothing for an ImageBitmap, so pixels go on a canvas. */
export const toCanvas: Rasteriser = ({ width, height, data }) => {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(new ImageData(data, width, height), 0, 0);
  return canvas;
};
