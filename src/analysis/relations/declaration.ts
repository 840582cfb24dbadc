import { declareAnalysis } from "../../result/analysis";
import { z } from "../../result/zod";
import { scaleOf } from "../charts/options";
import { JOB_TRACE } from "../common-parameters";
import { VALUES } from "./values";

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
  load: async () => ({ ...(await import("./run")), ...(await import("./present")) }),
});
