/** Each kind of anomaly: its name in a sentence, in the Kind menu, and the id of its table. */
export const KINDS = {
  shift: { noun: "shift", plural: "shifts", table: "shifts" },
  flurry: { noun: "flurry", plural: "flurries", table: "flurries" },
  outlier: { noun: "outlier", plural: "outliers", table: "outliers" },
  gap: { noun: "gap", plural: "gaps", table: "gaps" },
  outage: { noun: "outage or drain", plural: "outages and drains", table: "outages" },
  failures: { noun: "burst of failures", plural: "bursts of failures", table: "failure-bursts" },
  rise: { noun: "rise in waits", plural: "rises in waits", table: "wait-rises" },
};
export type Kind = keyof typeof KINDS;

/** These say nothing of what the jobs were, only of how long they waited. */
export const isAboutWaits = (kind: string) => kind === "outage" || kind === "rise";

/** The Kind menu's choice of the few anomalies that matter. */
export const MAIN = "main";
