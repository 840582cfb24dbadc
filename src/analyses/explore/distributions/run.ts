import type { Result } from "../../../contracts/analysis";
import { columnsOf, type Table } from "../../../figures/table";
import { type Fit, fitDistributions } from "../../../math/fits";
import type { Mask } from "../../../math/mask";
import { knownValues, quantile, totals } from "../../../math/statistics";
import { counted, inSentence } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import {
  type DistributionsParameters,
  measureOf,
  QUANTITIES,
  type Quantity,
  valuesOf,
} from "./declaration";

/** Keyed by the id of the figure that each note is about. */
export const NOTES = {
  interarrival: "Inter-arrival times are measured between consecutive jobs among those shown.",
  fitted: "Fits are by maximum likelihood, to the positive values, and count each job once.",
};

export function run(jobs: Jobs, { fit }: DistributionsParameters): Result<null> {
  const { positive, fits } = fitted(jobs, fit);
  return {
    values: { fitted: positive.length, distance: fits[0]?.distance ?? NaN },
    tables: [quantilesTable(jobs), fitsTable(jobs, fit)],
    columns: {},
    notes: Object.values(NOTES),
    model: null,
  };
}

export function fitted(
  jobs: Jobs,
  quantity: Quantity,
  mask?: Mask,
): { positive: Float64Array; fits: Fit[] } {
  const make = () => {
    const known = knownValues(valuesOf(jobs, quantity, mask), mask).sort();
    const positive = known.subarray(known.findLastIndex((value) => value <= 0) + 1);
    return { positive, fits: fitDistributions(positive) };
  };
  return jobs.memo(mask ?? jobs, "fits", make, quantity);
}

export function fitsTable(jobs: Jobs, quantity: Quantity, mask?: Mask): Table {
  const { positive, fits } = fitted(jobs, quantity, mask);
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

export function quantilesTable(jobs: Jobs, mask?: Mask): Table {
  const columns = QUANTITIES.map((key) => ({ key, ...measureOf(jobs, key) }));
  const known = QUANTITIES.map((key) => knownValues(valuesOf(jobs, key, mask), mask));
  const statistics: Record<string, (values: Float64Array) => number> = {
    "10th percentile": (values) => quantile(values, 0.1),
    Median: (values) => quantile(values, 0.5),
    Mean: (values) => totals(values).mean,
    "90th percentile": (values) => quantile(values, 0.9),
    "99th percentile": (values) => quantile(values, 0.99),
    Greatest: (values) => totals(values).max,
  };
  return {
    id: "quantiles",
    title: "Quantiles",
    hint: "Each job with a known value counts once",
    clock: jobs.clock,
    columns: [{ key: "statistic", label: "Statistic", unit: "text" }, ...columns],
    rows: Object.entries(statistics).map(([statistic, of]) => ({
      statistic,
      ...Object.fromEntries(QUANTITIES.map((key, i) => [key, of(known[i])])),
    })),
  };
}
