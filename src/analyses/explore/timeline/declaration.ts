import { declareAnalysis } from "../../../contracts/analysis";
import { bins, by, JOB_TRACE, weight } from "../../../contracts/common-parameters";
import { z } from "../../../trace/zod";

export const VALUES = {
  busyProcessors: { label: "Mean processors in use", unit: "number" },
  utilisation: { label: "Utilisation", unit: "share" },
  offeredLoad: { label: "Offered load", unit: "share" },
  queueLength: { label: "Mean jobs waiting", unit: "number" },
} as const;

const parameters = z.object({ by, bins, weight });
export type TimelineParameters = z.output<typeof parameters>;

export const timeline = declareAnalysis({
  id: "timeline",
  title: "Over time",
  question: "Who submitted when, how full was the machine, and how long was the queue?",
  inputs: JOB_TRACE,
  parameters,
  values: VALUES,
  columns: {},
  keeps: "live",
  reads: () => ["submit", "wait", "runtime", "processors", "user"],
});
