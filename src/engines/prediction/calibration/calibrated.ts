import { MINUTE } from "../../../math/calendar";
import { countAtMost } from "../../../math/order";
import type { Jobs } from "../../../trace/jobs";
import type { Seconds } from "../../../trace/metrics";
import { type Forecast, mostCentral, Pending, type Predictor, percentileOf } from "../predictor";
import { runtimeAt, ScoreHistory, SHARES, scoreOf } from "./scores";

// Online conformal calibration. A run time's score is its place in the model's own distribution,
// and a calibrated quantile is the run time at that quantile of the scores so far.

const FEW_JOBS = 20;
/** A job killed at its limit records a little more than that. */
const OVERRUN = 5 * MINUTE;
/** Requests are taken to be enforced while at most this share of the jobs has outrun them. */
const RARE = 0.02;
/** Bounds the memory that a long queue takes. Further jobs are forecast, but their scores are not kept. */
const MOST_PENDING = 50_000;

/** Linear interpolation through points with ascending x, constant beyond the ends. */
function interpolate(xs: number[], ys: number[], x: number): number {
  const i = countAtMost(xs, x);
  if (i === 0 || i === xs.length) return ys[Math.max(0, i - 1)];
  return ys[i - 1] + ((ys[i] - ys[i - 1]) * (x - xs[i - 1])) / (xs[i] - xs[i - 1]);
}

/** Jobs that were killed at their limit all count as having run for exactly their request. */
const tied = (runtime: Seconds, request: Seconds) =>
  runtime > request && runtime <= request + OVERRUN ? request : runtime;

/** A model's forecast, and its calibrated version. */
interface Issued {
  model: Forecast;
  forecast: Forecast;
  request: Seconds;
}

/** Every forecast from `issue` must later be matched by a call to `learn` or `forget`. */
export class Calibration {
  readonly #history = new ScoreHistory();
  #overruns = 0;
  #shortest: Seconds = 1;

  issue(model: Forecast, request: Seconds = NaN): Issued {
    const { point, isGuess, logDensity } = model;
    const { finished } = this.#history;
    const scores = this.#history.open();
    const floor = Math.min(this.#shortest, point);
    const limit = request + OVERRUN;
    const isEnforced = request > 0 && this.#overruns <= RARE * finished;

    function quantile(share: number): Seconds {
      let runtime = Math.max(floor, runtimeAt(model, interpolate(SHARES, scores, share)));
      // The 90% interval holds the point, however that was chosen.
      if (!isGuess && share <= 0.05) runtime = Math.min(runtime, point);
      if (!isGuess && share >= 0.95) runtime = Math.max(runtime, point);
      runtime = isEnforced ? Math.min(runtime, request) : tied(runtime, request);
      return runtime === request && share > 0.5 ? limit : runtime;
    }

    function shareUpTo(runtime: Seconds): number {
      const score = scoreOf(model, runtime, model.cdf(runtime));
      if (score < scores[0]) return 0;
      return score > scores[scores.length - 1] ? 1 : interpolate(scores, SHARES, score);
    }

    function cdf(runtime: Seconds): number {
      if (runtime < floor) return 0;
      if (isEnforced && runtime >= limit) return 1;
      const share =
        runtime >= request && runtime < limit
          ? mostCentral(shareUpTo(request * (1 - 1e-9)), isEnforced ? 1 : shareUpTo(limit))
          : shareUpTo(runtime);
      if (isGuess) return share;
      return runtime < point ? Math.min(share, 0.949) : Math.max(share, 0.051);
    }

    const fallback =
      model.fallback ??
      (finished < FEW_JOBS
        ? "have wide intervals, since too few jobs had finished to calibrate them"
        : undefined);
    return { model, request, forecast: { point, isGuess, quantile, cdf, logDensity, fallback } };
  }

  learn({ model, forecast, request }: Issued, runtime: Seconds): void {
    const value = tied(runtime, request);
    const score = scoreOf(model, value, percentileOf(model, value));
    this.#history.add(score, percentileOf(forecast, runtime));
    if (value > request) this.#overruns++;
    this.#shortest = Math.min(this.#shortest, runtime);
  }

  forget(): void {
    this.#history.drop();
  }
}

/** Keeps a predictor's point forecasts, and calibrates its intervals to their stated coverage. */
export function calibrated(jobs: Jobs, predictor: Predictor): Predictor {
  const request = jobs.numbers("requestedTime");
  const calibration = new Calibration();
  const pending = new Pending<Issued>(jobs);
  return {
    forecast(job, now) {
      const issued = calibration.issue(predictor.forecast(job, now), request[job] || NaN);
      if (pending.size < MOST_PENDING) pending.set(job, issued);
      else calibration.forget();
      return issued.forecast;
    },
    start: predictor.start,
    learn(job, runtime, now) {
      predictor.learn(job, runtime, now);
      const issued = pending.take(job);
      if (issued) calibration.learn(issued, runtime);
    },
    forget(job) {
      predictor.forget(job);
      if (pending.take(job)) calibration.forget();
    },
  };
}
