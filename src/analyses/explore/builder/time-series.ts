import { anomalyFlags } from "../../../figures/charts/anomaly-marks";
import { signedAxis } from "../../../figures/charts/axes";
import { binned, cutAxis, weighting } from "../../../figures/charts/binning";
import { categorySubsets, splitBy } from "../../../figures/charts/categories";
import { subsetsWithin } from "../../../figures/charts/subsets";
import type { Figure, LayerOf } from "../../../figures/figure";
import { sumsBy, tallyOf } from "../../../query/aggregates";
import { quantilesBy } from "../../../query/quantiles";
import { type RowSet, unsliced } from "../../../query/row-set";
import type { Selection } from "../../../query/selection";
import { InputError } from "../../../trace/errors";
import { inSentence } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import type { ChartSpec } from "./run";

const WORDS = { mean: "Mean", median: "Median", sum: "Total", max: "Greatest" };

/** A statistic of y in each period or, without a y, the number of jobs or their weight. */
export function timeSeries(
  jobs: Jobs,
  selection: Selection,
  { x, y, split, statistic, yScale, bins, weight }: ChartSpec,
): Figure {
  const periods = binned(jobs, x, { bins });
  const { binOf } = periods;
  const { length } = periods.bins;
  const amount = weighting(jobs, y ? "jobs" : weight);
  const { label, unit } = y
    ? { label: `${WORDS[statistic]} ${inSentence(jobs.label(y))}`, unit: jobs.unit(y) }
    : amount;
  if (unit === "time")
    throw new InputError(`${y} is a time, which cannot be summarised. Choose another y.`);
  function valuesOf(rows?: RowSet): ArrayLike<number> {
    if (!y) return tallyOf(rows, binOf, length, amount.weights);
    const values = jobs.values(y);
    if (statistic === "sum") return tallyOf(rows, binOf, length, values);
    if (statistic === "mean") return sumsBy(rows, binOf, length, values).map(({ mean }) => mean);
    const share = statistic === "median" ? 0.5 : 1;
    return quantilesBy(unsliced(rows), values, [share], binOf, length).map(
      ({ quantiles }) => quantiles[0],
    );
  }
  const others = selection.rows(x);
  const subsets = split ? categorySubsets(splitBy(jobs, split), others) : subsetsWithin(others);
  const layers = subsets.map(({ name, colour, rowSet }): LayerOf<"line"> => {
    const values = valuesOf(rowSet);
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
