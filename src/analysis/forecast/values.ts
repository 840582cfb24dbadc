import type { Analysis } from "../../result/analysis";

export const SCORES: Analysis["values"] = {
  jobs: { label: "Jobs scored", unit: "count" },
  accuracy: { label: "Accuracy", unit: "number" },
  meanAbsoluteError: { label: "Mean absolute error", unit: "duration" },
  meanLogError: { label: "Mean error of the logarithm", unit: "number" },
  underestimated: { label: "Underestimated", unit: "share" },
  coverage90: { label: "Within the 90% interval", unit: "share" },
  intervalWidth: { label: "Median width of the interval", unit: "ratio" },
};
