import { declareAnalysis } from "../../contracts/analysis";
import { by, JOB_TRACE, resource } from "../../contracts/common-parameters";
import { parameter } from "../../contracts/parameters";
import { FLURRIES, PELT } from "../../contracts/references";
import { defaultGroupings, groupingFields } from "../../trace/grouping-names";
import { ALL_RESOURCES } from "../../trace/resources";
import { z } from "../../trace/zod";

const parameters = z.object({
  by,
  sensitivity: parameter(z.int().min(1).max(5).default(3), {
    label: "Sensitivity",
    help: "From 1, which doubles every threshold, to 5, which halves it.",
  }),
  shifts: parameter(z.enum(["lasting", "any"]).default("lasting"), {
    label: "Shifts",
    help: "Whether a shift must last. With any, a change that is soon undone counts too, which gives about twice as many.",
    names: { lasting: "Lasting ones", any: "Any change" },
    shown: "on request",
  }),
  resource,
});
export type AnomaliesParameters = z.output<typeof parameters>;

export const anomalies = declareAnalysis({
  id: "anomalies",
  title: "Anomalies",
  question: "What in this log is out of the ordinary, and does it matter?",
  inputs: JOB_TRACE,
  parameters,
  values: {
    shifts: { label: "Shifts", unit: "count" },
    flurries: { label: "Flurries", unit: "count" },
    outliers: { label: "Outliers", unit: "count" },
    gaps: { label: "Gaps", unit: "count" },
    outages: { label: "Outages and drains", unit: "count" },
    failureBursts: { label: "Bursts of failures", unit: "count" },
    waitRises: { label: "Rises in waits", unit: "count" },
    events: { label: "Events, after merging", unit: "count" },
  },
  columns: {
    shift: "On the first job after a shift: the ratio of the median run times after and before",
    afterShift: "On the jobs at a shift's new level: the shift's rank",
    flurry: "On the jobs of a flurry: the flurry's rank",
    outlier: "On an outlier: its rank",
    gap: "On the first job after a gap: the gap's rank",
    anomaly: "On the first job of an anomaly of any kind: its rank among all anomalies",
  },
  keeps: "latest",
  reads: ({ by, resource }) => [
    "id",
    "submit",
    "runtime",
    "wait",
    "status",
    ...ALL_RESOURCES.map(({ size }) => size),
    ...defaultGroupings(resource),
    ...groupingFields(by),
  ],
  method: ({ by }, jobs) =>
    `searched ${jobs} for shifts and outliers in the run times of each ${by}, and for flurries, gaps, outages, bursts of failures and rises in waits`,
  cites: () => [PELT, FLURRIES],
});
