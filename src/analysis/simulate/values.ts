import type { Analysis } from "../../result/analysis";

export const METRICS: Analysis["values"] = {
  jobs: { label: "Jobs", unit: "count" },
  meanWait: { label: "Mean wait", unit: "duration" },
  medianWait: { label: "Median wait", unit: "duration" },
  p95Wait: { label: "95th percentile wait", unit: "duration" },
  maxWait: { label: "Longest wait", unit: "duration" },
  meanBoundedSlowdown: { label: "Mean bounded slowdown", unit: "number" },
  utilisation: { label: "Utilisation", unit: "share" },
  processors: { label: "Processors", unit: "count" },
};
