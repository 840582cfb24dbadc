import { declareAnalysis } from "../../../contracts/analysis";
import { z } from "../../../trace/zod";

export const series = declareAnalysis({
  id: "series",
  title: "Series",
  question: "How do these measurements move over time?",
  takes: ["series"],
  view: "explore",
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
});
