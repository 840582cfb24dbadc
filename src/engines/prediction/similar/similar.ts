import { HOUR } from "../../../math/calendar";
import type { Jobs } from "../../../trace/jobs";
import type { Seconds } from "../../../trace/metrics";
import { requestOrMedian } from "../baselines";
import { calibrated } from "../calibration/calibrated";
import { type Predictor, take } from "../predictor";
import { bestOffer, distributionOf } from "./choice";
import { type Lengths, observer, type Seen } from "./history";
import {
  ALL_TRAITS,
  coefficientsOf,
  KNOWN_TRAITS,
  type Offers,
  OfferTable,
  PLAIN_TRAITS,
  room,
  TRAITS,
  weigh,
} from "./offers";

const RATE = 0.05;
/** How near, in logarithms, a candidate must be to the run time to count as right. */
const NEARNESS = 0.1;
/** A floor on each candidate's likelihood, so that a run time far from all of them changes nothing. */
const CONSOLATION = 0.01;

/** Coefficients that move, by AdaGrad, towards the weights under which each run time was likeliest. */
class Coefficients {
  readonly values: Float64Array;
  readonly #squares = new Float64Array(TRAITS).fill(1);
  readonly #slopes = new Float64Array(TRAITS);
  readonly #weights = room();
  readonly #credits = room();

  constructor(first: Float64Array) {
    this.values = first;
  }

  learn(offers: Offers, logRuntime: number): void {
    const { count, logs, traits } = offers;
    const [weights, credits, slopes] = [this.#weights, this.#credits, this.#slopes.fill(0)];
    weigh(offers, this.values, weights);
    let likelihood = 0;
    for (let offer = 0; offer < count; offer++) {
      const nearness = Math.exp(-Math.abs(logs[offer] - logRuntime) / NEARNESS);
      credits[offer] = weights[offer] * (nearness + CONSOLATION);
      likelihood += credits[offer];
    }
    for (let offer = 0; offer < count; offer++) {
      const surplus = credits[offer] / likelihood - weights[offer];
      for (let i = 0; i < TRAITS; i++) slopes[i] += surplus * traits[offer * TRAITS + i];
    }
    for (let i = 0; i < TRAITS; i++) {
      this.#squares[i] += slopes[i] ** 2;
      this.values[i] += (RATE * slopes[i]) / Math.sqrt(this.#squares[i]);
    }
  }
}

/** An error of this many mean absolute errors cancels an accuracy of 1. */
const WORTH_OF_ACCURACY = 2;
/** A burst of one user's jobs repeats the same example, and would outweigh the others. */
const MOST_LESSONS_A_USER = 4;
/** Once the weights have settled, a sample of the jobs keeps them up to date. */
const FIRST_LESSONS = 5000;
const LATER_JOBS_A_LESSON = 4;

interface Issued {
  seen: Seen;
  point: Seconds;
  lesson?: Offers;
}

export const similar = (jobs: Jobs) => fromPrecedents(jobs, { latest: 48, ofAKind: 32 }, true);
export const similarFixed = (jobs: Jobs) => fromPrecedents(jobs, { latest: 64, ofAKind: 0 }, false);

function fromPrecedents(jobs: Jobs, lengths: Lengths, learns: boolean): Predictor {
  const observe = observer(jobs, lengths);
  const forNewcomers = calibrated(jobs, requestOrMedian(jobs));
  const fixed = coefficientsOf(learns ? KNOWN_TRAITS : PLAIN_TRAITS);
  const learned = new Coefficients(coefficientsOf(ALL_TRAITS));
  const [offers, plain, weights] = [new OfferTable(), room(), room()];
  const pending = new Map<number, Issued>();
  let [totalError, finished] = [HOUR, 1];

  function fromOffers(seen: Seen, precedents: Seen[], now: Seconds) {
    offers.fill(seen, precedents, now);
    weigh(offers, fixed, plain);
    if (!learns) return distributionOf(offers, plain);
    weigh(offers, learned.values, weights);
    const forecast = distributionOf(offers, weights);
    forecast.point = bestOffer(offers, weights, plain, (WORTH_OF_ACCURACY * totalError) / finished);
    return forecast;
  }

  function close(job: number): Issued | undefined {
    const issued = take(pending, job);
    issued?.seen.history.leave(issued.seen);
    if (issued?.lesson) issued.seen.history.lessons--;
    return issued;
  }

  return {
    forecast(job, now) {
      const seen = observe(job, now);
      const { history } = seen;
      const precedents = history.precedents(seen);
      const isKnown = precedents.length > 0;
      const forecast = isKnown
        ? fromOffers(seen, precedents, now)
        : {
            ...forNewcomers.forecast(job, now),
            fallback:
              "are the request, or the median so far, since none of the user's jobs had finished",
          };
      const isDue = finished < FIRST_LESSONS || job % LATER_JOBS_A_LESSON === 0;
      const teaches = learns && isKnown && isDue && history.lessons < MOST_LESSONS_A_USER;
      const lesson = teaches ? offers.copy() : undefined;
      if (lesson) history.lessons++;
      pending.set(job, { seen, point: forecast.point, lesson });
      return forecast;
    },
    start(job, now) {
      const seen = pending.get(job)?.seen;
      seen?.history.start(seen, now);
    },
    learn(job, runtime, now) {
      forNewcomers.learn(job, runtime, now);
      const issued = close(job);
      if (!issued) return;
      const { seen, point, lesson } = issued;
      seen.history.add(seen, runtime, now);
      if (lesson) learned.learn(lesson, seen.logRuntime);
      totalError += Math.abs(point - runtime);
      finished++;
    },
    forget(job) {
      forNewcomers.forget(job);
      close(job);
    },
  };
}
