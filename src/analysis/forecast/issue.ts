import { gather, sortOrder } from "../../math/order";
import { RunningMedian } from "../../math/running-median";
import type { Jobs } from "../../trace/jobs";
import { PastErrors } from "./past-errors";
import type { Predictor } from "./predictors/predictor";

/** For a job with no request, before any job at all has finished. */
export const FIRST_GUESS = 600;

/** Walks through the submissions. Each forecast knows only the `teaching` jobs finished by then. */
export function issueForecasts(jobs: Jobs, teaching: Uint32Array, predictor: Predictor) {
  const [submit, wait, runtime, request] = ["submit", "wait", "runtime", "requestedTime"].map(
    (field) => jobs.numbers(field),
  );
  const finish = submit.map((time, job) => time + (wait[job] || 0) + runtime[job]);
  const byFinish = gather(teaching, sortOrder(gather(finish, teaching)));
  const [forecast, low, high] = [0, 1, 2].map(() => new Float64Array(jobs.count));
  const errors = new PastErrors();
  const median = request.includes(NaN) ? new RunningMedian() : undefined;
  let finished = 0;
  for (let job = 0; job < jobs.count; job++) {
    while (finished < byFinish.length && finish[byFinish[finished]] <= submit[job]) {
      const done = byFinish[finished++];
      predictor.learn(done, runtime[done]);
      errors.add(runtime[done] / forecast[done]);
      median?.add(runtime[done]);
    }
    const guess = predictor.forecast(job) || median?.value || FIRST_GUESS;
    forecast[job] = Math.min(guess, request[job] || Infinity);
    low[job] = forecast[job] * errors.low;
    high[job] = forecast[job] * errors.high;
  }
  return { forecast, low, high };
}
