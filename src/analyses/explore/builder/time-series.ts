import { anomalyFlags } from "../../../figures/charts/anomaly-marks";
import { signedAxis } from "../../../figures/charts/axes";
import { binned, cutAxis, weighting } from "../../../figures/charts/binning";
import { categorySubsets, splitBy } from "../../../figures/charts/categories";
import { subsetsWithin } from "../../../figures/charts/subsets";
import type { Figure, LayerOf } from "../../../figures/figure";
import { membersOf, tally } from "../../../math/bins";
import type { Mask } from "../../../math/mask";
import { knownAt, quantile, totals } from "../../../math/statistics";
import type { Selection } from "../../../query/selection";
import { InputError } from "../../../trace/errors";
import { inSentence } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import type { ChartSpec } from "./run";

const STATISTICS = {
  mean: { word: "Mean", of: (values: Float64Array) => totals(values).mean },
  median: { word: "Median", of: (values: Float64Array) => quantile(values, 0.5) },
  sum: { word: "Total", of: (values: Float64Array) => totals(values).sum || 0 },
  max: { word: "Greatest", of: (values: Float64Array) => totals(values).max },
};

/** A statistic of y in each period or, without a y, the number of jobs or their core-hours. */
export function timeSeries(
  jobs: Jobs,
  selection: Selection,
  { x, y, split, statistic, yScale, bins, weight }: ChartSpec,
): Figure {
  const periods = binned(jobs, x, { bins }, "periods");
  const { binOf } = periods;
  const { length } = periods.bins;
  const { word, of } = STATISTICS[statistic];
  const amount = weighting(jobs, y ? "jobs" : weight);
  const { label, unit } = y
    ? { label: `${word} ${inSentence(jobs.label(y))}`, unit: jobs.unit(y) }
    : amount;
  if (unit === "time")
    throw new InputError(`${y} is a time, which cannot be summarised. Choose another y.`);
  const valuesOf = (mask?: Mask) => {
    if (!y) return [...tally(binOf, length, mask, amount.weights)];
    const members = jobs.memo(binOf, "members", () => membersOf(binOf, length));
    return members.map((rows) => of(knownAt(jobs.numbers(y), rows, mask)));
  };
  const others = selection.rows(x);
  const subsets = split
    ? categorySubsets(splitBy(jobs, split), others?.mask)
    : subsetsWithin(others);
  const layers = subsets.map(({ name, colour, rowSet }): LayerOf<"line"> => {
    const values = valuesOf(rowSet?.mask);
    const marks = periods.bins.map(({ from, to, note }, i) => ({
      x: (from + to) / 2,
      y: values[i],
      note,
    }));
    return { kind: "line", name: subsets.length > 1 || split ? name : label, colour, marks };
  });
  const heights = layers.flatMap(({ marks }) => marks.map((mark) => mark.y));
  return {
    id: x,
    source: x,
    title: `${label} over time`,
    hint: `One point per ${periods.period}`,
    clock: jobs.clock,
    x: periods.axis,
    y:
      yScale === "log"
        ? cutAxis(jobs, label, unit, [Float64Array.from(heights)], { scale: "log" }).axis
        : signedAxis(label, unit, heights),
    layers: [...layers, ...(x === "submit" ? anomalyFlags(jobs) : [])],
    brush: { x: periods.brush },
  };
}
