import type { Analysis } from "../../../result/analysis";

export const VALUES: Analysis["values"] = {
  jobs: { label: "Jobs scored", unit: "count" },
  reliable: { label: "Reliable", unit: "share" },
  reliableAccuracy: { label: "Their accuracy", unit: "number" },
  otherAccuracy: { label: "Accuracy of the others", unit: "number" },
  explained: { label: "Variance of accuracy explained", unit: "share" },
};
