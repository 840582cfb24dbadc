import { DAY, HOUR } from "../../math/calendar";

const MARGIN = 0.25;
/** A day with fewer samples gives no reliable range. */
const LEAST_SAMPLES = 12;
export const LONGEST_STEP = DAY / LEAST_SAMPLES;

export interface Excursion {
  from: number;
  to: number;
  samples: number;
  /** The sample that lay furthest out, the range of the day before it, and the share of their joint range that is new. */
  peak: Record<"index" | "time" | "value" | "low" | "high" | "strength", number>;
}

/**
 * Samples outside the previous day's range by over a quarter of it, merged when within an hour.
 * At the indices in `changes` a jump is expected, and the next sample is not judged.
 */
export function excursionsOf(
  times: Float64Array,
  values: Float64Array,
  changes?: Set<number>,
): Excursion[] {
  const found: Excursion[] = [];
  const [lowest, highest] = [-1, 1].map((sign) => new SlidingExtreme(values, sign));
  let [oldest, known, isExpected] = [0, 0, false];
  for (let i = 0; i < values.length; i++) {
    const time = times[i];
    const value = values[i];
    if (changes?.has(i)) isExpected = true;
    if (Number.isNaN(value)) continue;
    for (; times[oldest] < time - DAY; oldest++) known -= Number(!Number.isNaN(values[oldest]));
    const low = lowest.since(oldest);
    const high = highest.since(oldest);
    const beyond = Math.max(low - value, value - high);
    const isJudged = time - times[0] >= DAY && known >= LEAST_SAMPLES && !isExpected;
    isExpected = false;
    if (isJudged && beyond > MARGIN * (high - low)) {
      const peak = { index: i, time, value, low, high, strength: beyond / (beyond + high - low) };
      const open = found.at(-1);
      if (open && time - open.to <= HOUR) {
        open.to = time;
        open.samples++;
        if (peak.strength > open.peak.strength) open.peak = peak;
      } else found.push({ from: time, to: time, samples: 1, peak });
    }
    lowest.add(i);
    highest.add(i);
    known++;
  }
  return found;
}

/** The greatest value of a moving window, or with a sign of −1 the least, in constant time a step. */
class SlidingExtreme {
  readonly #values: Float64Array;
  readonly #sign: number;
  readonly #candidates: number[] = [];
  #first = 0;

  constructor(values: Float64Array, sign: number) {
    this.#values = values;
    this.#sign = sign;
  }

  add(index: number): void {
    const candidates = this.#candidates;
    while (
      candidates.length > this.#first &&
      this.#sign * (this.#values[index] - this.#values[candidates[candidates.length - 1]]) >= 0
    )
      candidates.pop();
    candidates.push(index);
  }

  since(oldest: number): number {
    while (this.#candidates[this.#first] < oldest) this.#first++;
    return this.#values[this.#candidates[this.#first]] ?? NaN;
  }
}
