import { tally } from "../../math/bins";
import { pointsOf } from "../../math/kmeans/points";
import { proposeK } from "../../math/kmeans/propose";
import { type Solution, settle, sweep } from "../../math/kmeans/sweep";
import { seededRandom } from "../../math/random";
import { totals } from "../../math/statistics";
import type { Result, RunContext } from "../../result/analysis";
import { CATEGORY_COLOURS } from "../../result/figure";
import { counted, formatDuration } from "../../result/format";
import { columnsOf, type Table } from "../../result/table";
import { numberColumn } from "../../trace/columns";
import { arrivalTimes, type Jobs } from "../../trace/jobs";
import { largestFirst } from "../groups/classes";
import { screenJobs } from "../screening";
import type { BurstsParameters } from "./declaration";
import { FEATURES, scaled, type Windows, windowsOf } from "./windows";

export interface Bursts {
  windows: Windows;
  solutions: Solution[];
  /** Each window's cluster, from 0 for the largest. */
  clusterOf: Int32Array;
}

const SCALING = {
  log: "Features are standardised after taking ln(1 + x).",
  standard: "Features are standardised.",
  none: "Features are not scaled, so run time outweighs the others.",
};

export function run(
  jobs: Jobs,
  parameters: BurstsParameters,
  context: RunContext<Bursts>,
): Result<Bursts> {
  const { window, maxK, scale, seed } = parameters;
  for (const field of ["runtime", "processors"]) jobs.require(field, "clustering");
  const [runtime, processors] = [jobs.numbers("runtime"), jobs.numbers("processors")];
  const arrivals = arrivalTimes(jobs);
  const unknown = (job: number) => Number.isNaN(runtime[job] + processors[job]);
  const { rows, notes } = screenJobs(
    jobs.count,
    {
      "from before the log began": (job) => Number.isNaN(arrivals[job]),
      "with an unknown run time or size": unknown,
    },
    "cluster",
  );
  const windows = windowsOf(jobs, rows, window);
  const points = pointsOf(FEATURES.map((feature) => scaled(windows[feature], scale)));

  const lastK = Math.max(maxK, parameters.k ?? 1);
  const solutions =
    context.earlier?.solutions.length === lastK
      ? context.earlier.solutions
      : sweep(points, lastK, seededRandom(seed), context.onProgress);
  const wanted = parameters.k ?? proposeK(points, solutions, CATEGORY_COLOURS, seededRandom(seed));
  const { k, wss, start } = solutions[Math.min(wanted, solutions.length) - 1];
  const clusterOf = numberedBySize(settle(points, start).labels, k);

  notes.push(
    `Each window of ${formatDuration(window)} with a submission is a point: submissions, mean processors and mean run time. ${SCALING[scale]}`,
  );
  if (parameters.k === undefined)
    notes.push(`k = ${k} is proposed from the curve's knee and a sampled silhouette.`);
  if (k < wanted)
    notes.push(`Only ${counted(k, "window")} can be told apart, so k is ${k} and not ${wanted}.`);
  const burstCluster = new Float64Array(windows.ofJob).map((i) => (i < 0 ? NaN : clusterOf[i] + 1));
  return {
    values: { windows: clusterOf.length, largest: totals(windows.submissions).max, k, wss },
    tables: [elbowTable(jobs, solutions), centresTable(jobs, windows, clusterOf, k)],
    columns: { burstCluster: numberColumn("Burst cluster", "identifier", burstCluster) },
    notes,
    model: { windows, solutions, clusterOf },
  };
}

/** So that a cluster's number, and with it its colour, is stable. */
function numberedBySize(labels: Int32Array, k: number): Int32Array {
  const order = largestFirst(tally(labels, k));
  const numbers = Array.from({ length: k }, (_, label) => order.indexOf(label));
  return labels.map((label) => numbers[label]);
}

function elbowTable({ clock }: Jobs, solutions: Solution[]): Table {
  const columns = columnsOf({
    k: ["k", "count"],
    wss: ["Within-cluster sum of squares", "number"],
  });
  return {
    id: "elbow",
    title: "Elbow curve",
    clock,
    columns,
    rows: solutions.map(({ k, wss }) => ({ k, wss })),
  };
}

function centresTable({ clock }: Jobs, windows: Windows, clusterOf: Int32Array, k: number): Table {
  const [submissions, processors, runtime] = FEATURES.map((feature) =>
    tally(clusterOf, k, undefined, windows[feature]),
  );
  return {
    id: "centres",
    title: "Centres",
    hint: "The mean of each cluster's windows, in real units",
    tip: "Click to select its jobs",
    clock,
    columns: columnsOf({
      cluster: ["Cluster", "identifier"],
      windows: ["Windows", "count"],
      jobs: ["Jobs", "count"],
      submissions: ["Submissions", "number"],
      processors: ["Processors", "number"],
      runtime: ["Run time", "duration"],
    }),
    rows: Array.from(tally(clusterOf, k).filter(Boolean), (size, i) => ({
      cluster: i + 1,
      windows: size,
      jobs: submissions[i],
      submissions: submissions[i] / size,
      processors: processors[i] / size,
      runtime: runtime[i] / size,
    })),
  };
}
