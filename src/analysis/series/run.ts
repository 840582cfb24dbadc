import type { Result } from "../../result/analysis";
import { columnsOf, type Table } from "../../result/table";
import type { Jobs } from "../../trace/jobs";
import { cadenceOf, measuresOf, type Stretch, stretchesOf } from "../../trace/series";
import { columnsTable } from "../columns/run";
import { MARKER_RULE, markersOf, markersTable, type SeriesMarker } from "./markers";

export interface SeriesModel {
  stretches: Stretch[];
  /** A longer interval is a gap. */
  longestStep: number;
  markers: SeriesMarker[];
}

export function run(samples: Jobs): Result<SeriesModel> {
  const time = samples.numbers("time");
  const stretches = stretchesOf(samples.texts("series").codes);
  const { step, gaps, longestStep } = cadenceOf(time, stretches);
  const markers = markersOf(samples, stretches);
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
      markersTable(markers, samples),
      ...(stretches.length > 1 ? [seriesTable(samples, stretches)] : []),
    ],
    columns: {},
    notes: ["A gap is an interval over 1.5 times the ninth decile of all intervals.", MARKER_RULE],
    model: { stretches, longestStep, markers },
  };
}

function seriesTable(samples: Jobs, stretches: Stretch[]): Table {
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
