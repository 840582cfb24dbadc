import type { RunView } from "../../contracts/analysis";
import { logAxis, timeAxis } from "../../figures/charts/axes";
import { scatterLayers } from "../../figures/charts/scatter";
import type { Figure } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import { columnsOf, type Table } from "../../figures/table";
import { cached } from "../../math/cache";
import { allIndices, gather } from "../../math/order";
import { sumOf } from "../../query/aggregates";
import { amongRows, complementOf, type RowSet, rowSetOf } from "../../query/row-set";
import { summarise } from "../../query/summary";
import { classesOf } from "../../trace/classes";
import { inSentence, listed } from "../../trace/format";
import { hoursOf, type Jobs } from "../../trace/jobs";
import { DEFAULT_TAU } from "../../trace/metrics";
import { RESOURCE_IDS, type Resource, resourceOf } from "../../trace/resources";
import type { RankedFinding } from "./choice";
import type { AnomaliesParameters } from "./declaration";
import { isAboutWaits, KINDS, type Kind } from "./kinds";
import type { Anomalies } from "./run";

type AnomaliesRun = RunView<AnomaliesParameters, Anomalies>;

const MIN_NEIGHBOURS = 40;
const MAX_JOBS_AFTER_SHIFT = 200;
const MARGIN = 0.02;
const headlinesOf = ({ hours, hoursLabel }: Resource): Parameters<typeof columnsOf>[0] => ({
  jobs: ["Jobs", "count"],
  [hours]: [hoursLabel, "number"],
  medianRuntime: ["Median run time", "duration"],
  meanRuntime: ["Mean run time", "duration"],
  meanWait: ["Mean wait", "duration"],
  meanBoundedSlowdown: ["Slowdown", "number"],
});

const jobsIn = cached((findings: Uint32Array[], count: number) => {
  const mask = new Uint8Array(count);
  for (const rows of findings) for (const row of rows) mask[row] = 1;
  return rowSetOf(mask);
});

/** Some found jobs among those of `peers`, or of all jobs, that were submitted around them. */
const neighbourhoodOf = cached(
  (
    found: Uint32Array,
    kind: Kind | undefined,
    isAfterShift: boolean,
    jobs: Jobs,
    peers: Uint32Array = allIndices(jobs.count),
  ) => {
    // Only the start of a shift matters here, however long it lasts.
    const shown = isAfterShift ? found.subarray(0, MAX_JOBS_AFTER_SHIFT) : found;
    const [first, last] = [shown[0], shown[shown.length - 1]].map((row) => peers.indexOf(row));
    const reach = Math.max(
      kind === "gap" ? Math.ceil(jobs.count / 100) : 0,
      MIN_NEIGHBOURS,
      shown.length,
    );
    const rows = peers.slice(Math.max(0, first - reach), last + 1 + (isAfterShift ? 0 : reach));
    const [xs, ys] = jobs
      .valuesOf("submit", kind && isAboutWaits(kind) ? "wait" : "runtime")
      .map((values) => gather(values, rows));
    return { rows, xs, ys, own: amongRows(jobsIn([found], jobs.count), rows) as RowSet };
  },
);

/**
 * An anomaly's jobs among their neighbours: the jobs of their class, or all jobs if it has no
 * class.
 */
export function closeUp(
  { jobs, parameters }: AnomaliesRun,
  finding: Pick<RankedFinding, "rows" | "sentence"> & Partial<RankedFinding>,
  viewport: Viewport,
): Figure {
  const id = "anomaly";
  const { kind, code, sentence } = finding;
  const classes = classesOf(jobs, parameters.by, parameters.resource);
  const peers = code === undefined ? undefined : classes.members[code];
  const { rows, xs, ys, own } = neighbourhoodOf(
    finding.rows,
    kind,
    finding.newLevel?.[0] === finding.rows[0],
    jobs,
    peers,
  );
  const margin = MARGIN * (xs[xs.length - 1] - xs[0]) + 1;
  const x = timeAxis("Submitted", xs[0] - margin, xs[xs.length - 1] + margin);
  const noun = kind ? KINDS[kind].noun : "selection";
  const y = logAxis(kind && isAboutWaits(kind) ? "Wait" : "Run time", "duration", ys).axis;
  const others =
    code === undefined ? "Other jobs" : `Other jobs of ${inSentence(classes.name(code))}`;
  const subsets = [
    { name: others, colour: "unbrushed" as const, rowSet: complementOf(own) },
    {
      name: kind === "gap" ? "First job after" : `The ${noun}`,
      colour: "alert" as const,
      rowSet: own,
    },
  ];
  return {
    id,
    source: "jobs",
    title: `Close-up of the ${noun}`,
    hint: sentence,
    clock: jobs.clock,
    x,
    y,
    layers: scatterLayers(jobs, { id, x, y, xs, ys, rows, unringed: "all" }, subsets, viewport),
    legend: true,
  };
}

/** The headline statistics with and without the anomalies' jobs. */
export function effectTable(
  { jobs }: AnomaliesRun,
  anomalies: { rows: Uint32Array; rank?: number }[],
  { options }: Viewport,
): Table {
  const resource = resourceOf(
    jobs,
    RESOURCE_IDS.find((id) => id === options?.resource),
  );
  const headlines = headlinesOf(resource);
  const valuesOf = (rows?: RowSet): Record<string, number> => ({
    ...summarise(jobs, DEFAULT_TAU, rows),
    [resource.hours]: sumOf(rows, hoursOf(jobs, resource)).sum,
  });
  const it = anomalies.length > 1 ? "them" : "it";
  const noun = anomalies.length > 1 ? "anomalies" : "anomaly";
  const ranks = anomalies.flatMap(({ rank }) => (rank ? String(rank) : []));
  const all = valuesOf();
  const rest = valuesOf(
    complementOf(
      jobsIn(
        anomalies.map(({ rows }) => rows),
        jobs.count,
      ),
    ),
  );
  const row = (workload: string, cell: (key: string) => number | string) => ({
    workload,
    ...Object.fromEntries(Object.keys(headlines).map((key) => [key, cell(key)])),
  });
  const change = new Intl.NumberFormat("en-US", {
    style: "percent",
    maximumFractionDigits: 1,
    signDisplay: "exceptZero",
  });
  return {
    id: "effect",
    title: `Effect of excluding the ${noun}`,
    hint: `The workload with and without the ${ranks.length > 0 ? `${noun} ranked ${listed.format(ranks)}` : "selected jobs"}. Other jobs keep their recorded waits`,
    clock: jobs.clock,
    columns: columnsOf({ workload: ["Workload", "text"], ...headlines }),
    rows: [
      row(`With ${it}`, (key) => all[key]),
      row(`Without ${it}`, (key) => rest[key]),
      row("Change", (key) =>
        all[key] > 0 && rest[key] >= 0 ? change.format(rest[key] / all[key] - 1) : NaN,
      ),
    ],
  };
}
