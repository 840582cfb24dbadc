import { logAxis } from "../../../figures/charts/axes";
import {
  bandsBetween,
  type Dimension,
  dimensionOf,
  sizeClasses,
} from "../../../figures/charts/dimensions";
import type { Figure, LayerOf } from "../../../figures/figure";
import { cached } from "../../../math/cache";
import { rowsInMask } from "../../../math/mask";
import { amongRows, gathered } from "../../../query/row-set";
import type { Measure } from "../../../trace/columns";
import type { Jobs } from "../../../trace/jobs";
import { RESOURCES } from "../../../trace/resources";
import { METRICS } from "../values";
import { type AlignedSchedule, type CountedJobs, gainTables, meansBy } from "./gain-tables";
import type { SimulatePage } from "./schedules";

const BANDS = 8;

/** Who waits less than under a baseline, and who more: by size, length, volume and user. */
export const gainsPage: SimulatePage = (all, { clock }, { options }) => {
  const baseline =
    all.find(({ name }) => name === options?.against) ??
    all.find(
      ({ onNodes }) => onNodes?.fidelity && all.filter(({ records }) => records).length > 1,
    ) ??
    all.find(({ name }) => name === "easy") ??
    all[0];
  const { jobs } = baseline;
  const aligned = all.map(({ name, label, colour, shared, schedule, onNodes }): AlignedSchedule => {
    const [wait, slowdown] = [onNodes?.medianWait ?? schedule.wait, schedule.slowdown].map(
      (values) => gathered(values, rowsInMask(shared)),
    );
    return { name, label, colour, wait, slowdown };
  });
  const shared = rowsInMask(baseline.shared);
  const counted = {
    rows: gathered(baseline.rows, shared),
    selected: amongRows(baseline.selected, shared),
  };
  const dimensions = Object.entries({
    size: sizeClasses(jobs, RESOURCES.cores, { most: BANDS }),
    length: bandsOf(baseline.rows, jobs, "runtime"),
    volume: bandsOf(baseline.rows, jobs, "coreHours"),
  });

  const figures = dimensions.map(([by, dimension]) =>
    classFigures({ by, dimension, counted, clock }, aligned, baseline.name),
  );
  const ordered = [
    ...figures.map(([waits]) => waits),
    ...figures.map(([, slowdowns]) => slowdowns),
  ];

  return {
    figures: { others: ordered },
    tables: gainTables(jobs, counted, aligned, baseline.name),
  };
};

/** On a log scale, with a band for zero only if a replayed job is in it. */
const bandsOf = cached((rows: Uint32Array, jobs: Jobs, field: string): Dimension => {
  const all = dimensionOf(jobs, field, { scale: "log", bins: BANDS });
  const { axis, binOf, brush } = all;
  const [first, ...edges] = brush?.values ?? [];
  return first === 0 && !rows.some((row) => binOf[row] === 0)
    ? bandsBetween(jobs, field, edges, axis.label, axis.bands?.slice(1) ?? [])
    : all;
});

interface Cut extends Pick<Figure, "clock"> {
  by: string;
  dimension: Dimension;
  counted: CountedJobs;
}

/** The mean wait relative to the baseline's, and the mean slowdown, in each band. */
function classFigures(
  { by, dimension, counted, clock }: Cut,
  all: AlignedSchedule[],
  against: string,
): Figure[] {
  const means = (values: Float64Array) =>
    meansBy(counted, dimension.binOf, dimension.bins.length, values);
  const [before] = all.filter(({ name }) => name === against).map(({ wait }) => means(wait));
  function figureOf(
    id: string,
    { label, unit }: Measure,
    valuesOf: (each: AlignedSchedule) => Float64Array,
  ) {
    const layers = all.map((each): LayerOf<"line"> => {
      const marks = Array.from(valuesOf(each), (y, band) => ({ x: band + 0.5, y }));
      return {
        kind: "line",
        name: each.name,
        colour: each.colour,
        marks: marks.filter(({ y }) => Number.isFinite(y)),
      };
    });
    const values = layers.flatMap(({ marks }) => marks.map(({ y }) => y));
    const y = logAxis(label, unit, Float64Array.of(1, ...values)).axis;
    return { id, source: id, clock, x: dimension.axis, y, layers, legend: true, titledAxes: true };
  }
  return [
    {
      ...figureOf(
        `gains-by-${by}`,
        { label: `Mean wait relative to ${against}`, unit: "ratio" },
        ({ wait }) =>
          means(wait).map((mean, band) => (mean === before[band] ? 1 : mean / before[band])),
      ),
      runs: all.flatMap(({ name, label }) => (name === against && label) || []),
      title: `Relative wait by job ${by}`,
      hint: `Ratio to the mean wait under ${against}; below 1×, jobs wait less`,
    },
    {
      ...figureOf(`gains-slowdown-by-${by}`, METRICS.meanBoundedSlowdown, ({ slowdown }) =>
        means(slowdown),
      ),
      title: `Slowdown by job ${by}`,
      hint: "Mean bounded slowdown; lower is better",
    },
  ];
}
