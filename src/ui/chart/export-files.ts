import { drawOnCanvas } from "../../render/echarts";
import { exportCanvas, figureSvg } from "../../render/export";
import { layOut } from "../../render/layout";
import type { Figure, Size } from "../../result/figure";
import { chartElement } from "./Chart";
import { toCanvas } from "./rasterise";

const LEAST_SIZE: Size = { width: 420, height: 220 };
const TITLES_HEIGHT = 80;

/** The shape that a figure has on screen. */
export function exportSize(figureId: string): Size {
  const shown = chartElement(figureId);
  return {
    width: Math.max(LEAST_SIZE.width, shown?.clientWidth ?? 0),
    height: Math.max(LEAST_SIZE.height, shown?.clientHeight ?? 0),
  };
}

const withTitles = ({ width, height }: Size) => ({ width, height: height + TITLES_HEIGHT });

export function svgBlob(figure: Figure, size: Size): Blob {
  return new Blob([figureSvg(figure, withTitles(size))], { type: "image/svg+xml" });
}

export async function pngBlob(figure: Figure, size: Size): Promise<Blob> {
  const canvas = exportCanvas(toCanvas);
  const target = document.createElement("canvas");
  const chart = drawOnCanvas(target, figure, layOut(figure, withTitles(size), true), canvas);
  const blob = await new Promise<Blob | null>((resolve) => target.toBlob(resolve));
  chart.dispose();
  if (!blob) throw new Error("The browser could not make a PNG. Export the figure as SVG.");
  return blob;
}
