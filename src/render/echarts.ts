import { CustomChart, LineChart } from "echarts/charts";
import { GridComponent, LegendComponent, TitleComponent } from "echarts/components";
import { type ECharts, type EChartsCoreOption, init, use } from "echarts/core";
import { CanvasRenderer, SVGRenderer } from "echarts/renderers";
import type { Axis, Figure, Layer } from "../result/figure";
import { placeOn } from "../result/scale";
import { FONT_SIZE, LABEL_GAP, type Layout, LINE_HEIGHT, legendOf } from "./layout";
import { type Canvas, shapesOf } from "./shapes";
import { paint } from "./theme";
import type { Tick } from "./ticks";

use([
  CustomChart,
  LineChart,
  GridComponent,
  LegendComponent,
  TitleComponent,
  CanvasRenderer,
  SVGRenderer,
]);

const MOST_POINTS_WITH_SYMBOLS = 70;
const UNSEEN_AXIS = { type: "value", min: 0, max: 1, show: false };

export interface LiveChart {
  draw(figure: Figure, layout: Layout, canvas: Canvas): void;
  dispose(): void;
}

/**
 * Draws figures into an element. A brush changes the marks and seldom the axes, which are the
 * slower half for ECharts, so each has a chart of its own.
 */
export function mountChart(element: HTMLElement, pixelRatio: number): LiveChart {
  const [axes, marks] = [0, 1].map(() => {
    const sheet = element.appendChild(element.ownerDocument.createElement("div"));
    return init(sheet, null, { width: 1, height: 1, devicePixelRatio: pixelRatio });
  });
  let drawnAxes = "";
  return {
    draw(figure, layout, canvas) {
      const { width, height } = layout.size;
      const show = (chart: ECharts, option: EChartsCoreOption) => {
        if (chart.getWidth() !== width || chart.getHeight() !== height)
          chart.resize({ width, height });
        chart.setOption(option, { notMerge: true });
      };
      const { series, ...frame } = optionOf(figure, layout, canvas);
      const wanted = JSON.stringify([frame, layout]);
      if (wanted !== drawnAxes) show(axes, frame);
      drawnAxes = wanted;
      show(marks, {
        animation: false,
        grid: frame.grid,
        xAxis: UNSEEN_AXIS,
        yAxis: UNSEEN_AXIS,
        series,
      });
    },
    dispose() {
      for (const chart of [axes, marks]) chart.dispose();
      element.replaceChildren();
    },
  };
}

export function drawOnCanvas(
  target: HTMLCanvasElement,
  figure: Figure,
  layout: Layout,
  canvas: Canvas,
) {
  const chart = init(target, null, { ...layout.size, devicePixelRatio: canvas.pixelRatio });
  chart.setOption(optionOf(figure, layout, canvas));
  return { dispose: () => chart.dispose() };
}

/** Needs no DOM. */
export function drawSvg(figure: Figure, layout: Layout, canvas: Canvas): string {
  const chart = init(null, null, { renderer: "svg", ssr: true, ...layout.size });
  chart.setOption(optionOf(figure, layout, canvas));
  const svg = chart.renderToSVGString();
  chart.dispose();
  // Many programs other than browsers ignore dominant-baseline.
  return renumbered(svg).replaceAll('<text dominant-baseline="central"', '<text dy="0.35em"');
}

/** ECharts' ids count up across charts, so the same figure would differ from one export to the next. */
function renumbered(svg: string): string {
  const numbers = new Map<string, number>();
  return svg.replace(/(?<=class="|id="|url\(#|^\.)zr\d+-(cls-)?[a-z]*\d+/gm, (id) => {
    numbers.set(id, numbers.get(id) ?? numbers.size);
    return `mark-${numbers.get(id)}`;
  });
}

function optionOf(figure: Figure, layout: Layout, canvas: Canvas): EChartsCoreOption {
  const { theme, fontFamily } = canvas;
  const { plot, standalone } = layout;
  const text = { fontFamily, fontSize: FONT_SIZE, color: theme.quietText };
  const along = figure.layers.find((layer) => layer.kind === "bars")?.along;

  /** Both axes run from 0 to 1. Our own scales place the marks: ECharts' log axis has no zero. */
  const axisOf = (axis: Axis, ticks: Tick[], nameGap: number, ruled: boolean) => {
    const customValues = ticks.map(({ place }) => place);
    const formatter = (place: number) => ticks.find((tick) => tick.place === place)?.label ?? "";
    return {
      type: "value",
      min: 0,
      max: 1,
      name: layout.axisTitles ? axis.label : "",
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
        margin: LABEL_GAP + (axis === figure.x ? 2 : 0),
        showMinLabel: true,
        showMaxLabel: true,
      },
      splitLine: { show: ruled, lineStyle: { color: theme.rule } },
    };
  };

  return {
    animation: false,
    backgroundColor: standalone ? theme.background : "transparent",
    grid: { ...plot, outerBoundsMode: "none" },
    xAxis: axisOf(figure.x, layout.xTicks, LINE_HEIGHT + 5, along === "y"),
    yAxis: axisOf(
      figure.y,
      layout.yTicks,
      plot.left - LINE_HEIGHT + (standalone ? 0 : 4),
      along !== "y" && !figure.y.bands,
    ),
    series: figure.layers.map((layer) => seriesOf(layer, figure, layout, canvas)),
    ...(standalone && {
      title: {
        text: figure.title,
        left: 2,
        top: 4,
        textStyle: { ...text, fontSize: FONT_SIZE + 2, color: theme.ink },
      },
      legend: {
        data: legendOf(figure).map(({ name }) => name),
        left: 2,
        top: LINE_HEIGHT + 8,
        icon: "roundRect",
        itemWidth: 12,
        itemHeight: 8,
        textStyle: text,
      },
    }),
  };
}

function seriesOf(layer: Layer, figure: Figure, { plot }: Layout, canvas: Canvas) {
  const color = paint(layer.colour, canvas.theme);
  const common = {
    name: layer.name,
    silent: true,
    itemStyle: { color },
    z: 2 + figure.layers.indexOf(layer),
  };
  if (layer.kind !== "line") {
    const children = shapesOf(layer, figure, plot, canvas);
    return {
      ...common,
      type: "custom",
      data: [[0, 0]],
      renderItem: () => ({ type: "group", children }),
    };
  }
  const [x, y] = [placeOn(figure.x), placeOn(figure.y)];
  return {
    ...common,
    type: "line",
    data: layer.marks.map((point) => [x(point.x), y(point.y)]),
    // A point between two gaps has no line to show it.
    showSymbol: !layer.guide && layer.marks.length <= MOST_POINTS_WITH_SYMBOLS,
    symbol: "circle",
    symbolSize: 3.5,
    lineStyle: { color, width: layer.guide ? 1 : 1.4, opacity: layer.guide ? 0.6 : 1 },
  };
}
