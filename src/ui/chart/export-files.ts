import { mountChart } from "../../render/echarts";
import { exportCanvas, figureSvg } from "../../render/export";
import { layOut } from "../../render/layout";
import type { Figure, Size } from "../../result/figure";
import { toCanvas } from "./rasterise";

const LEAST_SIZE: Size = { width: 480, height: 300 };
const TITLES_HEIGHT = 80;

/** The shape that it has on screen, with room for its titles and legend. */
function exportSize({ id }: Figure): Size {
  const shown = document.querySelector(`[data-figure="${CSS.escape(id)}"]`);
  return {
    width: Math.max(LEAST_SIZE.width, shown?.clientWidth ?? 0),
    height: Math.max(LEAST_SIZE.height, (shown?.clientHeight ?? 0) + TITLES_HEIGHT),
  };
}

export function svgBlob(figure: Figure): Blob {
  return new Blob([figureSvg(figure, exportSize(figure))], { type: "image/svg+xml" });
}

export async function pngBlob(figure: Figure): Promise<Blob> {
  const canvas = exportCanvas(toCanvas);
  const holder = document.createElement("div");
  const chart = mountChart(holder, canvas.pixelRatio);
  chart.draw(figure, layOut(figure, exportSize(figure), true), canvas);
  const drawn = holder.querySelector("canvas");
  const blob = drawn && (await new Promise<Blob | null>((resolve) => drawn.toBlob(resolve)));
  chart.dispose();
  if (!blob) throw new Error("The browser could not make a PNG. Export the figure as SVG.");
  return blob;
}
