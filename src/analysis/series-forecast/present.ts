import { max, min, range, sort } from "d3-array";
import type { Presentation, Shown, Viewport } from "../../result/analysis";
import type { Clock, Figure, Layer } from "../../result/figure";
import { formatDuration } from "../../result/format";
import { timeAxis } from "../charts/axes";
import { gridSize } from "../charts/scatter";
import { byLead, errorByLead, fanChart } from "../series/forecast-figures";
import { type EvenSeries, timeAt, trainingOf } from "../series/grid";
import { coveringAxis, outline, PIXELS_A_STEP } from "../series/outline";
import type { SeriesForecastParameters } from "./declaration";
import type { SeriesForecastModel } from "./run";
import type { Tried } from "./scores";

/** A page for each method, best first. */
export function present(
  [{ result, jobs }]: Shown<SeriesForecastParameters, SeriesForecastModel>[],
  viewport: Viewport,
): Presentation {
  const { series, ranked } = result.model;
  const { clock } = jobs;
  const sought = viewport.only?.figure ?? viewport.seek;
  const holder = ranked.findIndex(({ id }) => sought?.startsWith(`${id}-`));
  const page = holder >= 0 ? holder : Math.min(viewport.page ?? 0, ranked.length - 1);
  const method = ranked[page];
  const lines = (score: (lead: Tried["leads"][0]) => number) =>
    sort(ranked, ({ colour }) => colour).map((each) => ({
      ...each,
      values: each.leads.map(score),
    }));

  const fan = fanChart(
    {
      id: `${method.id}-ahead`,
      title: `${series.label}: the next ${formatDuration(result.values.horizon)}`,
      hint: `${method.name}, from the end of the data, with intervals from its latest errors`,
      clock,
    },
    series,
    { ...method, confidence: 0.9 },
  );
  const coverage = byLead(
    {
      id: "coverage-by-lead",
      title: "Coverage by lead time",
      hint: "Actual values within the 90% interval; below the line, it is too narrow",
      clock,
    },
    { label: "Within the interval", unit: "share" },
    series.step,
    lines((lead) => lead.coverage),
  );
  const promised = [coverage.x.from, coverage.x.to].map((x) => ({ x, y: 0.9 }));
  coverage.layers.push({ kind: "line", name: "90%", colour: "ink", guide: true, marks: promised });
  return {
    stats: [],
    tables: result.tables,
    pages: { page, count: ranked.length },
    figures: [
      fan,
      errorByLead(
        clock,
        series,
        lines((lead) => Math.sqrt(lead.squared)),
      ),
      coverage,
      ...method.tracks.map((track, i) =>
        againstActual(
          `${method.id}-test-${i ? "far" : "next"}`,
          series,
          method,
          track,
          clock,
          viewport,
        ),
      ),
    ],
  };
}

function againstActual(
  id: string,
  series: EvenSeries,
  { name, colour }: Tried,
  { lead, value, low, high }: Tried["tracks"][0],
  clock: Clock,
  viewport: Viewport,
): Figure {
  const training = trainingOf(series);
  const times = value.map((_, i) => timeAt(series, training + i));
  const zoomBounds: [number, number] = [times[0], times[times.length - 1]];
  const [left, right] = viewport.zoom ?? zoomBounds;
  // Other views set the same zoom, and theirs may lie outside the test.
  const [from, to] =
    right > zoomBounds[0] && left < zoomBounds[1]
      ? [Math.max(left, zoomBounds[0]), Math.min(right, zoomBounds[1])]
      : zoomBounds;
  const first = Math.ceil((from - times[0]) / series.step);
  const end = Math.floor((to - times[0]) / series.step) + 1;
  const x = times.subarray(first, end);
  const stride = Math.ceil(x.length / gridSize(viewport, id, PIXELS_A_STEP).columns) || 1;
  const line = (values: Float64Array) => {
    const y = values.subarray(first, end);
    const marks = outline(x, y, (stride - 0.5) * series.step, Infinity);
    return {
      kind: "line" as const,
      plain: true,
      marks,
      items: viewport.only?.items ? { x, y } : undefined,
    };
  };
  const band = range(first, end, stride).map((i) => ({
    x: times[i],
    low: min(low.subarray(i, i + stride)) ?? NaN,
    high: max(high.subarray(i, i + stride)) ?? NaN,
  }));
  const actual = series.values.map((each, i) => (series.measured[i] ? each : NaN));
  const layers: Layer[] = [
    { kind: "band", name: "90% interval", colour, marks: band },
    { name: "Actual", colour: "ink", ...line(actual.subarray(training)) },
    { name: "Forecast", colour, ...line(value) },
  ];
  return {
    id,
    source: id,
    title: `Back-test, ${formatDuration(lead * series.step)} ahead`,
    hint: `${name}: each value as it was forecast ${formatDuration(lead * series.step)} before`,
    tip: "Drag to zoom",
    clock,
    x: timeAxis("Time", from, to),
    y: coveringAxis(series, layers),
    layers,
    zoomBounds,
    legend: true,
  };
}
