import { type Excursion, excursionsOf } from "../../engines/detection/excursions";
import type { Layer } from "../../figures/figure";
import { columnsOf, type Table } from "../../figures/table";
import { cached } from "../../math/cache";
import type { Clock } from "../../math/calendar";
import { formatNumber, formatTime } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { measuresOf, type SeriesRows } from "../../trace/series";

/** More would hide the line, or crowd the page. The strongest are kept. */
const MAX_RINGS = 100;
const MAX_LISTED = 1000;

export const MARKER_RULE = `A sample is an anomaly if it lies outside the previous day's range by over a quarter of that range. Anomalies within an hour of each other are merged, and a figure marks the ${MAX_RINGS} strongest.`;

export interface SeriesMarker extends Excursion {
  measure: string;
  /** The code of its series. */
  code: number;
  /** The row of its peak. */
  row: number;
}

export const strongestFirst = (a: Excursion, b: Excursion) => b.peak.strength - a.peak.strength;

const excursionsIn = cached(
  (time: Float64Array, values: Float64Array, first: number, end: number) =>
    excursionsOf(time.subarray(first, end), values.subarray(first, end)),
);

export function markersOf(samples: Jobs, stretches: SeriesRows[]): SeriesMarker[] {
  const time = samples.numbers("time");
  const markers = measuresOf(samples).flatMap((measure) =>
    stretches.flatMap(({ code, first, end }) =>
      excursionsIn(time, samples.numbers(measure), first, end).map((found) => ({
        ...found,
        measure,
        code,
        row: first + found.peak.index,
      })),
    ),
  );
  return markers.sort(strongestFirst);
}

/** `origins` adds columns: by key, a heading and a function that gives each marker's cell. */
export function markersTable<Found extends Excursion>(
  markers: Found[],
  clock: Clock,
  origins: Record<string, [string, (marker: Found) => string | null]> = {},
): Table {
  const further = Object.entries(origins);
  const some = markers.length > MAX_LISTED ? `, up to ${formatNumber(MAX_LISTED)}` : "";
  return {
    id: "anomalies",
    title: "Anomalies",
    hint: `Values well outside the previous day's range, from the second day on; strongest first${some}`,
    tip: "Click a row to zoom to it",
    clock,
    sortable: true,
    columns: columnsOf({
      from: ["From", "time"],
      to: ["To", "time"],
      ...Object.fromEntries(further.map(([key, [label]]) => [key, [label, "text"]])),
      samples: ["Samples", "count"],
      value: ["Most extreme value", "number"],
      low: ["Previous day's minimum", "number"],
      high: ["Previous day's maximum", "number"],
    }),
    rows: markers.slice(0, MAX_LISTED).map((marker) => {
      const { from, to, samples, peak } = marker;
      const texts = Object.fromEntries(further.map(([key, [, textOf]]) => [key, textOf(marker)]));
      return { from, to, ...texts, samples, value: peak.value, low: peak.low, high: peak.high };
    }),
  };
}

export function markerLayers(markers: Excursion[], clock: Clock): Layer[] {
  const marks = markers.slice(0, MAX_RINGS).map(({ from, peak: { time, value, low, high } }) => ({
    x: time,
    y: value,
    note: [
      `Anomaly from ${formatTime(from, clock)}`,
      `The previous day lay between ${formatNumber(low)} and ${formatNumber(high)}`,
    ],
  }));
  return marks.length > 0
    ? [{ kind: "points", name: "Anomaly", colour: "alert", radius: 4, ringed: true, marks }]
    : [];
}
