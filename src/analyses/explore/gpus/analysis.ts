import { sum } from "d3-array";
import type { Parameters, Result, RunView } from "../../../contracts/analysis";
import { bandAxis, linearAxis } from "../../../figures/charts/axes";
import {
  cdfParts,
  cdfTitle,
  cumulativeFigure,
  cumulativeLayers,
  stepsOf,
} from "../../../figures/charts/cumulative";
import { classBands, type Dimension, sizeClasses } from "../../../figures/charts/dimensions";
import { missingNote } from "../../../figures/charts/histogram";
import { subsetsWithin } from "../../../figures/charts/subsets";
import type { Figure, Layer } from "../../../figures/figure";
import { statsOf } from "../../../figures/presentation";
import { recoded } from "../../../math/bins";
import { cached } from "../../../math/cache";
import { mapped, type Numbers } from "../../../math/numbers";
import { sumOf, tallyOf } from "../../../query/aggregates";
import { type RowSet, within } from "../../../query/row-set";
import { rowsWhere } from "../../../query/selector";
import type { Unit } from "../../../trace/columns";
import { usedHoursOf } from "../../../trace/efficiency";
import { InputError } from "../../../trace/errors";
import { counted } from "../../../trace/format";
import { hoursOf, type Jobs } from "../../../trace/jobs";
import { RESOURCES } from "../../../trace/resources";
import { VALUES } from "./declaration";

type GpusRun = RunView<Parameters, null>;

const withGpus = (jobs: Jobs, rows?: RowSet) => within(rows, rowsWhere(jobs, "gpus > 0"));
const gpuTime = (jobs: Jobs) => hoursOf(jobs, RESOURCES.gpus);

function valuesOf(jobs: Jobs, among?: RowSet) {
  const where = (expression: string) => within(among, rowsWhere(jobs, expression));
  const hoursIn = (rows: RowSet) => sumOf(rows, gpuTime(jobs)).sum || 0;
  const [rows, multi] = [withGpus(jobs, among), where("gpus > 1")];
  const gpuHours = sumOf(rows, gpuTime(jobs)).sum;
  const { used, held } = jobs.has("gpuUse") ? usedHoursOf(jobs, "gpus") : {};
  return {
    gpuJobs: rows.count,
    gpuHours,
    multiGpuJobs: multi.count / rows.count,
    multiGpuTime: hoursIn(multi) / gpuHours,
    gpuUse: used && held ? sumOf(rows, used).sum / sumOf(rows, held).sum : NaN,
  };
}

export function run(jobs: Jobs): Result<null> {
  jobs.require("gpus", "the view of GPUs");
  const { count } = withGpus(jobs);
  if (count === 0)
    throw new InputError("No job holds a GPU. Load a log of a cluster that has some.");
  const measured = jobs.has("gpuUse") ? sumOf(undefined, usedHoursOf(jobs, "gpus").held).count : 0;
  const notes = [
    ...(count < jobs.count ? [`Left out ${counted(jobs.count - count, "job")} with no GPU.`] : []),
    ...(measured > 0
      ? [
          `GPU use is that of the ${counted(measured, "ended job")} that record it, weighted by GPU time. Slurm records peaks, so its figure is an upper bound.`,
        ]
      : []),
  ];
  return { values: valuesOf(jobs), tables: [], columns: {}, notes, model: null };
}

export function present([view]: GpusRun[]) {
  const { jobs, selection, result } = view;
  const sizes = gpuCounts(jobs);
  const byField = (id: string, field: string, title: string) =>
    jobs.has(field) ? sharesFigure(view, id, field, gpuClasses(jobs, field), title) : undefined;
  const onlyGpuJobs = (rows?: RowSet) =>
    subsetsWithin(rows).map((subset) => ({ ...subset, rowSet: withGpus(jobs, subset.rowSet) }));
  const use = cumulativeFigure(
    jobs,
    selection,
    "gpuUse",
    { scale: "linear", weight: jobs.has("gpuHours") ? "gpuHours" : "jobs" },
    onlyGpuJobs(selection.rows("gpuUse")),
  );
  return {
    stats: statsOf(VALUES, result.values, selection.rows() && valuesOf(jobs, selection.rows())),
    figures: {
      shares: [
        sharesFigure(view, "gpu-counts", "gpus", sizes, "GPU count"),
        byField("gpu-outcomes", "status", "outcome") ?? [],
        byField("gpu-models", "gpuModel", "GPU model") ?? [],
      ].flat(),
      beside: [
        perGpuFigure(view, "processors", "Cores", "number"),
        perGpuFigure(view, "requestedMemory", "Memory", "mebibytes"),
      ],
      use: [allocationFigure(view, sizes), use],
    },
    notes: result.notes,
  };
}

/** Without the band of the jobs that hold none. */
const gpuCounts = cached((jobs: Jobs) => sizeClasses(jobs, RESOURCES.gpus, { withoutZero: true }));

/** With a last band for any GPU jobs that are in no other, so that the shares add up. */
const gpuClasses = cached((jobs: Jobs, field: string): Dimension => {
  const bands = classBands(jobs, field);
  const { axis, bins, binOf, omitted } = bands;
  const rows = withGpus(jobs);
  if (sum(tallyOf(rows, binOf, bins.length)) === rows.count) return bands;
  const name = omitted ? "other" : "unknown";
  return {
    axis: bandAxis(axis.label, [...(axis.bands ?? []), name]),
    bins: [...bins, { from: bins.length, to: bins.length + 1, note: [name] }],
    binOf: recoded(binOf, [bins.length, ...bins.keys()], bins.length + 1),
  };
});

function barsOf(
  { bins }: Dimension,
  series: [name: string, colour: Layer["colour"], values: Float64Array][],
  beside: boolean,
) {
  return series.map(
    ([name, colour, values]): Layer => ({
      kind: "bars",
      along: "x",
      beside,
      name,
      colour,
      marks: bins.map((bin, i) => ({ ...bin, value: values[i] })),
    }),
  );
}

function sharesFigure(
  { jobs, selection }: GpusRun,
  id: string,
  source: string,
  bands: Dimension,
  by: string,
): Figure {
  const rows = withGpus(jobs, selection.rows(source));
  const [ofJobs, ofTime] = [undefined, gpuTime(jobs)].map((weights) => {
    const total = weights ? sumOf(rows, weights).sum : rows.count;
    return tallyOf(rows, bands.binOf, bands.bins.length, weights).map((part) => part / total || 0);
  });
  return {
    id,
    source,
    title: `Jobs and GPU time by ${by}`,
    hint: `Shares of the ${selection.rows(source) ? "selected " : ""}jobs that hold a GPU, and of their GPU-hours`,
    tip: "Click to select",
    clock: jobs.clock,
    x: bands.axis,
    y: linearAxis("Share", "share", [...ofJobs, ...ofTime]),
    layers: barsOf(
      bands,
      [
        ["Jobs", 0, ofJobs],
        ["GPU time", 1, ofTime],
      ],
      true,
    ),
    brush: bands.brush && { x: bands.brush },
    titledAxes: true,
    legend: true,
  };
}

function allocationFigure({ jobs, selection }: GpusRun, bands: Dimension): Figure {
  const missing = missingNote(jobs, "gpuUse");
  const totalOf = (part: "held" | "used") =>
    missing
      ? new Float64Array(bands.bins.length)
      : tallyOf(
          selection.rows("gpus"),
          bands.binOf,
          bands.bins.length,
          usedHoursOf(jobs, "gpus")[part],
        );
  const [held, used] = [totalOf("held"), totalOf("used")];
  return {
    id: "gpu-use-by-count",
    source: "gpus",
    title: "GPU time allocated and used",
    hint: "By GPU count, for the ended jobs that record their use",
    tip: "Click to select",
    clock: jobs.clock,
    x: bands.axis,
    y: linearAxis("GPU-hours", "number", held),
    layers: barsOf(
      bands,
      [
        ["Allocated", "all", held],
        ["Used", "selected", used],
      ],
      false,
    ),
    brush: { x: bands.brush },
    titledAxes: true,
    legend: true,
    missing,
  };
}

const perGpu = cached((amounts: Numbers, gpus: Numbers) =>
  mapped(amounts, (amount, job) => (gpus[job] > 0 ? amount / gpus[job] : NaN)),
);

/** It has no brush, since it shows no column. */
function perGpuFigure(
  { jobs, selection }: GpusRun,
  field: string,
  noun: string,
  unit: Unit,
): Figure {
  const [id, label] = [`${noun.toLowerCase()}-per-gpu`, `${noun} for each GPU`];
  const values = perGpu(jobs.values(field), jobs.values("gpus"));
  const steps = stepsOf(jobs, label, unit, [values], "log");
  const samples = subsetsWithin(selection.rows()).map((subset) => ({ ...subset, values }));
  const predicate = (bound: string) =>
    `hold ${bound} ${unit === "number" ? `core${bound.endsWith(" 1") ? "" : "s"}` : "of memory"} for each GPU`;
  return {
    id,
    source: id,
    title: cdfTitle(label),
    clock: jobs.clock,
    x: steps.axis,
    ...cdfParts(cumulativeLayers(jobs, steps, samples, { predicate }), "GPU jobs"),
    titledAxes: true,
    missing: missingNote(jobs, field),
  };
}
