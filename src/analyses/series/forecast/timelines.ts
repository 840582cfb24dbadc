import { max, min, range } from "d3-array";
import {
  type EvenSeries,
  measuredValues,
  timeAt,
  trainingLength,
} from "../../../engines/series/grid";
import { timeAxis } from "../../../figures/charts/axes";
import { gridSize } from "../../../figures/charts/scatter";
import type { Figure, Layer } from "../../../figures/figure";
import type { Viewport } from "../../../figures/presentation";
import type { Clock } from "../../../math/calendar";
import { formatDuration } from "../../../trace/format";
import { coveringAxis, downsampled, PIXELS_PER_STEP } from "../downsampling";
import { markerLayers } from "../markers";
import type { SeriesForecastModel } from "./run";
import type { TestedMethod } from "./scores";

export function historyOf(
  { series, markers }: SeriesForecastModel,
  clock: Clock,
  viewport: Viewport,
): Figure {
  const { frame, line } = zoomed("history", series, 0, viewport);
  const isShown = (time: number) => frame.x.from <= time && time <= frame.x.to;
  const actual: Layer = { name: "Actual", colour: "selected", ...line(measuredValues(series)) };
  const y = coveringAxis(series, [actual], 0);
  const split = timeAt(series, trainingLength(series));
  const divide = isShown(split) ? [y.from, y.to].map((end) => ({ x: split, y: end })) : [];
  return {
    ...frame,
    title: `${series.label} over time`,
    hint: "Rings mark anomalies. Methods are trained before the vertical line, and tested after it",
    clock,
    y,
    layers: [
      actual,
      { kind: "line", name: "Start of the test", colour: "ink", guide: true, marks: divide },
      ...markerLayers(
        markers.filter(({ peak }) => isShown(peak.time)),
        clock,
      ),
    ],
  };
}

/** A method's forecasts over the actual values, at the nearest lead and the furthest. */
export function backTestsOf(
  series: EvenSeries,
  method: TestedMethod,
  clock: Clock,
  viewport: Viewport,
): Figure[] {
  const { name, colour, tracks } = method;
  const training = trainingLength(series);
  return tracks.map(({ lead, value, low, high }, i) => {
    const id = `${method.id}-test-${i ? "far" : "next"}`;
    const { frame, line, band } = zoomed(id, series, training, viewport);
    const layers: Layer[] = [
      { kind: "band", name: "90% interval", colour, marks: band(low, high) },
      { name: "Actual", colour: "ink", ...line(measuredValues(series).subarray(training)) },
      { name, colour, ...line(value) },
    ];
    const before = formatDuration(lead * series.step);
    return {
      ...frame,
      title: `Back-test, ${before} ahead`,
      hint: `Actual values, and the forecasts made ${before} earlier (${name})`,
      clock,
      y: coveringAxis(series, layers),
      layers,
      legend: true,
    };
  });
}

/**
 * Plots values that begin at step `since`, clipped to the zoom and downsampled to the figure's
 * width.
 */
function zoomed(id: string, series: EvenSeries, since: number, viewport: Viewport) {
  const { step, length } = series;
  const times = new Float64Array(length - since).map((_, i) => timeAt(series, since + i));
  const zoomBounds: [number, number] = [times[0], times[times.length - 1]];
  const [left, right] = viewport.zoom ?? zoomBounds;
  // The zoom is shared with other figures, so it may lie outside this figure's range.
  const [from, to] =
    right > zoomBounds[0] && left < zoomBounds[1]
      ? [Math.max(left, zoomBounds[0]), Math.min(right, zoomBounds[1])]
      : zoomBounds;
  const first = Math.ceil((from - times[0]) / step);
  const end = Math.floor((to - times[0]) / step) + 1;
  const x = times.subarray(first, end);
  const stride = Math.ceil(x.length / gridSize(viewport, id, PIXELS_PER_STEP).columns) || 1;
  return {
    frame: { id, source: id, tip: "Drag to zoom", x: timeAxis("Time", from, to), zoomBounds },
    line(values: Float64Array) {
      const y = values.subarray(first, end);
      const marks = downsampled(x, y, (stride - 0.5) * step, Infinity);
      const items = viewport.only?.items ? { x, y } : undefined;
      return { kind: "line" as const, plain: true, marks, items };
    },
    band: (low: Float64Array, high: Float64Array) =>
      range(first, end, stride).map((i) => ({
        x: times[i],
        low: min(low.subarray(i, i + stride)) ?? NaN,
        high: max(high.subarray(i, i + stride)) ?? NaN,
      })),
  };
}
