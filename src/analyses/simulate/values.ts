import type { TableColumn } from "../../figures/table";
import type { Measure } from "../../trace/columns";

export const METRICS = {
  jobs: { label: "Jobs", unit: "count" },
  meanWait: { label: "Mean wait", unit: "duration" },
  medianWait: { label: "Median wait", unit: "duration" },
  p95Wait: { label: "95th percentile wait", unit: "duration" },
  maxWait: { label: "Longest wait", unit: "duration" },
  meanBoundedSlowdown: { label: "Mean bounded slowdown", unit: "number" },
  p95BoundedSlowdown: { label: "95th percentile slowdown", unit: "number" },
  utilisation: { label: "Utilisation", unit: "share" },
  backfilled: { label: "Backfilled", unit: "share" },
  fairness: { label: "Fairness", unit: "number" },
  deadlinesMet: { label: "Deadlines met", unit: "share" },
  processors: { label: "Processors", unit: "count" },
} satisfies Record<string, Measure>;

export type MetricId = keyof typeof METRICS;

export const METRIC_COLUMNS = Object.entries(METRICS).map(([key, about]) => ({ key, ...about }));

/** Hides the column of deadlines met unless deadlines were asked for. Scripts still get it. */
export const shownColumns = (all: TableColumn[], withDeadlines: boolean) => ({
  columns: all.filter(({ key }) => withDeadlines || key !== "deadlinesMet"),
  allColumns: all,
});
