import type { Jobs } from "../../trace/jobs";
import type { Seconds } from "../../trace/metrics";
import type { Forecast, Predictor } from "./predictor";
import { similar } from "./similar/similar";

interface TrainableModel extends Omit<Predictor, "forecast"> {
  /** Undefined until the model is trained, and always defined afterwards. */
  forecast(job: number, now: Seconds): Forecast | undefined;
}

/** The default predictor stands in at first, so that all are scored on the same jobs. */
export function untilTrained(jobs: Jobs, model: TrainableModel): Predictor {
  let standIn: Predictor | undefined = similar(jobs);
  const fallback = "come from the predictor similar, since too few jobs had finished to train on";
  return {
    forecast(job, now) {
      const forecast = model.forecast(job, now);
      if (forecast) standIn = undefined;
      return forecast ?? { ...(standIn as Predictor).forecast(job, now), fallback };
    },
    start: (job, now) => standIn?.start?.(job, now),
    learn(job, runtime, now) {
      model.learn(job, runtime, now);
      standIn?.learn(job, runtime, now);
    },
    forget(job) {
      model.forget(job);
      standIn?.forget(job);
    },
  };
}
