import { HOUR, MINUTE } from "../../../math/calendar";
import type { Seconds } from "../../../trace/metrics";
import { AT, type FinishedJobs } from "./finished-jobs";
import type { JobRecord } from "./history";

/** A job that used more of its request than this is taken to scale with it. */
const SCALING_SHARE = 0.3;
const SHARE_OF_REQUEST = 0.9;

/** A candidate's weight is exp(Σ trait × coefficient). These are the coefficients before any learning. */
export const PLAIN_TRAITS = {
  isTheRequest: Math.log(0.02),
  rank: -0.3,
  sinceItEnded: -0.15,
  shareUsed: 0.15,
  otherRequest: Math.log(0.3),
  requestsApart: -0.5,
  otherSize: Math.log(0.5),
  sizesApart: -0.3,
};
export const KNOWN_TRAITS = {
  ...PLAIN_TRAITS,
  otherExecutable: -1,
  otherName: -0.5,
  otherQueueOrMemory: -0.5,
  outlivedByRunningJobs: -1,
};
export const ALL_TRAITS = {
  ...KNOWN_TRAITS,
  pausesApart: 0,
  previousRunsApart: 0,
  backlogsApart: 0,
  apartFromLatestOffer: 0,
  sameTimeOfDay: 0,
  underAMinute: 0,
};
export const TRAITS = Object.keys(ALL_TRAITS).length;

const MOST_CANDIDATES = 128;
const LOG_OF_RANK = Float64Array.from({ length: MOST_CANDIDATES }, (_, i) => Math.log(i + 1));

/** The arrays may have room for more than `count`. */
export interface Candidates {
  count: number;
  logs: Float64Array;
  /** Each candidate's traits in turn, in the order of `ALL_TRAITS`. */
  traits: Float64Array;
}

/**
 * The candidate run times for one job. The arrays are reused for the next job, since allocation
 * would dominate.
 */
export class CandidateTable implements Candidates {
  count = 0;
  readonly runtimes = candidateArray();
  readonly logs = candidateArray();
  readonly traits = new Float64Array(MOST_CANDIDATES * TRAITS);
  /** Indices from the shortest candidate to the longest. */
  readonly order = new Int32Array(MOST_CANDIDATES);

  /** By their count, the copies that are no longer in use. */
  readonly #spares: Candidates[][] = Array.from({ length: MOST_CANDIDATES }, () => []);

  /**
   * The user's latest jobs and then older ones of the same kind each give a candidate run time, the
   * last submitted first. The request gives one more.
   */
  fill(record: JobRecord, now: Seconds): void {
    const { history, request } = record;
    const elapsed = history.elapsed(record, now);
    const alike = history.alike(record);
    this.count = 0;
    this.#add(record, history.latest, history.latest.count, elapsed, now);
    if (alike) this.#add(record, alike, alike.countBefore(history.latest), elapsed, now);
    if (request) {
      const at = this.count * TRAITS;
      this.runtimes[this.count] = SHARE_OF_REQUEST * request;
      this.logs[this.count++] = Math.log(SHARE_OF_REQUEST * request);
      this.traits.fill(0, at, at + TRAITS)[at] = 1;
    }
    this.#sort();
  }

  /** Adds the first `some` of the finished jobs. */
  #add(
    record: JobRecord,
    finished: FinishedJobs,
    some: number,
    elapsed: Seconds[],
    now: Seconds,
  ): void {
    const { runtimes, logs, traits } = this;
    const { request, logRequest, logSize, pause, previous, backlog, dayX, dayY } = record;
    const { executable, stem, queue, memory } = record;
    const { values } = finished;
    for (let place = some - 1; place >= 0; place--) {
      const other = finished.offsetOf(place);
      const i = this.count++;
      const ran = values[other + AT.runtime];
      const asked = values[other + AT.request];
      const growth = logRequest - values[other + AT.logRequest] || 0;
      const scales = growth !== 0 && ran > SCALING_SHARE * asked;
      const runtime = scales ? (ran * request) / asked : ran;
      const isCapped = runtime > request;
      runtimes[i] = isCapped ? request : Math.max(runtime, 1);
      logs[i] = isCapped
        ? logRequest
        : Math.max(values[other + AT.logRuntime] + (scales ? growth : 0), 0);
      let at = i * TRAITS;
      traits[at++] = 0;
      traits[at++] = LOG_OF_RANK[i];
      traits[at++] = Math.log(1 + (now - values[other + AT.ended]) / HOUR);
      traits[at++] =
        Math.min(0, values[other + AT.logRuntime] - values[other + AT.logRequest]) || 0;
      traits[at++] = growth === 0 ? 0 : 1;
      traits[at++] = Math.abs(growth);
      traits[at++] = values[other + AT.logSize] === logSize ? 0 : 1;
      traits[at++] = Math.abs(values[other + AT.logSize] - logSize);
      traits[at++] = values[other + AT.executable] === executable ? 0 : 1;
      traits[at++] = values[other + AT.stem] === stem ? 0 : 1;
      traits[at++] =
        (values[other + AT.queue] === queue ? 0 : 1) +
        (values[other + AT.memory] === memory ? 0 : 1);
      traits[at++] = shareOver(elapsed, runtimes[i]);
      traits[at++] = Math.abs(values[other + AT.pause] - pause);
      traits[at++] = Math.abs(values[other + AT.previous] - previous);
      traits[at++] = Math.abs(values[other + AT.backlog] - backlog);
      traits[at++] = Math.min(2, Math.abs(logs[i] - logs[0]));
      traits[at++] = values[other + AT.dayX] * dayX + values[other + AT.dayY] * dayY;
      traits[at++] = ran < MINUTE ? 1 : 0;
    }
  }

  /** Hand it to `release` after use. */
  copy(): Candidates {
    const { count, logs, traits } = this;
    const spare = this.#spares[count].pop();
    if (!spare)
      return { count, logs: logs.slice(0, count), traits: traits.slice(0, count * TRAITS) };
    spare.logs.set(logs.subarray(0, count));
    spare.traits.set(traits.subarray(0, count * TRAITS));
    return spare;
  }

  release(copy: Candidates): void {
    this.#spares[copy.count].push(copy);
  }

  /** A plain sort of keys is far quicker than a comparator. */
  #sort(): void {
    const { count, logs, order } = this;
    for (let i = 0; i < count; i++) order[i] = Math.floor(logs[i] * 2 ** 19) * MOST_CANDIDATES + i;
    order.subarray(0, count).sort();
    for (let i = 0; i < count; i++) order[i] &= MOST_CANDIDATES - 1;
  }
}

/** An array with room for one number per candidate. */
export const candidateArray = () => new Float64Array(MOST_CANDIDATES);

function shareOver(descending: number[], limit: number): number {
  let count = 0;
  while (count < descending.length && descending[count] > limit) count++;
  return count && count / descending.length;
}

/**
 * Writes the candidates' weights, which sum to 1. Unrolling six traits at a time is three times as
 * fast.
 */
export function weigh(
  { count, traits }: Candidates,
  coefficients: Float64Array,
  weights: Float64Array,
): void {
  weights.fill(0, 0, count);
  for (let first = 0; first < coefficients.length; first += 6) {
    const a = coefficients[first];
    const b = coefficients[first + 1];
    const c = coefficients[first + 2];
    const d = coefficients[first + 3];
    const e = coefficients[first + 4];
    const f = coefficients[first + 5];
    for (let candidate = 0, at = first; candidate < count; candidate++, at += TRAITS) {
      weights[candidate] += a * traits[at] + b * traits[at + 1] + c * traits[at + 2];
      weights[candidate] += d * traits[at + 3] + e * traits[at + 4] + f * traits[at + 5];
    }
  }
  let total = 0;
  for (let candidate = 0; candidate < count; candidate++) {
    weights[candidate] = Math.exp(weights[candidate]);
    total += weights[candidate];
  }
  for (let candidate = 0; candidate < count; candidate++) weights[candidate] /= total;
}

/** The coefficients as an array, padded with zeros to a multiple of six for `weigh`. */
export function coefficientsOf(traits: Record<string, number>): Float64Array {
  const values = Object.values(traits);
  return Float64Array.from({ length: 6 * Math.ceil(values.length / 6) }, (_, i) => values[i] ?? 0);
}
