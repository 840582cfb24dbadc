import type { Measure } from "../../result/figure";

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

/** Rows hold every metric, whichever are shown. */
export const metricColumns = (withDeadlines: boolean) =>
  Object.entries(METRICS)
    .map(([key, about]) => ({ key, ...about }))
    .filter(({ key }) => withDeadlines || key !== "deadlinesMet");
