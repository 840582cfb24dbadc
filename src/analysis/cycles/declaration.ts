import { declareAnalysis } from "../../result/analysis";
import { z } from "../../result/zod";
import { weight } from "../charts/options";
import { JOB_TRACE } from "../common-parameters";
import { VALUES } from "./values";

const parameters = z.object({ weight });
export type CyclesParameters = z.output<typeof parameters>;

export const cycles = declareAnalysis({
  id: "cycles",
  title: "Cycles",
  question: "Do arrivals follow the day and the week, and how long is their memory?",
  inputs: JOB_TRACE,
  parameters,
  values: VALUES,
  columns: {},
  keeps: "live",
  reads: () => ["submit", "runtime"],
  load: async () => ({ ...(await import("./run")), ...(await import("./present")) }),
});
