import { HOUR } from "../../../math/calendar";
import type { Jobs } from "../../../trace/jobs";
import { classLadder } from "../class-ladder";
import { vagueForecast } from "../log-normal";
import { capped, logOf, type Predictor, take } from "../predictor";
import { type ChangeDetector, wideningAfter } from "./alarms";
import { ClassState, LEAST_RESIDUALS } from "./class-state";
import type { ModelId } from "./models";

const LEAST_HISTORY = 5;

export interface PerClass extends Predictor {
  ladderOf(job: number): ClassState[];
}

/** Time-series models of each class's run times, after Lazarević and Sacks. */
export function perClass(
  jobs: Jobs,
  classes: string,
  models: ModelId[],
  makeDetector?: () => ChangeDetector,
): PerClass {
  const request = jobs.numbers("requestedTime");
  const ladderOf = classLadder(jobs, classes, () => new ClassState(models, makeDetector?.()));
  const issued = new Map<number, number>();

  return {
    ladderOf,
    forecast(job) {
      const ladder = ladderOf(job);
      const rung = Math.max(
        0,
        ladder.findLastIndex(({ count }) => count >= LEAST_HISTORY),
      );
      const { next, response } = ladder[rung];
      const point = capped(Math.exp(next) || request[job] || HOUR, request[job]);
      issued.set(job, Math.log(point));
      const errors = ladder.findLast(
        ({ residuals }, i) => i <= rung && residuals.ascending.length >= LEAST_RESIDUALS,
      );
      if (!errors) return vagueForecast(point);
      const forecast = errors.around(point, response && wideningAfter(response.sinceAlarm));
      if (rung < ladder.length - 1)
        forecast.fallback = "come from a broader class than the job's own";
      return forecast;
    },
    learn(job, runtime) {
      const forecast = take(issued, job) ?? NaN;
      for (const state of ladderOf(job)) state.add(logOf(runtime), forecast);
    },
    forget(job) {
      issued.delete(job);
    },
  };
}
