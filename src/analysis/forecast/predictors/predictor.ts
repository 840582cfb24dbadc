import type { Jobs } from "../../../trace/jobs";
import type { Seconds } from "../../../trace/metrics";

/** Sees a run time only through `learn`, which is called when that job has finished. */
export interface Predictor {
  /** NaN if it has nothing to go on. */
  forecast(job: number): Seconds;
  learn(job: number, runtime: Seconds): void;
}

export type MakePredictor = (jobs: Jobs) => Predictor;
