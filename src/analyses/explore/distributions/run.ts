import type { Result } from "../../../contracts/analysis";
import { columnsOf, type Table } from "../../../figures/table";
import { cached } from "../../../math/cache";
import { ranksOf } from "../../../math/distribution";
import { fitDistributions } from "../../../math/fits";
import type { Numbers } from "../../../math/numbers";
import { countAtMost } from "../../../math/order";
import { sumOf, tallyOf, valuesIn } from "../../../query/aggregates";
import { quantilesOf } from "../../../query/quantiles";
import { type RowSet, unsliced } from "../../../query/row-set";
import { counted, inSentence } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import { gaplessArrivals } from "../../../trace/jobs";
import { type Resource, resourceOf } from "../../../trace/resources";
import {
  type DistributionsParameters,
  measureOf,
  type Quantity,
  quantitiesOf,
} from "./declaration";

/** Keyed by the id of the figure that each note is about. */
export const NOTES = {
  interarrival: "Inter-arrival times are measured between consecutive jobs among those shown.",
  fitted: "Fits are by maximum likelihood, to the positive values, and count each job once.",
};

export function run(jobs: Jobs, { fit, resource }: DistributionsParameters): Result<null> {
  const { positive, fits } = fitted(jobs, fit);
  return {
    values: { fitted: positive.length, distance: fits[0]?.distance ?? NaN },
    tables: [quantilesTable(jobs, resourceOf(jobs, resource)), fitsTable(jobs, fit)],
    columns: {},
    notes: Object.values(NOTES),
    model: null,
  };
}

/** A quantity's values, and which of them are those of `rows`. */
function sampleOf(jobs: Jobs, quantity: Quantity, rows?: RowSet): [RowSet | undefined, Numbers] {
  return quantity === "interarrival"
    ? [undefined, interarrivals(rows, jobs)]
    : [unsliced(rows), jobs.values(quantity)];
}

const interarrivals = cached((rows: RowSet | undefined, jobs: Jobs) => {
  const times = valuesIn(rows, gaplessArrivals(jobs));
  for (let i = 1; i < times.length; i++) times[i - 1] = times[i] - times[i - 1];
  return times.subarray(0, -1);
});

const ranked = cached(ranksOf);

const positiveAscending = cached((rows: RowSet | undefined, values: Numbers) => {
  const { distinct, places } = ranked(values);
  const counts = tallyOf(rows, places, distinct.length);
  const positive = new Float64Array(rows?.count ?? values.length);
  let at = 0;
  for (let place = countAtMost(distinct, 0); place < distinct.length; place++)
    for (const end = at + counts[place]; at < end; at++) positive[at] = distinct[place];
  return positive.subarray(0, at);
});

const fitsOf = cached(fitDistributions);

export function fitted(jobs: Jobs, quantity: Quantity, rows?: RowSet) {
  const positive = positiveAscending(...sampleOf(jobs, quantity, rows));
  return { positive, fits: fitsOf(positive) };
}

export function fitsTable(jobs: Jobs, quantity: Quantity, rows?: RowSet): Table {
  const { positive, fits } = fitted(jobs, quantity, rows);
  const { label, unit } = measureOf(jobs, quantity);
  return {
    id: "fits",
    title: `Fits to ${inSentence(label)}`,
    hint: `Fitted to ${counted(positive.length, "positive value")}, closest first`,
    clock: jobs.clock,
    columns: columnsOf({
      distribution: ["Distribution", "text"],
      shape: ["Shape", "number"],
      scale: ["Scale", unit === "count" ? "number" : unit],
      distance: ["KS distance", "number"],
    }),
    rows: fits.map(({ name, shape, scale, distance }) => ({
      distribution: name,
      shape,
      scale,
      distance,
    })),
  };
}

const STATISTICS = [
  "10th percentile",
  "Median",
  "Mean",
  "90th percentile",
  "99th percentile",
  "Greatest",
];

export function quantilesTable(jobs: Jobs, resource: Resource, rows?: RowSet): Table {
  const quantities = quantitiesOf(resource);
  const columns = quantities.map((key) => ({ key, ...measureOf(jobs, key) }));
  const statistics = quantities.map((key) => {
    const sample = sampleOf(jobs, key, rows);
    return quantilesOf(...sample, 0.1, 0.5, 0.9, 0.99, 1).toSpliced(2, 0, sumOf(...sample).mean);
  });
  return {
    id: "quantiles",
    title: "Quantiles",
    hint: "Each job with a known value counts once",
    clock: jobs.clock,
    columns: [{ key: "statistic", label: "Statistic", unit: "text" }, ...columns],
    rows: STATISTICS.map((statistic, row) => ({
      statistic,
      ...Object.fromEntries(quantities.map((key, i) => [key, statistics[i][row]])),
    })),
  };
}
