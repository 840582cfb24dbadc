import { encode } from "fast-png";
import type { Figure, Size } from "../result/figure";
import { drawSvg } from "./echarts";
import { layOut } from "./layout";
import type { Rasteriser } from "./raster";
import type { Canvas } from "./shapes";
import { LIGHT } from "./theme";

/** Exports are on white in either theme, in a font that other programs have. */
export function exportCanvas(rasterise: Rasteriser): Canvas {
  return { theme: LIGHT, fontFamily: "Arial, Helvetica, sans-serif", pixelRatio: 3, rasterise };
}

/** A dense layer is a PNG under vector axes. */
export function figureSvg(figure: Figure, size: Size): string {
  return drawSvg(figure, layOut(figure, size, true), exportCanvas(pngUrl));
}

const pngUrl: Rasteriser = (pixels) => {
  const bytes = Array.from(encode(pixels), (byte) => String.fromCharCode(byte));
  return `data:image/png;base64,${btoa(bytes.join(""))}`;
};
