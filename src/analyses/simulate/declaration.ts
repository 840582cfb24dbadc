import { groups } from "d3-array";
import { declareAnalysis } from "../../contracts/analysis";
import { CLUSTER_INPUT, JOB_TRACE } from "../../contracts/common-parameters";
import { COLUMNS_INPUT } from "../../contracts/own-methods";
import { BOUNDED_SLOWDOWN, LAST_TWO } from "../../contracts/references";
import { listed } from "../../trace/format";
import { describeOwn, isColumn, isPath, shortName } from "../../trace/method-names";
import { replayFields, suitedToLog } from "./machine-choice";
import {
  asksForDeadlines,
  methodsOf,
  nameOfRun,
  replayBytesPerJob,
  runName,
  type SimulateParameters,
  simulateParameters,
} from "./parameters";
import { colourOf, OWN_POLICY, POLICIES, policyCalled } from "./policies";
import { METRICS } from "./values";

export const simulate = declareAnalysis({
  id: "simulate",
  title: "Simulate",
  question: "How long would these jobs have waited under another scheduler?",
  inputs: {
    ...JOB_TRACE,
    ...CLUSTER_INPUT,
    ...COLUMNS_INPUT,
    beside: "A Batsim result for the same jobs; may be given several times",
  },
  parameters: simulateParameters,
  variants: { by: "policy", choices: POLICIES, other: OWN_POLICY },
  values: {
    ...METRICS,
    recordedMeanWait: { label: "Recorded mean wait", unit: "duration" },
    coreHoursLeftOut: { label: "Core-hours left out", unit: "share" },
    meanWaitLow: { label: "95% interval of the mean wait, from", unit: "duration" },
    meanWaitHigh: { label: "95% interval of the mean wait, to", unit: "duration" },
    correlation: { label: "Correlation with the recorded waits", unit: "number" },
  },
  hides: (parameters) => [
    ...(asksForDeadlines(parameters) ? [] : ["deadlinesMet"]),
    ...(parameters.machine === "nodes" ? [] : ["meanWaitLow", "meanWaitHigh", "correlation"]),
  ],
  columns: {
    simulatedWait:
      "The job's wait in the simulation, in seconds; on nodes, its median over the replays",
    simulatedSlowdown: "The job's bounded slowdown in the simulation, for scored jobs",
    tardiness: "How long after its deadline it ended, or 0",
    passedOthers:
      "1 if it was backfilled: it started before a job that was submitted earlier to its pool",
    inPlan: "1 if its forecast was taken to be reliable, and a plan placed it",
  },
  keeps: "compared",
  preview: "start",
  inPreview: { replays: 1 },
  bytesPerJob: replayBytesPerJob,
  suitedTo: suitedToLog,
  reads: replayFields,
  methodsIn: methodsOf,
  label: ({ name, policy }) => runName(name ?? shortName(policy).replace("++", " plus plus")),
  colour: ({ policy }) => colourOf(policy),
  method: (_, jobs, all) => `replayed ${jobs} under ${describePolicies(all)}`,
  says: ["policy", "estimate", "name", "machine", "processors"],
  cites: ({ policy, estimate }) => [
    ...policyCalled(policy).cites,
    ...(estimate === "last-two" ? [LAST_TWO] : []),
    BOUNDED_SLOWDOWN,
  ],
});

function describeEstimate(estimate = "requested"): string {
  if (estimate === "requested" || estimate === "exact") return `${estimate} run times`;
  const isOwn = isColumn(estimate) || isPath(estimate);
  return isOwn ? `the predictions of ${describeOwn(estimate)}` : `the predictor ${estimate}`;
}

/** With the name that figures and tables give it, unless that is plain from the words. */
function describePolicy(parameters: SimulateParameters): string {
  const [{ about }, name] = [policyCalled(parameters.policy), nameOfRun(parameters)];
  return about.toLowerCase().includes(name.toLowerCase()) ? about : `${about} (${name})`;
}

/** As in "FCFS and EASY backfilling, using requested run times". */
export function describePolicies(all: SimulateParameters[]): string {
  const byEstimate = groups(all, ({ estimate }) => estimate).map(([estimate, some]) => {
    const policies = new Set(some.map(describePolicy));
    return `${listed.format(policies)}, using ${describeEstimate(estimate)}`;
  });
  return byEstimate.join("; and under ");
}
