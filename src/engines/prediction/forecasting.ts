import type { Mask } from "../../math/mask";
import { counted } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { type Forecast, type Predictor, percentileOf } from "./predictor";
import { scoredJobs } from "./scored";

const JOBS_BETWEEN_REPORTS = 1024;

export type OnProgress = (share: number) => void;

/** Reports the progress of one of several equal parts as progress of the whole. */
export const partProgress =
  (onProgress: OnProgress | undefined, part: number, parts: number): OnProgress =>
  (share) =>
    onProgress?.((part + share) / parts);

/**
 * Replays the log's events to a predictor. Each forecast uses only what had happened by its
 * submission.
 */
export function* replay(jobs: Jobs, predictor: Predictor, onProgress?: OnProgress) {
  const [submit, runtime] = [jobs.numbers("submit"), jobs.numbers("runtime")];
  const { isScored, start, end, byStart, byEnd } = scoredJobs(jobs);
  let [started, ended] = [0, 0];
  for (let job = 0; job <= jobs.count; job++) {
    // After the last submission, the remaining jobs finish.
    const now = submit[job] ?? Infinity;
    for (; byStart[started] < job && start[byStart[started]] <= now; started++)
      predictor.start?.(byStart[started], start[byStart[started]]);
    for (; byEnd[ended] < job && end[byEnd[ended]] <= now; ended++) {
      const done = byEnd[ended];
      if (isScored[done]) predictor.learn(done, runtime[done], end[done]);
      else predictor.forget(done);
    }
    if (job % JOBS_BETWEEN_REPORTS === 0) onProgress?.(job / jobs.count);
    if (job < jobs.count) yield predictor.forecast(job, now);
  }
}

/** The 90% interval. */
export const intervalOf = ({ quantile }: Forecast) => ({
  low: quantile(0.05),
  high: quantile(0.95),
});

/** One value per job. `percentile` and `surprise` are NaN for jobs that are not scored. */
export interface IssuedForecasts {
  forecast: Float64Array;
  low: Float64Array;
  high: Float64Array;
  /** Where the actual run time fell in the forecast's distribution. */
  percentile: Float64Array;
  /** The negative logarithm of its density, if any forecast has one. */
  surprise?: Float64Array;
}

/** With `only`, the other jobs get no forecast, though the predictor still learns from them. */
export function issueForecasts(
  jobs: Jobs,
  predictor: Predictor,
  onProgress?: OnProgress,
  only?: Mask,
) {
  const runtime = jobs.numbers("runtime");
  const { isScored } = scoredJobs(jobs);
  const column = () => new Float64Array(jobs.count).fill(NaN);
  const issued: IssuedForecasts = {
    forecast: column(),
    low: column(),
    high: column(),
    percentile: column(),
  };
  const fallbacks = new Map<string, number>();
  let job = -1;
  for (const forecast of replay(jobs, predictor, onProgress)) {
    job++;
    if (only && !only[job]) continue;
    const { low, high } = intervalOf(forecast);
    issued.forecast[job] = forecast.point;
    issued.low[job] = low;
    issued.high[job] = high;
    const { fallback, logDensity } = forecast;
    if (fallback) fallbacks.set(fallback, (fallbacks.get(fallback) ?? 0) + 1);
    if (!isScored[job]) continue;
    issued.percentile[job] = percentileOf(forecast, runtime[job]);
    if (!logDensity) continue;
    issued.surprise ??= column();
    issued.surprise[job] = -logDensity(runtime[job]);
  }
  const notes = Array.from(
    fallbacks,
    ([why, count]) => `The forecasts of ${counted(count, "job")} ${why}.`,
  );
  return { issued, notes };
}
