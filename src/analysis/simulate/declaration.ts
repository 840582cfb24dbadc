import { declareAnalysis } from "../../result/analysis";
import { parameter } from "../../result/parameters";
import { z } from "../../result/zod";
import { JOB_TRACE, tau } from "../common-parameters";
import { BOUNDED_SLOWDOWN, EASY } from "../references";
import { POLICIES, type PolicyId } from "./policies/list";
import { METRICS } from "./values";

const parameters = z.object({
  policy: parameter(z.enum(Object.keys(POLICIES) as PolicyId[]).default("easy"), {
    label: "Policy",
    help: "fcfs starts jobs strictly in order. easy lets a job pass if that cannot delay the first in the queue.",
  }),
  estimate: parameter(z.enum(["requested", "exact"]).default("requested"), {
    label: "Estimate",
    help: "How long the scheduler expects a job to run.",
  }),
  processors: parameter(z.int().positive().optional(), {
    label: "Processors",
    help: "The machine's size. If unset, the header's MaxProcs, else its MaxNodes, else the log's peak use.",
  }),
  load: parameter(z.number().min(0.001).max(1000).default(1), {
    label: "Load",
    help: "Divides the time since the first submission: with 2, jobs arrive twice as fast.",
  }),
  overrun: parameter(z.enum(["cut", "run-on"]).default("cut"), {
    label: "Past its request",
    help: "Whether a job that outran its request is cut to it or runs on.",
  }),
  missingRequest: parameter(z.enum(["auto", "leave-out", "runtime"]).default("auto"), {
    label: "With no request",
    help: "Such jobs are left out, or take their run time as their request. auto leaves them out if they are under 5% of the jobs.",
  }),
  trim: parameter(z.enum(["none", "ends"]).default("none"), {
    label: "Trim",
    help: "ends does not score the first 1% of jobs to finish, nor those that finish after the last submission.",
  }),
  tau,
});
export type SimulateParameters = z.output<typeof parameters>;

export const simulate = declareAnalysis({
  id: "simulate",
  title: "Simulate",
  question: "How long would these jobs have waited under another scheduler?",
  inputs: JOB_TRACE,
  parameters,
  values: METRICS,
  columns: { simulatedWait: "The job's wait in the simulation, in seconds" },
  keeps: "compared",
  reads: () => ["submit", "wait", "runtime", "processors", "requestedProcessors", "requestedTime"],
  label: ({ policy }) => policy,
  method: ({ policy, estimate }, jobs) =>
    `replayed ${jobs} under ${policy.toUpperCase()}, planning with ${estimate} run times`,
  cites: ({ policy }) => [...(policy === "easy" ? [EASY] : []), BOUNDED_SLOWDOWN],
  load: async () => ({ ...(await import("./run")), ...(await import("./present")) }),
});
