import { type Excursion, excursionsOf } from "../../engines/detection/excursions";
import type { Layer } from "../../figures/figure";
import { columnsOf, type Table } from "../../figures/table";
import { cached } from "../../math/cache";
import type { Clock } from "../../math/calendar";
import { formatNumber, formatTime } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { measuresOf, seriesRowsOf } from "../../trace/series";

/** More would hide the line, or crowd the page. The strongest are kept. */
const MAX_RINGS = 100;
const MAX_LISTED = 1000;

export const MARKER_RULE = `A sample is an anomaly if it passes the range of all earlier values by 3% of that range, or if the hourly mean, the daily mean or the hourly variation (the mean change between samples) passes its own earlier range by 30%. Anomalies within six hours of each other are merged, and a figure marks the ${MAX_RINGS} strongest.`;

export interface SeriesMarker extends Excursion {
  measure: string;
  /** The code of its series. */
  code: number;
  /** The row of its peak. */
  row: number;
}

export const strongestFirst = (a: Excursion, b: Excursion) => b.peak.strength - a.peak.strength;

const excursionsIn = cached((samples: Jobs, measure: string) => {
  const [time, values] = [samples.numbers("time"), samples.numbers(measure)];
  return seriesRowsOf(samples.texts("series").codes).flatMap(({ code, first, end }) =>
    excursionsOf(time.subarray(first, end), values.subarray(first, end)).map(
      (found): SeriesMarker => ({ ...found, measure, code, row: first + found.peak.index }),
    ),
  );
});

export const markersOf = (samples: Jobs) =>
  measuresOf(samples)
    .flatMap((measure) => excursionsIn(samples, measure))
    .sort(strongestFirst);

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
    hint: `New records of the value, its means or its variation, from the second day on; strongest first${some}`,
    tip: "Click a row to zoom to it",
    clock,
    sortable: true,
    columns: columnsOf({
      from: ["From", "time"],
      to: ["To", "time"],
      ...Object.fromEntries(further.map(([key, [label]]) => [key, [label, "text"]])),
      samples: ["Samples", "count"],
      signal: ["Record of", "text"],
      value: ["Record", "number"],
      low: ["Earlier minimum", "number"],
      high: ["Earlier maximum", "number"],
    }),
    rows: markers.slice(0, MAX_LISTED).map((marker) => {
      const { from, to, samples, peak } = marker;
      const texts = Object.fromEntries(further.map(([key, [, textOf]]) => [key, textOf(marker)]));
      const { signal, value, low, high } = peak;
      return { from, to, ...texts, samples, signal, value, low, high };
    }),
  };
}

export function markerLayers(markers: Excursion[], clock: Clock): Layer[] {
  const marks = markers.slice(0, MAX_RINGS).map(({ from, peak }) => ({
    x: peak.time,
    y: peak.sample,
    note: [
      `Anomaly from ${formatTime(from, clock)}`,
      `The ${peak.signal} reached ${formatNumber(peak.value)}, and had been between ${formatNumber(peak.low)} and ${formatNumber(peak.high)}`,
    ],
  }));
  return marks.length > 0
    ? [{ kind: "points", name: "Anomaly", colour: "alert", radius: 4, ringed: true, marks }]
    : [];
}
