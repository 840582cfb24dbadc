import { dequal } from "dequal";
import { GridComponent } from "echarts/components";
import { type ECharts, type EChartsCoreOption, graphic, init, use } from "echarts/core";
import { CanvasRenderer } from "echarts/renderers";
import type { Axis, Figure } from "../figures/figure";
import { paintRaster } from "./canvas";
import type { Path, Shape, Text } from "./drawing";
import { LABEL_GAP, type Layout, LINE_HEIGHT, ruledAxis, SCREEN_TEXT } from "./layout";
import { legibleLayers } from "./legible";
import type { Raster } from "./raster";
import { shapesOf } from "./shapes";
import type { Theme } from "./theme";
import type { Tick } from "./ticks";

use([GridComponent, CanvasRenderer]);

export interface Screen {
  theme: Theme;
  fontFamily: string;
}

export interface LiveChart {
  draw(figure: Figure, layout: Layout, screen: Screen): void;
  dispose(): void;
}

/**
 * Draws figures into an element. A brush changes the marks but seldom the axes, and `setOption` is
 * slow. So only the axes are an ECharts option, and the marks are graphic elements above them.
 */
export function mountChart(element: HTMLElement): LiveChart {
  const marks = new graphic.Group({ silent: true });
  let chart: ECharts | undefined;
  let drawnAxes = "";
  let drawn: unknown;
  // Canvases are slow to make, so each draw uses those of the last.
  const canvases: HTMLCanvasElement[] = [];
  return {
    draw(figure, layout, screen) {
      if (dequal(drawn, [figure, layout, screen])) return;
      drawn = [figure, layout, screen];
      const { width, height } = layout.size;
      chart ??= init(element, null, { width, height });
      marks.removeAll();
      const axes = axesOption(figure, layout, screen);
      const wanted = JSON.stringify([axes, layout]);
      if (wanted !== drawnAxes) {
        if (chart.getWidth() !== width || chart.getHeight() !== height)
          chart.resize({ width, height });
        chart.setOption({ animation: false, ...axes }, { notMerge: true });
      }
      drawnAxes = wanted;
      const look = { theme: screen.theme, type: SCREEN_TEXT };
      const shapes = legibleLayers(figure, layout.plot, SCREEN_TEXT).flatMap((layer) =>
        shapesOf(layer, figure, layout.plot, look),
      );
      for (const [z2, mark] of elementsOf(shapes, screen, canvases).entries())
        marks.add(Object.assign(mark, { zlevel: 1, z2 }));
      chart.getZr().add(marks);
      chart.getZr().flush();
    },
    dispose: () => chart?.dispose(),
  };
}

function axesOption(
  figure: Figure,
  { size, plot, xTicks, yTicks }: Layout,
  { theme, fontFamily }: Screen,
): EChartsCoreOption {
  const text = { fontFamily, fontSize: SCREEN_TEXT.size, color: theme.quietText };

  /** Both axes run from 0 to 1. Our own scales place the marks: ECharts' log axis has no zero. */
  const axisOf = (axis: Axis, ticks: Tick[], nameGap: number, ruled: boolean) => {
    const customValues = ticks.map(({ place }) => place);
    const formatter = (place: number) => ticks.find((tick) => tick.place === place)?.label ?? "";
    const margin = LABEL_GAP + (axis === figure.x ? 2 : 0);
    return {
      type: "value",
      show: !axis.hidden,
      min: 0,
      max: 1,
      name: figure.titledAxes ? axis.label : "",
      nameLocation: "middle",
      nameGap,
      nameTruncate: { maxWidth: axis === figure.x ? plot.width : size.height, ellipsis: "…" },
      nameMoveOverlap: false,
      nameTextStyle: { ...text, color: theme.ink },
      axisLine: { show: false },
      axisTick: {
        show: !axis.bands && !ruled,
        customValues,
        length: 3,
        lineStyle: { color: theme.all },
      },
      axisLabel: {
        ...text,
        customValues,
        formatter,
        margin,
        showMinLabel: true,
        showMaxLabel: true,
      },
      splitLine: { show: ruled, lineStyle: { color: theme.rule } },
    };
  };

  return {
    grid: { ...plot, outerBoundsMode: "none" },
    xAxis: axisOf(figure.x, xTicks, LINE_HEIGHT + 5, ruledAxis(figure) === "x"),
    yAxis: axisOf(figure.y, yTicks, plot.left - LINE_HEIGHT + 4, ruledAxis(figure) === "y"),
  };
}

/** Consecutive dense layers share a canvas: one each is too slow while a 3-D scatter rotates. */
function elementsOf(shapes: Shape[], { fontFamily }: Screen, canvases: HTMLCanvasElement[]) {
  let used = 0;
  function rasterise(raster: Raster, width: number): HTMLCanvasElement {
    canvases[used] ??= document.createElement("canvas");
    paintRaster(canvases[used], raster, width);
    return canvases[used++];
  }
  let shared: CanvasRenderingContext2D | null = null;
  return shapes.flatMap((shape): (ReturnType<typeof elementOf> | graphic.Image)[] => {
    if (shape.kind !== "image") {
      shared = null;
      return [elementOf(shape, fontFamily)];
    }
    if (shared) {
      shared.imageSmoothingEnabled = false;
      shared.drawImage(rasterise(shape.raster, 1), 0, 0, shared.canvas.width, shared.canvas.height);
      return [];
    }
    const { left, top, width, height } = shape.box;
    const image = rasterise(shape.raster, width);
    shared = image.getContext("2d");
    return [new graphic.Image({ style: { image, x: left, y: top, width, height } })];
  });
}

function elementOf(shape: Path | Text, fontFamily: string) {
  if (shape.kind === "path") {
    const { d, fill = "none", stroke, lineWidth, dash, opacity = 1 } = shape;
    // @ts-expect-error Its types ask for a box to fit the path into, which its code does without.
    return graphic.makePath(d, {
      style: { fill, stroke, lineWidth, lineDash: dash, opacity, lineJoin: "round" },
    });
  }
  const { text, x, y, align, fill } = shape;
  return new graphic.Text({
    style: {
      text,
      x,
      y,
      align,
      fill,
      verticalAlign: "middle",
      fontFamily,
      fontSize: SCREEN_TEXT.size,
    },
  });
}
