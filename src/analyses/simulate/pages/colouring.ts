import { categorySubsets, type Split, splitBy } from "../../../figures/charts/categories";
import { isCategory } from "../../../figures/charts/dimensions";
import type { Subset } from "../../../figures/charts/subsets";
import { binsOf } from "../../../math/bins";
import { cached } from "../../../math/cache";
import { knownValues, quantile } from "../../../math/statistics";
import { amongRows, unsliced, within } from "../../../query/row-set";
import { formatRange } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import type { ComparedSchedule } from "./compared";

/** Blue, sky blue, green, orange and vermilion: from cool to warm. */
const RAMP = [1, 4, 2, 0, 5];

/**
 * The column that colours a schedule. An unqualified result column refers to the schedule's own
 * run.
 */
export function columnIn(
  { label, jobs, run }: ComparedSchedule,
  wanted: string,
): string | undefined {
  const column = jobs.find(`${run.label}.${wanted}`) ? label && `${label}.${wanted}` : wanted;
  return column && jobs.has(column) ? column : undefined;
}

/**
 * Splits the selected jobs by a column. `peers` are the columns of all the charts, which share the
 * same value ranges.
 */
export function subsetsBy(
  { jobs, rows, selected }: ComparedSchedule,
  column: string,
  peers: string[],
): Subset[] {
  const split = isCategory(jobs, column)
    ? splitBy(jobs, column, "coreHours")
    : inRanges(jobs, column, cutsOf(jobs, peers));
  const subsets = categorySubsets(split).flatMap(({ rowSet: all, ...category }) => {
    const rowSet = amongRows(unsliced(all), rows);
    return rowSet?.count ? { ...category, rowSet: within(rowSet, selected) } : [];
  });
  return selected ? [{ name: "Not selected", colour: "all" }, ...subsets] : subsets;
}

/** Up to four values that cut those of some columns into about equal parts. */
const cutsOf = cached((jobs: Jobs, fields: string[]): number[] => {
  const columns = fields.map((field) => jobs.numbers(field));
  const pooled = new Float64Array(columns.length * jobs.count);
  for (const [i, values] of columns.entries()) pooled.set(values, i * jobs.count);
  const known = knownValues(pooled);
  const least = quantile(known, 0);
  const above = known.filter((value) => value > least);
  const rounded = (value: number) =>
    jobs.unit(fields[0]) === "time" ? value : Number(value.toPrecision(2));
  // If many values equal the minimum, as waits of zero do, they get a range of their own.
  const shares = above.length < 0.8 * known.length ? [0, 0.25, 0.5, 0.75] : [0.2, 0.4, 0.6, 0.8];
  return [...new Set(shares.map((share) => rounded(quantile(above, share))))].filter(
    (cut) => cut > least,
  );
});

const inRanges = cached((jobs: Jobs, field: string, cuts: number[]): Split => {
  const [values, unit] = [jobs.numbers(field), jobs.unit(field)];
  function nameOf(from: number, to: number): string {
    if (cuts.length === 0) return "All";
    if (unit === "identifier" && cuts.join() === "1") return from === 1 ? "Yes" : "No";
    return formatRange(from, to, unit, jobs.clock);
  }
  const edges = [-Infinity, ...cuts, Infinity];
  const ranges = edges.slice(1).map((to, i) => ({
    name: nameOf(edges[i], to),
    colour: RAMP[Math.round((i * (RAMP.length - 1)) / (cuts.length || 1))],
  }));
  return {
    label: jobs.label(field),
    categories: [...ranges, { name: "Not known", colour: "all" }],
    categoryOf: binsOf(values, edges).map((bin) => (bin < 0 ? ranges.length : bin)),
  };
});
