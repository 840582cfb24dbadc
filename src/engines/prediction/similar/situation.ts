import { DAY, MINUTE } from "../../../math/calendar";
import { forecastAccuracy, type Seconds } from "../../../trace/metrics";
import { AT } from "./finished-jobs";
import type { JobRecord } from "./history";
import { logScaleOf } from "./traits";

/** How many numbers describe a job's situation. */
export const SITUATION = 32;

const SHORT = 2 * MINUTE;
/** The weight of the last job in a moving average of one user's jobs, and of everyone's. */
const SMOOTHING = { user: 0.1, everyone: 0.03 };
/** How many of the latest jobs of the same kind are averaged. */
const RECENT_OF_KIND = 6;

const logOfGap = (gap: Seconds) => Math.log1p(Math.min(gap, 100 * DAY));
const sign = (isSo: boolean) => (isSo ? 1 : -1);
const within = (limit: number, value: number) => Math.max(-limit, Math.min(limit, value));

/** How one user's jobs have gone lately. */
export class Habits {
  lastSubmitted?: JobRecord;
  lastEnded: Seconds = -Infinity;
  lastTimedOut = false;
  finished = 0;
  shareUsed = 0.3;
  shareShort = 0.3;
  accuracy = 0.5;
}

/** Sums up a job, its user's habits and the state of the machine. */
export class Situations {
  /** Rises when the machine fails everyone's jobs. */
  #shareShort = 0.3;

  /** Writes numbers that are centred near 0 and spread by about 1, with 0 for what is unknown. */
  describe(record: JobRecord, habits: Habits, elapsed: Seconds[], into: Float64Array): void {
    const { history, request, logRequest, submitted } = record;
    const { latest } = history;
    const last = habits.lastSubmitted;
    const logScale = logScaleOf(record);
    const angle = (2 * Math.PI * submitted) / DAY;
    const logRanAt = (back: number) =>
      latest.count < back
        ? NaN
        : latest.values[latest.offsetOf(latest.count - back) + AT.logRuntime];
    const kind = recentOfKind(record);
    let at = 0;
    // The job itself, after a constant.
    into[at++] = 1;
    into[at++] = (logRequest - 9) / 2 || 0;
    into[at++] = request ? 0 : 1;
    into[at++] = (record.logSize + record.logGpus - 2) / 2;
    into[at++] = Math.cos(angle);
    into[at++] = Math.sin(angle);
    // How it follows the user's last submission.
    into[at++] = (logOfGap(submitted - (last?.submitted ?? -Infinity)) - 6) / 3;
    into[at++] = Math.min(3, Math.log1p(record.placeInBatch));
    into[at++] = sign(last?.request === request);
    into[at++] = sign(last?.logSize === record.logSize && last.logGpus === record.logGpus);
    into[at++] = sign(last?.executable === record.executable);
    into[at++] = within(2, logRequest - (last?.logRequest ?? NaN)) || 0;
    into[at++] = !last || Number.isNaN(last.started) ? 0 : sign(Number.isNaN(last.ended));
    // The user's unfinished jobs.
    into[at++] = Math.min(3, record.backlog - 1);
    into[at++] = Math.log1p(history.running) - 0.5;
    into[at++] = Math.log1p(elapsed.length);
    into[at++] = elapsed.length && Math.min(2, (2 * elapsed[0]) / (request || DAY));
    // Their finished jobs.
    into[at++] = latest.count === 0 ? 1 : 0;
    into[at++] = Math.log1p(latest.count) - 3;
    into[at++] = (logOfGap(submitted - habits.lastEnded) - 7) / 3;
    into[at++] = latest.count && (record.previous - 6) / 3;
    into[at++] = habits.lastTimedOut ? 1 : 0;
    into[at++] = (logRanAt(1) - logScale) / 3 + 0.7 || 0;
    into[at++] = (logRanAt(2) - logScale) / 3 + 0.7 || 0;
    into[at++] = Math.min(2, Math.abs(logRanAt(1) - logRanAt(2))) - 0.7 || 0;
    into[at++] = Math.log1p(kind.count) - 1.5;
    into[at++] = (kind.logRuntime - logScale) / 2 + 1 || 0;
    into[at++] = 2 * kind.shareShort - 0.6 || 0;
    into[at++] = 3 * habits.shareUsed - 1;
    into[at++] = 3 * habits.shareShort - 1;
    into[at++] = 4 * habits.accuracy - 2;
    // Everyone's.
    into[at++] = 4 * this.#shareShort - 1.2;
  }

  learn({ request, ended }: JobRecord, habits: Habits, forecast: Seconds, runtime: Seconds): void {
    const isShort = Number(runtime < SHORT);
    const rate = Math.max(SMOOTHING.user, 1 / (++habits.finished + 1));
    if (request) habits.shareUsed += rate * (Math.min(1, runtime / request) - habits.shareUsed);
    habits.shareShort += rate * (isShort - habits.shareShort);
    habits.accuracy += rate * (forecastAccuracy(forecast, runtime) - habits.accuracy);
    habits.lastEnded = ended;
    habits.lastTimedOut = runtime >= 0.98 * request;
    this.#shareShort += SMOOTHING.everyone * (isShort - this.#shareShort);
  }
}

/** Means over the latest jobs of the same kind, weighted by 1 / rank. With none, they are NaN. */
function recentOfKind(record: JobRecord) {
  const alike = record.history.alike(record);
  const count = alike?.count ?? 0;
  let weight = 0;
  let logs = 0;
  let short = 0;
  for (let rank = 1; alike && rank <= Math.min(count, RECENT_OF_KIND); rank++) {
    const other = alike.offsetOf(count - rank);
    weight += 1 / rank;
    logs += alike.values[other + AT.logRuntime] / rank;
    if (alike.values[other + AT.runtime] < SHORT) short += 1 / rank;
  }
  return { count, logRuntime: logs / weight, shareShort: short / weight };
}
