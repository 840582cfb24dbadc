import { MINUTE } from "../../../../math/calendar";
import { bisect } from "../../../../math/mixture";
import { countAtMost } from "../../../../math/order";
import type { Seconds } from "../../../../trace/metrics";
import type { Forecast } from "../predictor";
import type { OfferTable } from "./offers";

/** A job killed at its limit records a little more than that. */
const OVERRUN = 5 * MINUTE;

/**
 * The offer with the best expected accuracy under one set of weights, less its expected absolute error
 * under another. An error of `worth` seconds counts as much as all of the accuracy.
 */
export function bestOffer(
  { count, runtimes, order }: OfferTable,
  forAccuracy: Float64Array,
  forError: Float64Array,
  worth: Seconds,
): Seconds {
  let [shorter, longer, weightBelow, balance] = [0, 0, 0, 0];
  for (let i = 0; i < count; i++) longer += forAccuracy[i] / runtimes[i];
  let [best, bestScore] = [NaN, -Infinity];
  for (let place = 0; place < count; place++) {
    const i = order[place];
    const offer = runtimes[i];
    shorter += forAccuracy[i] * offer;
    longer -= forAccuracy[i] / offer;
    weightBelow += forError[i];
    balance -= 2 * forError[i] * offer;
    // The error lacks a term that is the same for every offer.
    const error = offer * (2 * weightBelow - 1) + balance;
    const score = shorter / offer + longer * offer - error / worth;
    if (score <= bestScore) continue;
    best = offer;
    bestScore = score;
  }
  return best;
}

/** The weighted offers, with the ends of their 90% interval moved outwards by the factor exp(`widening`). */
export function distributionOf(
  { count, runtimes, order }: OfferTable,
  weights: Float64Array,
  widening: number,
  request: Seconds,
): Forecast {
  const sorted = new Array<Seconds>(count);
  const shares = new Array<number>(count);
  for (let place = 0, sum = 0; place < count; place++) {
    sorted[place] = runtimes[order[place]];
    sum += weights[order[place]];
    shares[place] = sum;
  }
  const offerAt = (share: number) =>
    sorted[Math.min(countAtMost(shares, share), sorted.length - 1)];
  const median = offerAt(0.5);
  function quantile(share: number): Seconds {
    const outwards = (share - 0.5) / 0.45;
    const squared = outwards * outwards;
    // The tails widen most. Narrowing them most would make quantiles cross.
    const reach = widening > 0 ? squared * squared * outwards : Math.sign(outwards);
    const moved = offerAt(share) * Math.exp(widening * reach);
    if (share <= 0.5) return Math.min(moved, median);
    return moved >= request ? request + OVERRUN : Math.max(moved, median);
  }
  return {
    point: median,
    quantile,
    cdf: (runtime) => bisect((share) => quantile(share) <= runtime, 0, 1, 10),
  };
}
