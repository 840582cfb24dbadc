import { type Excursion, excursionsOf } from "../../math/series/excursions";
import type { Layer } from "../../result/figure";
import { formatNumber, formatTime } from "../../result/format";
import { columnsOf, type Table } from "../../result/table";
import type { Jobs } from "../../trace/jobs";
import { measuresOf, type Stretch } from "../../trace/series";

/** More would hide the line, or crowd the page. The strongest are kept. */
const MOST_RINGS = 100;
const MOST_LISTED = 1000;

export const MARKER_RULE =
  "A sample is an anomaly if it lies outside the previous day's range by over a quarter of that range. Those within an hour are one.";

export interface SeriesMarker extends Excursion {
  measure: string;
  /** Of its series. */
  code: number;
}

/** Strongest first. */
export function markersOf(samples: Jobs, stretches: Stretch[]): SeriesMarker[] {
  const time = samples.numbers("time");
  const markers = measuresOf(samples).flatMap((measure) =>
    stretches.flatMap(({ code, first, end }) =>
      excursionsOf(time.subarray(first, end), samples.numbers(measure).subarray(first, end)).map(
        ({ peak, ...rest }) => ({
          ...rest,
          measure,
          code,
          peak: { ...peak, row: first + peak.row },
        }),
      ),
    ),
  );
  return markers.sort((a, b) => b.peak.strength - a.peak.strength);
}

export function markersTable(markers: SeriesMarker[], samples: Jobs): Table {
  const { texts } = samples.texts("series");
  const some = markers.length > MOST_LISTED ? `; the strongest ${formatNumber(MOST_LISTED)}` : "";
  return {
    id: "anomalies",
    title: "Anomalies",
    hint: `Samples well outside the previous day's range, strongest first${some}`,
    tip: "Click a row to zoom to it",
    clock: samples.clock,
    sortable: true,
    columns: columnsOf({
      from: ["From", "time"],
      to: ["To", "time"],
      ...(texts.length > 1 && { series: ["Series", "text"] }),
      measure: ["Measure", "text"],
      samples: ["Samples", "count"],
      value: ["Furthest value", "number"],
      low: ["Previous day's least", "number"],
      high: ["Previous day's greatest", "number"],
    }),
    rows: markers.slice(0, MOST_LISTED).map(({ from, to, code, measure, peak, ...rest }) => ({
      from,
      to,
      series: texts[code] ?? null,
      measure: samples.label(measure),
      samples: rest.samples,
      value: samples.numbers(measure)[peak.row],
      low: peak.low,
      high: peak.high,
    })),
  };
}

export function markerLayers(markers: SeriesMarker[], samples: Jobs): Layer[] {
  const marks = markers.slice(0, MOST_RINGS).map(({ measure, from, peak: { row, low, high } }) => ({
    x: samples.numbers("time")[row],
    y: samples.numbers(measure)[row],
    note: [
      `Anomaly from ${formatTime(from, samples.clock)}`,
      `The previous day lay between ${formatNumber(low)} and ${formatNumber(high)}`,
    ],
  }));
  return marks.length > 0
    ? [{ kind: "points", name: "Anomaly", colour: "alert", radius: 4, ringed: true, marks }]
    : [];
}
