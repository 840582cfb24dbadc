const DEADLINE_POLICIES =
  "easy; edf; deadline; deadline, estimate=requested; deadline, estimate=exact";
const HYBRID_POLICIES = "easy; svf, estimate=similar; planning; hybrid; hybrid, labels=random";

/** For each parameter, default values and policies that show its effect. */
export const SWEEP_DEFAULTS: Record<string, { values: string; policies?: string } | undefined> = {
  load: { values: "0.6, 0.7, 0.8, 0.9, 1, 1.1" },
  error: {
    values: "0, 0.25, 0.5, 1, 1.5, 2",
    policies: "easy; easy, estimate=exact; svf, estimate=exact; planning; hybrid",
  },
  ageing: { values: "6h, 12h, 1d, 2d, 3d, 7d", policies: "svf; tuned, patience=0" },
  patience: { values: "0.2, 0.4, 0.6, 1, 1.5", policies: "svf; tuned" },
  refresh: { values: "0, 5min, 30min, 2h", policies: "easy, order=wfp3; tuned" },
  confidence: { values: "0.5, 0.7, 0.8, 0.9, 0.95, 0.99", policies: DEADLINE_POLICIES },
  giveUp: { values: "0, 0.05, 0.2, 0.5", policies: "edf; deadline" },
  slack: { values: "2, 3, 5, 10, 20", policies: DEADLINE_POLICIES },
  threshold: { values: "0.3, 0.5, 0.6, 0.7, 0.9", policies: HYBRID_POLICIES },
  depth: { values: "1, 5, 20, 50", policies: "planning" },
  swaps: { values: "0, 20, 200", policies: "planning" },
  amount: { values: "0, 1, 2, 4" },
  tau: { values: "1, 10, 1min, 10min" },
  seed: { values: "1, 2, 3, 4, 5", policies: "edf; deadline; planning" },
};
