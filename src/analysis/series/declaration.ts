import { declareAnalysis } from "../../result/analysis";
import { z } from "../../result/zod";

export const series = declareAnalysis({
  id: "series",
  title: "Series",
  question: "How do these measurements move over time?",
  takes: ["series"],
  inputs: { series: "A series, or a file of several" },
  parameters: z.object({}),
  values: {
    samples: { label: "Samples", unit: "count" },
    series: { label: "Series", unit: "count" },
    step: { label: "Median step", unit: "duration" },
    gaps: { label: "Gaps", unit: "count" },
    anomalies: { label: "Anomalies", unit: "count" },
  },
  columns: {},
  keeps: "live",
  reads: () => [],
  load: async () => ({ ...(await import("./run")), ...(await import("./present")) }),
});
