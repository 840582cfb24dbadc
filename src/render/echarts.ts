import { CustomChart } from "echarts/charts";
import { GridComponent } from "echarts/components";
import { type ECharts, type EChartsCoreOption, init, use } from "echarts/core";
import { CanvasRenderer } from "echarts/renderers";
import type { Axis, Figure } from "../result/figure";
import type { Path, Shape, Text } from "./drawing";
import { LABEL_GAP, type Layout, LINE_HEIGHT, ruledAxis, SCREEN_TYPE } from "./layout";
import { legibleLayers } from "./legible";
import type { Raster } from "./raster";
import { shapesOf } from "./shapes";
import type { Theme } from "./theme";
import type { Tick } from "./ticks";

use([CustomChart, GridComponent, CanvasRenderer]);

export interface Screen {
  theme: Theme;
  fontFamily: string;
  /** Gives a canvas about this many pixels wide, and with at least one for each cell. */
  rasterise(raster: Raster, width: number): HTMLCanvasElement;
}

export interface LiveChart {
  draw(figure: Figure, layout: Layout, screen: Screen): void;
  dispose(): void;
}

/**
 * Draws figures into an element. A brush changes the marks and seldom the axes, which are the
 * slower half for ECharts, so each has a chart of its own.
 */
export function mountChart(element: HTMLElement): LiveChart {
  const [axes, marks] = [0, 1].map(() => {
    const sheet = element.appendChild(element.ownerDocument.createElement("div"));
    return init(sheet, null, { width: 1, height: 1 });
  });
  let drawnAxes = "";
  return {
    draw(figure, layout, screen) {
      const { width, height } = layout.size;
      const show = (chart: ECharts, option: EChartsCoreOption) => {
        if (chart.getWidth() !== width || chart.getHeight() !== height)
          chart.resize({ width, height });
        chart.setOption({ animation: false, ...option }, { notMerge: true });
      };
      const frame = axesOption(figure, layout, screen);
      const wanted = JSON.stringify([frame, layout]);
      if (wanted !== drawnAxes) show(axes, frame);
      drawnAxes = wanted;
      show(marks, marksOption(figure, layout, screen));
    },
    dispose() {
      for (const chart of [axes, marks]) chart.dispose();
      element.replaceChildren();
    },
  };
}

function axesOption(
  figure: Figure,
  { plot, xTicks, yTicks }: Layout,
  { theme, fontFamily }: Screen,
): EChartsCoreOption {
  const text = { fontFamily, fontSize: SCREEN_TYPE.size, color: theme.quietText };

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

function marksOption(figure: Figure, { plot }: Layout, screen: Screen): EChartsCoreOption {
  const look = { theme: screen.theme, type: SCREEN_TYPE };
  const shapes = legibleLayers(figure, plot, SCREEN_TYPE).flatMap((layer) =>
    shapesOf(layer, figure, plot, look),
  );
  const children = elementsOf(shapes, screen).map((element, z2) => ({ ...element, z2 }));
  const renderItem = () => ({ type: "group", children });
  return {
    series: { type: "custom", coordinateSystem: "none", silent: true, data: [0], renderItem },
  };
}

/** Dense layers that follow each other share a canvas: one each is too slow for a cloud that turns. */
function elementsOf(shapes: Shape[], { fontFamily, rasterise }: Screen) {
  let shared: CanvasRenderingContext2D | null = null;
  return shapes.flatMap((shape): object[] => {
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
    return [{ type: "image", style: { image, x: left, y: top, width, height } }];
  });
}

function elementOf(shape: Path | Text, fontFamily: string) {
  if (shape.kind === "path") {
    const { d, fill = "none", stroke, lineWidth, dash, opacity = 1 } = shape;
    return {
      type: "path",
      shape: { pathData: d },
      style: { fill, stroke, lineWidth, lineDash: dash, opacity, lineJoin: "round" },
    };
  }
  const { text, x, y, align, fill } = shape;
  return {
    type: "text",
    style: {
      text,
      x,
      y,
      align,
      fill,
      verticalAlign: "middle",
      fontFamily,
      fontSize: SCREEN_TYPE.size,
    },
  };
}
