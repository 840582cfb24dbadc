import { InputError } from "../../trace/errors";
import { formatTime, shortened } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import type { CodeOptions, ColumnMethod } from "../../trace/method-names";
import type { Seconds } from "../../trace/metrics";
import { requestOrMedian } from "../prediction/baselines";
import { calibrated } from "../prediction/calibration/calibrated";
import { vagueForecast } from "../prediction/log-normal";
import { capped, type Forecast, Pending, type Predictor } from "../prediction/predictor";
import { KNOWN_AT_SUBMISSION } from "../scheduling/policies/policy";
import { columnsOfMethod, joinedColumns, requireColumn } from "./columns";
import { type JobObject, jobObjects } from "./job-objects";
import { OwnModule } from "./module";

/** NaN where the user's method says nothing. `low` and `high` are the ends of a 90% interval. */
interface Prediction {
  forecast: Seconds;
  low: Seconds;
  high: Seconds;
}

interface Source extends Partial<Omit<Predictor, "forecast">> {
  predict(job: number, now: Seconds): Prediction;
}

/** The odds at the ends of a 90% interval. */
const LOG_ODDS = Math.log(19);

/** Two halves of log-logistic distributions, whose 5% and 95% quantiles are the given bounds. */
function boundedForecast(point: Seconds, low: Seconds, high: Seconds): Forecast {
  const centre = Math.min(Math.max(point, low), high);
  const [below, above] = [centre / low, high / centre].map((ratio) => Math.log(ratio) / LOG_ODDS);
  return {
    point,
    isGuess: true,
    quantile: (share) => centre * (share / (1 - share)) ** (share < 0.5 ? below : above),
    cdf: (runtime) =>
      runtime === centre
        ? 0.5
        : 1 / (1 + (centre / runtime) ** (1 / (runtime < centre ? below : above))),
  };
}

const positive = (seconds: Seconds) => (seconds <= 0 ? 1 : seconds);

/** Caps the user's predictions at the request, and fits intervals to those that have none. */
function ownPredictor(jobs: Jobs, source: Source): Predictor {
  const request = jobs.numbers("requestedTime");
  let point = NaN;
  const fitted = calibrated(jobs, {
    forecast: () => vagueForecast(point, true),
    learn() {},
    forget() {},
  });
  const standIn = calibrated(jobs, requestOrMedian(jobs));
  const all = [source, fitted, standIn];
  return {
    forecast(job, now) {
      const { forecast, low, high } = source.predict(job, now);
      if (!Number.isFinite(forecast)) {
        const fallback = "are the request or the median run time, since the predictor gave none";
        return { ...standIn.forecast(job, now), fallback };
      }
      point = capped(positive(forecast), request[job]);
      return Number.isFinite(low + high)
        ? boundedForecast(point, Math.min(positive(low), positive(high)), positive(high))
        : fitted.forecast(job, now);
    },
    start: source.start,
    learn(job, runtime, now) {
      for (const each of all) each.learn?.(job, runtime, now);
    },
    forget(job) {
      for (const each of all) each.forget?.(job);
    },
  };
}

export function columnPredictor(jobs: Jobs, id: ColumnMethod): Predictor {
  const names = columnsOfMethod(jobs, id);
  const [forecast, low, high] = [requireColumn(jobs, id), names.low, names.high].map((name) =>
    jobs.values(name ?? ""),
  );
  if (low.some((value, job) => value > high[job]))
    throw new InputError(`${names.low} is above ${names.high} for some jobs. Check both columns.`);
  return ownPredictor(jobs, {
    predict: (job) => ({ forecast: forecast[job], low: low[job], high: high[job] }),
  });
}

interface ModulePredictor {
  predict(job: JobObject, now: Seconds): unknown;
  start?(job: JobObject, now: Seconds): void;
  learn?(job: JobObject, runtime: Seconds, now: Seconds): void;
}

/** The module is handed each job at its submission, and its run time only at its end. */
export function modulePredictor(jobs: Jobs, path: string, options: CodeOptions): Predictor {
  const module = new OwnModule(path, options);
  const own = module.start({ amount: options.amount }) as ModulePredictor | undefined;
  if (typeof own?.predict !== "function")
    throw module.fault(
      "before the first job",
      "a predictor's default export must return an object with the function predict.",
    );
  const objectOf = jobObjects(jobs, [...KNOWN_AT_SUBMISSION, ...joinedColumns(jobs)]);
  const pending = new Pending<JobObject>(jobs);
  const when = (job: number, event: string, now: Seconds) => () =>
    `at ${formatTime(now, jobs.clock, true)} (now = ${now}), when job ${objectOf(job).id} ${event}`;
  return ownPredictor(jobs, {
    predict(job, now) {
      const object = objectOf(job);
      const submission = when(job, "was submitted", now);
      pending.set(job, object);
      const answer = module.call(() => own.predict(object, now), submission) ?? NaN;
      const given = (typeof answer === "object" ? answer : { forecast: answer }) as Prediction;
      const { forecast, low = NaN, high = NaN } = given;
      if ([forecast, low, high].every((each) => typeof each === "number") && !(low > high))
        return { forecast, low, high };
      throw module.fault(
        submission(),
        `predict must return seconds, or { forecast, low, high } with low no greater than high, and gave ${shortened(JSON.stringify(answer) ?? typeof answer)}.`,
      );
    },
    start(job, now) {
      const object = pending.get(job) as JobObject;
      module.call(() => own.start?.(object, now), when(job, "started", now));
    },
    learn(job, runtime, now) {
      const object = pending.take(job) as JobObject;
      module.call(() => own.learn?.(object, runtime, now), when(job, "ended", now));
    },
    forget: (job) => pending.take(job),
  });
}
