import type { Jobs } from "../../trace/jobs";
import type { Seconds } from "../../trace/metrics";
import { classLadder } from "./class-ladder";
import { ALL_MODELS } from "./per-class/models";
import { perClass } from "./per-class/per-class";
import { logOf } from "./predictor";

/** Run times are those of the user's jobs. A cycle's sine and cosine share one name. */
export const FEATURES = [
  "Requested time",
  "Processors",
  "Memory",
  "Last run time",
  "The one before",
  "Mean run time",
  "Class forecast",
  "Hour",
  "Hour",
  "Weekday",
  "Weekday",
];

const onACircle = (turns: number) => [Math.sin(2 * Math.PI * turns), Math.cos(2 * Math.PI * turns)];

/** What is known of a job at its submission, as `FEATURES` lists it. NaN is unknown. */
export function featureSource(jobs: Jobs, classes: string) {
  const [request, asked, given, memory, hour, weekday] = jobs.numbersOf(
    "requestedTime",
    "requestedProcessors",
    "processors",
    "requestedMemory",
    "hour",
    "weekday",
  );
  const auto = perClass(jobs, classes, ALL_MODELS);
  const usersOf = classLadder(jobs, "user", () => ({ last: NaN, before: NaN, sum: 0, count: 0 }));
  const userOf = (job: number) => usersOf(job).reduce((_, narrower) => narrower);
  return {
    of(job: number, now: Seconds): number[] {
      const { last, before, sum, count } = userOf(job);
      return [
        ...[request[job], asked[job] || given[job], memory[job]].map(logOf),
        last,
        before,
        sum / count,
        logOf(auto.forecast(job, now).point),
        ...onACircle(hour[job] / 24),
        ...onACircle(weekday[job] / 7),
      ];
    },
    learn(job: number, runtime: Seconds, now: Seconds): void {
      auto.learn(job, runtime, now);
      const user = userOf(job);
      [user.before, user.last] = [user.last, logOf(runtime)];
      user.sum += user.last;
      user.count++;
    },
    forget: auto.forget,
  };
}

/** The latest finished jobs' features and targets. A job's features are those it had at submission. */
export class Examples {
  /** All examples ever finished, including those no longer kept. */
  count = 0;
  readonly pending = new Map<number, number[]>();
  readonly #most: number;
  #finished: { features: number[]; target: number }[] = [];

  constructor(most: number) {
    this.#most = most;
  }

  finish(job: number, target: number): void {
    const features = this.pending.get(job);
    if (!features) return;
    this.pending.delete(job);
    this.count++;
    if (this.#finished.push({ features, target }) > 2 * this.#most)
      this.#finished = this.#finished.slice(-this.#most);
  }

  latest(): [features: number[][], targets: number[]] {
    const latest = this.#finished.slice(-this.#most);
    return [latest.map(({ features }) => features), latest.map(({ target }) => target)];
  }
}
