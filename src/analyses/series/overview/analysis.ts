import { extent, sum } from "d3-array";
import type { Result, RunView } from "../../../contracts/analysis";
import { timeAxis } from "../../../figures/charts/axes";
import { gridSize } from "../../../figures/charts/scatter";
import type { Figure, LayerOf } from "../../../figures/figure";
import type { Stat, Viewport } from "../../../figures/presentation";
import { columnsOf, type Table, tablesCalled } from "../../../figures/table";
import { cached } from "../../../math/cache";
import { countAtMost, gather, indicesWhere } from "../../../math/order";
import { tallyOf } from "../../../query/aggregates";
import type { RowSet } from "../../../query/row-set";
import { equals } from "../../../trace/expression/compose";
import { counted } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import { cadenceOf, measuresOf, type SeriesRows, seriesRowsOf } from "../../../trace/series";
import { columnsTable } from "../columns/analysis";
import { coveringAxis, downsampled, PIXELS_PER_STEP } from "../downsampling";
import { MARKER_RULE, markerLayers, markersOf, markersTable, type SeriesMarker } from "../markers";

export interface SeriesModel {
  stretches: SeriesRows[];
  /** A longer interval is a gap. */
  longestStep: number;
  markers: SeriesMarker[];
}

export function run(samples: Jobs): Result<SeriesModel> {
  const time = samples.numbers("time");
  const { codes, texts } = samples.texts("series");
  const stretches = seriesRowsOf(codes);
  const { step, gaps, longestStep } = cadenceOf(time, stretches);
  const markers = markersOf(samples);
  return {
    values: {
      samples: samples.count,
      series: stretches.length,
      step,
      gaps,
      anomalies: markers.length,
    },
    tables: [
      { ...columnsTable(samples, measuresOf(samples)), id: "measures", title: "Measures" },
      ...(stretches.length > 1 ? [seriesTable(samples, stretches)] : []),
      markersTable(markers, samples.clock, {
        ...(stretches.length > 1 && { series: ["Series", ({ code }) => texts[code] ?? null] }),
        measure: ["Measure", ({ measure }) => samples.label(measure)],
      }),
    ],
    columns: {},
    notes: [
      "A gap is an interval over 1.5 times the 90th percentile of all intervals.",
      MARKER_RULE,
    ],
    model: { stretches, longestStep, markers },
  };
}

function seriesTable(samples: Jobs, stretches: SeriesRows[]): Table {
  const { label, texts } = samples.texts("series");
  const time = samples.numbers("time");
  return {
    id: "series",
    title: "Series",
    clock: samples.clock,
    columns: columnsOf({
      series: [label, "text"],
      samples: ["Samples", "count"],
      from: ["From", "time"],
      to: ["To", "time"],
    }),
    rows: stretches.map(({ code, first, end }) => ({
      series: texts[code] ?? null,
      samples: end - first,
      from: time[first],
      to: time[end - 1],
    })),
  };
}

const MAX_LINES = 6;

export function present([view]: RunView<unknown, SeriesModel>[], viewport: Viewport) {
  const { jobs: samples, selection, result } = view;
  const { stretches, longestStep, markers } = result.model;
  const chosen = selection.rows();
  const time = samples.numbers("time");
  const { codes, texts } = samples.texts("series");
  const counts = tallyOf(chosen, codes, texts.length);
  const unnamed = (chosen?.count ?? samples.count) - sum(counts);
  const selected = stretches.filter(({ code }) => (counts[code] ?? unnamed) > 0);
  const drawn = selected.slice(0, MAX_LINES);
  const [earliest = 0, latest = 0] = extent(
    drawn.flatMap(({ first, end }) => [time[first], time[end - 1]]),
  );
  const zoomBounds: [number, number] = [earliest, latest > earliest ? latest : earliest + 1];
  const [from, to] = viewport.zoom ?? zoomBounds;
  const rows = drawn.map((stretch) => rowsShown(chosen, time, stretch, from, to));
  const which =
    selected.length > drawn.length
      ? `, for the first ${drawn.length} of ${counted(selected.length, "series", "series")}`
      : "";

  const figures = measuresOf(samples).map((name): Figure => {
    const id = `measure-${name}`;
    const values = samples.numbers(name);
    const step = (to - from) / gridSize(viewport, id, PIXELS_PER_STEP).columns;
    const layers = drawn.map(({ code }, i): LayerOf<"line"> => {
      const [x, y] = [gather(time, rows[i]), gather(values, rows[i])];
      return {
        kind: "line",
        name: texts[code] ?? samples.label(name),
        colour: stretches.length > 1 ? i : "selected",
        marks: downsampled(x, y, step, longestStep),
        items: viewport.only?.items ? { x, y } : undefined,
      };
    });
    const rings = markerLayers(
      markers.filter(
        ({ measure, code, row }) =>
          measure === name &&
          time[row] >= from &&
          time[row] <= to &&
          drawn.some((stretch) => stretch.code === code) &&
          chosen?.has(row) !== false,
      ),
      samples.clock,
    );
    return {
      id,
      source: id,
      title: `${samples.label(name)} over time`,
      hint: `Measured values, with gaps left empty${rings.length > 0 ? " and anomalies ringed" : ""}${which}`,
      tip: "Drag to zoom",
      clock: samples.clock,
      x: timeAxis("Time", from, to),
      y: coveringAxis({ label: samples.label(name), unit: samples.unit(name) }, layers, 0),
      layers: [...layers, ...rings],
      zoomBounds,
      legend: stretches.length > 1,
      missing: drawn.length > 0 ? undefined : "No sample is selected.",
    };
  });

  const series = result.tables.find(({ id }) => id === "series");
  const pickable = series && {
    ...series,
    tip: "Click a row to draw it, and shift-click to add another",
    picks: {
      source: "series",
      expressions: stretches.map(({ code }) =>
        code < 0 ? "!known(series)" : equals("series", texts[code]),
      ),
    },
  };
  const { values } = result;
  return {
    figures: { measures: figures },
    tables: { ...tablesCalled(result.tables, "measures", "anomalies"), series: pickable },
    stats: [
      { label: "Samples", unit: "count", value: values.samples },
      { label: "Series", unit: "count", value: values.series },
      { label: "Median step", unit: "duration", value: values.step },
      { label: "Gaps", unit: "count", value: values.gaps },
      { label: "Anomalies", unit: "count", value: values.anomalies },
    ] satisfies Stat[],
    notes: [
      "Where samples are denser than the figure, the line joins the minimum and maximum of each short interval.",
      MARKER_RULE,
    ],
  };
}

const rowsShown = cached(
  (
    chosen: RowSet | undefined,
    time: Float64Array,
    { first, end }: SeriesRows,
    from: number,
    to: number,
  ) => {
    const times = time.subarray(first, end);
    const start = first + Math.max(0, countAtMost(times, from) - 1);
    const isShown = (row: number) => time[row] >= from && chosen?.has(row) !== false;
    return indicesWhere(first + countAtMost(times, to) - start, (i) => isShown(start + i)).map(
      (i) => start + i,
    );
  },
);
