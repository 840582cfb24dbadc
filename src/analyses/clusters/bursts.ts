import type { Result, RunContext, RunView } from "../../contracts/analysis";
import { fieldFeature } from "../../engines/clustering/features";
import { cdfAxis, cumulativeLayers, stepsOf } from "../../figures/charts/cumulative";
import type { Figure } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import { tally } from "../../math/bins";
import { totals } from "../../math/statistics";
import { numberColumn } from "../../trace/columns";
import { formatDuration } from "../../trace/format";
import { arrivalTimes, type Jobs } from "../../trace/jobs";
import type { Seconds } from "../../trace/metrics";
import { screenJobs } from "../../trace/screening";
import { type Clusters, cluster, featureList, type Items } from "./clustering";
import { type BurstsParameters, sizeField } from "./declaration";
import { presentClusters } from "./present";
import { type ClustersRun, itemsWithJobsIn } from "./subsets";

const SOURCE = "burstSize";

function burstSizeFigure(view: ClustersRun, window: number): Figure {
  const { jobs, result, selection, label } = view;
  const { values } = result.model.items.features[0];
  const steps = stepsOf(jobs, "Submissions in a window", "count", [values], "log");
  const rowSet = itemsWithJobsIn(view, selection.rows(SOURCE));
  const samples = rowSet
    ? [
        { name: "All windows", colour: "all" as const, values },
        { name: "With a selected job", colour: "selected" as const, values, rowSet },
      ]
    : [{ name: "Windows", colour: "selected" as const, values }];
  const predicate = (bound: string) =>
    `of windows have ${bound} submission${bound.endsWith(" 1") ? "" : "s"}`;
  const layers = cumulativeLayers(jobs, steps, samples, { predicate });
  return {
    id: "burst-sizes",
    source: SOURCE,
    title: "Submissions per window (CDF)",
    hint: `Share of the non-empty ${formatDuration(window)} windows with at most a given number of submissions`,
    tip: "Drag to select their jobs",
    clock: jobs.clock,
    x: steps.axis,
    y: cdfAxis("Windows", layers),
    layers,
    brush: { x: { field: `${label}.${SOURCE}`, unit: "count", stops: steps.edges } },
    titledAxes: true,
    legend: true,
  };
}

export function run(
  jobs: Jobs,
  parameters: BurstsParameters,
  context: RunContext<Clusters>,
): Result<Clusters> {
  const size = sizeField(jobs, parameters);
  for (const field of ["runtime", size]) jobs.require(field, "clustering");
  const [runtime, held] = jobs.numbersOf("runtime", size);
  const arrivals = arrivalTimes(jobs);
  const { rows, notes } = screenJobs(
    jobs.count,
    {
      "from before the log began": (job) => Number.isNaN(arrivals[job]),
      "with an unknown run time or size": (job) => Number.isNaN(runtime[job] + held[job]),
    },
    "cluster",
  );
  const windows = windowsOf(jobs, rows, parameters.window, size);
  const submissions = windows.features[0].values;
  const sizes = new Float64Array(windows.ofJob).map((i) => (i < 0 ? NaN : submissions[i]));
  const result = cluster(windows, jobs.clock, parameters, context);
  const method = `Each window of ${formatDuration(parameters.window)} with a submission is a point: ${featureList(windows)}.`;
  return {
    ...result,
    values: { windows: submissions.length, largest: totals(submissions).max, ...result.values },
    columns: { ...result.columns, burstSize: numberColumn("Burst size", "count", sizes) },
    notes: [...notes, method, ...result.notes],
  };
}

/** The non-empty windows [length·i, length·(i + 1)) of the trace's clock. */
function windowsOf(jobs: Jobs, rows: Uint32Array, length: Seconds, size: string): Items {
  const submit = jobs.numbers("submit");
  const ofJob = new Int32Array(jobs.count).fill(-1);
  let count = 0;
  let current = NaN;
  for (const row of rows) {
    const index = Math.floor(submit[row] / length);
    if (index !== current) count++;
    current = index;
    ofJob[row] = count - 1;
  }
  const sizes = tally(ofJob, count);
  const means = [size, "runtime"].map((field) => {
    const feature = fieldFeature(jobs, field);
    const values = tally(ofJob, count, undefined, feature.values).map((sum, i) => sum / sizes[i]);
    return { ...feature, label: `Mean ${feature.noun}`, values };
  });
  return {
    noun: "window",
    ofJob,
    features: [
      {
        key: "submissions",
        label: "Submissions",
        noun: "submissions",
        unit: "count",
        values: sizes,
      },
      ...means,
    ],
    column: { name: "burstCluster", label: "Burst cluster" },
    prefix: "",
  };
}

export function present([view]: RunView<BurstsParameters, Clusters>[], viewport: Viewport) {
  const { windows, largest } = view.result.values;
  return presentClusters(view, viewport, {
    stats: [
      { label: "Windows with a job", unit: "count", value: windows },
      { label: "Most jobs in a window", unit: "count", value: largest },
    ],
    sizes: () => burstSizeFigure(view, view.parameters.window),
  });
}
