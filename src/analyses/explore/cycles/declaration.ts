import { declareAnalysis } from "../../../contracts/analysis";
import { JOB_TRACE, weight } from "../../../contracts/common-parameters";
import { z } from "../../../trace/zod";

export const VALUES = {
  hurst: { label: "Hurst parameter of arrivals", unit: "number" },
  seasonalShare: { label: "Arrival variance explained by the cycle", unit: "share" },
  arrivalCorrelation: { label: "Autocorrelation of arrivals, lag 1", unit: "number" },
  runtimeCorrelation: { label: "Autocorrelation of run times, lag 1", unit: "number" },
} as const;

const parameters = z.object({ weight });
export type CyclesParameters = z.output<typeof parameters>;

export const cycles = declareAnalysis({
  id: "cycles",
  title: "Cycles",
  question: "Do arrivals follow the day and the week, and are they long-range dependent?",
  inputs: JOB_TRACE,
  parameters,
  values: VALUES,
  columns: {},
  keeps: "live",
  reads: () => ["submit", "runtime"],
});
