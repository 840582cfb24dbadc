import { DAY, HOUR, MINUTE } from "../../../math/calendar";
import type { Seconds } from "../../../trace/metrics";
import { FIRST_GUESS } from "../baselines";
import { Candidates, LOG_OF_RANK, MOST_CANDIDATES } from "./candidates";
import { AT, type FinishedJobs } from "./finished-jobs";
import type { JobRecord } from "./history";

/**
 * A candidate's traits, with their coefficients before any learning. The first four are of its run
 * time, and the others of the job that it came from. Their number must be a multiple of four.
 */
const FIRST_COEFFICIENTS = {
  outlivedByRunningJobs: -1.5,
  apartFromLatest: -0.1,
  logShareOfRequest: 0.35,
  shareOfRequest: 0,
  isStandard: -4,
  rank: -0.3,
  isLatest: 0,
  sinceItEnded: -0.1,
  shareUsed: 0.15,
  underAMinute: 0.1,
  otherRequest: -1.3,
  requestGrew: -0.7,
  requestShrank: -0.5,
  otherSize: -0.8,
  sizesApart: -0.7,
  gpusApart: -0.7,
  otherExecutable: -1,
  otherName: -0.5,
  otherQueue: -0.5,
  otherMemory: -0.5,
  isSameInAll: 0.2,
  otherPlaceInBatch: -0.2,
  previousRunsApart: -0.05,
  backlogsApart: -0.2,
  isCapped: -0.2,
  isScaled: 0,
  scaledBy: 0,
  scalingFitsShare: 2,
};
export const TRAITS = Object.keys(FIRST_COEFFICIENTS).length;
const OF_RUNTIME = 4;

/** Candidates fall into bands, each with a bias: nine by run time, and five by share of the request. */
const FIRST_BIASES = {
  earlierJobs: [0, 0, 0.2, -0.1, -0.2, -0.3, -0.4, 0.1, 0.1, 0.1, 0, 0, 0.1, -0.2],
  standardTimes: [-1, 0.3, 0.3, -0.5, -0.5, -0.5, -0.5, 0.3, 0.2, 0.4, -0.1, -0.5, -1, 0.8],
};
const BANDS = FIRST_BIASES.earlierJobs.length;

/** The traits' coefficients, and then the biases. */
export const COEFFICIENTS = TRAITS + 2 * BANDS;
export const firstCoefficients = () =>
  Float64Array.from([Object.values(FIRST_COEFFICIENTS), ...Object.values(FIRST_BIASES)].flat());

function bandOf(logRuntime: number, share: number): number {
  if (share > 0.55) return share >= 0.98 ? 13 : share > 0.8 ? 12 : 11;
  if (share > 0.12) return share > 0.3 ? 10 : 9;
  return Math.min(8, Math.max(0, Math.floor(0.8 * logRuntime - 1.2)));
}

const withLogs = (values: number[]) => values.map((value) => ({ value, log: Math.log(value) }));
/** Standard times let a job be unlike any earlier one. Below the least share, they are absolute. */
const STANDARD_SHARES = withLogs([1, 0.9, 0.7, 0.5, 0.35, 0.2, 0.1, 0.04, 0.012]);
const STANDARD_TIMES = withLogs([5, 15, 45, 150, 500, 1500, 4000, 10_000, 30_000, DAY, 3 * DAY]);
const SHORT_TIMES = { share: 0.008, most: 10 * MINUTE };
/** With no request, standard times go up to this multiple of the longest run time so far. */
const BEYOND_LONGEST = 3;

/** A job that used less of its request than `least` does not scale with it. At `even`, it may or may not. */
const SCALING = { least: 0.03, even: 0.3 };

/** What a run time is measured against, which is a day where there is no request. */
export const logScaleOf = ({ request, logRequest }: JobRecord) =>
  request ? logRequest : Math.log(DAY);

/** A job's candidates, each with its traits. */
export class DescribedCandidates extends Candidates {
  /** Each candidate's traits in turn. */
  readonly traits = new Float64Array(MOST_CANDIDATES * TRAITS);
  /** Where each candidate's bias is among the coefficients. */
  readonly biases = new Uint8Array(MOST_CANDIDATES);
  /** The candidates before this one come from earlier jobs, and the rest are standard times. */
  firstStandard = 0;
  #rank = 0;

  /**
   * The user's latest jobs come first, the last submitted leading, and then older ones of the same
   * kind. `elapsed` is how long the running jobs of that kind have run, the longest first. `longest`
   * is the longest run time in the log so far.
   */
  fill(record: JobRecord, elapsed: Seconds[], longest: Seconds): void {
    const { latest } = record.history;
    const alike = record.history.alike(record);
    this.count = 0;
    this.#rank = 0;
    this.#addFinished(record, latest, latest.count);
    if (alike) this.#addFinished(record, alike, alike.countBefore(latest));
    this.#addStandard(record, longest);
    this.#describeRuntimes(record, elapsed);
    this.sort();
  }

  /** Writes the weights with a share of them spread evenly over the standard times from `least` up. */
  hedge(weights: Float64Array, share: number, least: Seconds, into: Float64Array): void {
    const { count, runtimes, firstStandard } = this;
    let some = 0;
    for (let i = firstStandard; i < count; i++) if (runtimes[i] >= least) some++;
    for (let i = 0; i < count; i++) into[i] = some ? (1 - share) * weights[i] : weights[i];
    for (let i = firstStandard; i < count; i++) if (runtimes[i] >= least) into[i] += share / some;
  }

  /** Adds the first `some`. One with another request comes twice: as it ran, and scaled to this request. */
  #addFinished(record: JobRecord, finished: FinishedJobs, some: number): void {
    const { traits } = this;
    const { request, logRequest, logSize, logGpus, executable, stem, queue, memory } = record;
    const { submitted, placeInBatch, previous, backlog } = record;
    const { values } = finished;
    for (let place = some - 1; place >= 0; place--) {
      const other = finished.offsetOf(place);
      const ran = values[other + AT.runtime];
      const logRan = values[other + AT.logRuntime];
      const share = Math.min(1, ran / values[other + AT.request]);
      const growth = logRequest - values[other + AT.logRequest] || 0;
      const sizesApart = Math.abs(values[other + AT.logSize] - logSize);
      const gpusApart = Math.abs(values[other + AT.logGpus] - logGpus);
      const isSameSize = sizesApart + gpusApart === 0;
      const isSameExecutable = values[other + AT.executable] === executable;
      const first = this.add(ran, logRan, request, logRequest) * TRAITS;
      let at = first + OF_RUNTIME;
      traits[at++] = 0;
      traits[at++] = LOG_OF_RANK[this.#rank];
      traits[at++] = this.#rank++ === 0 ? 1 : 0;
      traits[at++] = Math.log(1 + (submitted - values[other + AT.ended]) / HOUR);
      traits[at++] = Math.min(0, logRan - values[other + AT.logRequest]) || 0;
      traits[at++] = ran < MINUTE ? 1 : 0;
      traits[at++] = growth === 0 ? 0 : 1;
      traits[at++] = Math.max(growth, 0);
      traits[at++] = growth < 0 ? -growth : 0;
      traits[at++] = isSameSize ? 0 : 1;
      traits[at++] = sizesApart;
      traits[at++] = gpusApart;
      traits[at++] = isSameExecutable ? 0 : 1;
      traits[at++] = values[other + AT.stem] === stem ? 0 : 1;
      traits[at++] = values[other + AT.queue] === queue ? 0 : 1;
      traits[at++] = values[other + AT.memory] === memory ? 0 : 1;
      traits[at++] = growth === 0 && isSameSize && isSameExecutable ? 1 : 0;
      traits[at++] = values[other + AT.placeInBatch] === placeInBatch ? 0 : 1;
      traits[at++] = Math.abs(values[other + AT.previous] - previous) / 2;
      traits[at++] = Math.abs(values[other + AT.backlog] - backlog);
      traits[at++] = growth !== 0 && ran > request ? 1 : 0;
      traits[at++] = 0;
      traits[at++] = 0;
      traits[at++] = growth === 0 ? 0 : Math.min(0, SCALING.even - share);
      if (growth === 0 || share < SCALING.least) continue;
      this.add(share * request, logRan + growth, request, logRequest);
      // All but the last four traits are those of the job as it ran.
      at += OF_RUNTIME;
      for (const end = first + 2 * TRAITS - 4; at < end; at++) traits[at] = traits[at - TRAITS];
      traits[at++] = 0;
      traits[at++] = 1;
      traits[at++] = Math.abs(growth);
      traits[at++] = share - SCALING.even;
    }
  }

  #addStandard({ request, logRequest }: JobRecord, longest: Seconds): void {
    const first = this.count;
    for (const { value, log } of request ? STANDARD_SHARES : [])
      this.add(value * request, log + logRequest, request, logRequest);
    const limit = request
      ? Math.min(SHORT_TIMES.share * request, SHORT_TIMES.most)
      : Math.max(FIRST_GUESS, BEYOND_LONGEST * longest);
    for (const { value, log } of STANDARD_TIMES)
      if (value < limit) this.add(value, log, request, logRequest);
    this.traits.fill(0, first * TRAITS, this.count * TRAITS);
    for (let i = first; i < this.count; i++) this.traits[i * TRAITS + OF_RUNTIME] = 1;
    this.firstStandard = first;
  }

  #describeRuntimes(record: JobRecord, elapsed: Seconds[]): void {
    const { count, runtimes, logs, traits, biases, firstStandard } = this;
    const logScale = logScaleOf(record);
    const perRequest = 1 / record.request || 0;
    for (let i = 0, at = 0; i < count; i++, at += TRAITS) {
      const share = runtimes[i] * perRequest;
      traits[at] = shareOver(elapsed, runtimes[i]);
      traits[at + 1] = firstStandard && Math.min(2, Math.abs(logs[i] - logs[0]));
      traits[at + 2] = (logs[i] - logScale) / 4 + 0.5;
      traits[at + 3] = share;
      biases[i] = TRAITS + (i < firstStandard ? 0 : BANDS) + bandOf(logs[i], share);
    }
  }
}

function shareOver(descending: number[], limit: number): number {
  let count = 0;
  while (count < descending.length && descending[count] > limit) count++;
  return count && count / descending.length;
}
