import { declareAnalysis } from "../../../contracts/analysis";
import { JOB_TRACE, scaleOf } from "../../../contracts/common-parameters";
import { z } from "../../../trace/zod";

export const VALUES = {
  medianAccuracy: { label: "Median share of the request used", unit: "share" },
  lostCoreHours: { label: "Core-hours failed or timed out", unit: "number" },
  lostShare: { label: "Their share of all core-hours", unit: "share" },
  topTenthShare: { label: "Use by the top tenth of users", unit: "share" },
  gini: { label: "Gini coefficient of use", unit: "number" },
} as const;

const parameters = z.object({ scale: scaleOf("Scale") });
export type RelationsParameters = z.output<typeof parameters>;

export const relations = declareAnalysis({
  id: "relations",
  title: "Use and waste",
  question: "How good are requests, who waits, what is lost, and how few users fill the machine?",
  inputs: JOB_TRACE,
  parameters,
  values: VALUES,
  columns: {},
  keeps: "live",
  reads: () => ["wait", "runtime", "processors", "requestedTime", "status", "user"],
});
