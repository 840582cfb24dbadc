import { declareAnalysis } from "../../result/analysis";
import { z } from "../../result/zod";
import { bins, weight } from "../charts/options";
import { by, JOB_TRACE } from "../common-parameters";
import { VALUES } from "./values";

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
  load: async () => ({ ...(await import("./run")), ...(await import("./present")) }),
});
