import { deviation, mean } from "d3-array";
import { tally } from "../../math/bins";
import type { Jobs } from "../../trace/jobs";
import type { Seconds } from "../../trace/metrics";
import type { BurstsParameters } from "./declaration";

export interface Windows {
  /** Each job's window, or −1 if it was left out. */
  ofJob: Int32Array;
  submissions: Float64Array;
  meanProcessors: Float64Array;
  meanRuntime: Float64Array;
}

export const FEATURES = ["submissions", "meanProcessors", "meanRuntime"] as const;

/** The non-empty windows [length·i, length·(i + 1)) of the trace's clock. */
export function windowsOf(jobs: Jobs, rows: Uint32Array, length: Seconds): Windows {
  const submit = jobs.numbers("submit");
  const ofJob = new Int32Array(jobs.count).fill(-1);
  let count = 0;
  let current = NaN;
  for (const row of rows) {
    const index = Math.floor(submit[row] / length);
    if (index !== current) count++;
    current = index;
    ofJob[row] = count - 1;
  }
  const submissions = tally(ofJob, count);
  const meanOf = (field: string) =>
    tally(ofJob, count, undefined, jobs.numbers(field)).map((sum, i) => sum / submissions[i]);
  return {
    ofJob,
    submissions,
    meanProcessors: meanOf("processors"),
    meanRuntime: meanOf("runtime"),
  };
}

export function scaled(feature: Float64Array, scale: BurstsParameters["scale"]): Float64Array {
  if (scale === "none") return feature;
  const values = scale === "log" ? feature.map(Math.log1p) : feature;
  const centre = mean(values) ?? 0;
  // The population's deviation, as scikit-learn's StandardScaler has it.
  const spread = (deviation(values) ?? 0) * Math.sqrt(1 - 1 / values.length) || 1;
  return values.map((value) => (value - centre) / spread);
}
