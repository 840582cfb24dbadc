import { HOUR } from "../../../math/calendar";
import type { Jobs } from "../../../trace/jobs";
import type { Seconds } from "../../../trace/metrics";
import { requestOrMedian } from "../baselines";
import { calibrated } from "../calibration/calibrated";
import { logOf, Pending, type Predictor } from "../predictor";
import {
  ALL_TRAITS,
  type Candidates,
  CandidateTable,
  candidateArray,
  coefficientsOf,
  KNOWN_TRAITS,
  PLAIN_TRAITS,
  TRAITS,
  weigh,
} from "./candidates";
import { bestCandidate, distributionOf } from "./choice";
import { type HistoryLengths, type JobRecord, observer } from "./history";

const LEARNING_RATE = 0.05;
/** How near, in logarithms, a candidate must be to the run time to count as right. */
const NEARNESS = 0.1;
/** A floor on each candidate's likelihood, so that a run time far from all of them changes nothing. */
const LIKELIHOOD_FLOOR = 0.01;

/** Coefficients that move, by AdaGrad, towards the weights under which each run time was likeliest. */
class Coefficients {
  readonly values: Float64Array;
  readonly #squares = new Float64Array(TRAITS).fill(1);
  readonly #slopes = new Float64Array(TRAITS);
  readonly #weights = candidateArray();
  readonly #credits = candidateArray();

  constructor(first: Float64Array) {
    this.values = first;
  }

  learn(candidates: Candidates, logRuntime: number): void {
    const { count, logs, traits } = candidates;
    const [weights, credits, slopes] = [this.#weights, this.#credits, this.#slopes.fill(0)];
    weigh(candidates, this.values, weights);
    let likelihood = 0;
    for (let candidate = 0; candidate < count; candidate++) {
      const nearness = Math.exp(-Math.abs(logs[candidate] - logRuntime) / NEARNESS);
      credits[candidate] = weights[candidate] * (nearness + LIKELIHOOD_FLOOR);
      likelihood += credits[candidate];
    }
    for (let candidate = 0; candidate < count; candidate++) {
      const surplus = credits[candidate] / likelihood - weights[candidate];
      for (let i = 0; i < TRAITS; i++) slopes[i] += surplus * traits[candidate * TRAITS + i];
    }
    for (let i = 0; i < TRAITS; i++) {
      this.#squares[i] += slopes[i] ** 2;
      this.values[i] += (LEARNING_RATE * slopes[i]) / Math.sqrt(this.#squares[i]);
    }
  }
}

/** An error of this many mean absolute errors cancels an accuracy of 1. */
const WORTH_OF_ACCURACY = 2;
/** A burst of one user's jobs repeats the same example, and would outweigh the others. */
const MOST_EXAMPLES_PER_USER = 4;
/** Once the weights have settled, a sample of the jobs keeps them up to date. */
const JOBS_BEFORE_SAMPLING = 5000;
const SAMPLING_STRIDE = 4;

interface Issued {
  record: JobRecord;
  point: Seconds;
  example?: Candidates;
}

export const similar = (jobs: Jobs) => fromPrecedents(jobs, { latest: 48, perKind: 32 }, true);
export const similarFixed = (jobs: Jobs) => fromPrecedents(jobs, { latest: 64, perKind: 0 }, false);

function fromPrecedents(jobs: Jobs, lengths: HistoryLengths, learns: boolean): Predictor {
  const observe = observer(jobs, lengths);
  const forNewcomers = calibrated(jobs, requestOrMedian(jobs));
  const fixed = coefficientsOf(learns ? KNOWN_TRAITS : PLAIN_TRAITS);
  const learned = new Coefficients(coefficientsOf(ALL_TRAITS));
  const [candidates, plain, weights] = [new CandidateTable(), candidateArray(), candidateArray()];
  const pending = new Pending<Issued>(jobs);
  let [totalError, finished] = [HOUR, 1];

  function fromCandidates(record: JobRecord, now: Seconds) {
    candidates.fill(record, now);
    weigh(candidates, fixed, plain);
    if (!learns) return distributionOf(candidates, plain);
    weigh(candidates, learned.values, weights);
    const forecast = distributionOf(candidates, weights);
    forecast.point = bestCandidate(
      candidates,
      weights,
      plain,
      (WORTH_OF_ACCURACY * totalError) / finished,
    );
    return forecast;
  }

  /** Its example stays valid until the next forecast. */
  function close(job: number): Issued | undefined {
    const issued = pending.take(job);
    issued?.record.history.leave(issued.record);
    if (!issued?.example) return issued;
    issued.record.history.pendingExamples--;
    candidates.release(issued.example);
    return issued;
  }

  return {
    forecast(job, now) {
      const record = observe(job, now);
      const { history } = record;
      const isKnown = history.latest.count > 0;
      const forecast = isKnown
        ? fromCandidates(record, now)
        : {
            ...forNewcomers.forecast(job, now),
            fallback:
              "are the request, or the median so far, since none of the user's jobs had finished",
          };
      const isDue = finished < JOBS_BEFORE_SAMPLING || job % SAMPLING_STRIDE === 0;
      const isExample =
        learns && isKnown && isDue && history.pendingExamples < MOST_EXAMPLES_PER_USER;
      const example = isExample ? candidates.copy() : undefined;
      if (example) history.pendingExamples++;
      pending.set(job, { record, point: forecast.point, example });
      return forecast;
    },
    start(job, now) {
      const record = pending.get(job)?.record;
      record?.history.start(record, now);
    },
    learn(job, runtime, now) {
      forNewcomers.learn(job, runtime, now);
      const issued = close(job);
      if (!issued) return;
      const { record, point, example } = issued;
      record.history.add(record, runtime, now);
      if (example) learned.learn(example, logOf(runtime));
      totalError += Math.abs(point - runtime);
      finished++;
    },
    forget(job) {
      forNewcomers.forget(job);
      close(job);
    },
  };
}
