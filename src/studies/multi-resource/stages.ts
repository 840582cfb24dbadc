import { quantileSorted, range } from "d3-array";
import { SortedWindow } from "../../math/recent";
import { type Amounts, held, type Steps, stepsOf, type Task } from "./model";

const REMEMBERED = 20;
const FEWEST_PROFILES = 3;
const ESTIMATE_QUANTILE = 0.9;

/** Merges steps into at most `most` stages, each at its maximum, so as to leave the least unused. */
export function segment({ ends, levels }: Steps, most: number): Steps & { waste: number } {
  const count = ends.length;
  const waste = range(most + 1).map(() => new Float64Array(count + 1).fill(Infinity).fill(0, 0, 1));
  const cuts = range(most + 1).map(() => new Int32Array(count + 1));
  const peak = levels[0].map(() => 0);
  for (let end = 1; end <= count; end++) {
    peak.fill(0);
    for (let first = end - 1, used = 0; first >= 0; first--) {
      const from = first > 0 ? ends[first - 1] : 0;
      let reserved = 0;
      for (let r = 0; r < peak.length; r++) {
        peak[r] = Math.max(peak[r], levels[first][r]);
        used += levels[first][r] * (ends[first] - from);
        reserved += peak[r] * (ends[end - 1] - from);
      }
      for (let k = 1; k <= most; k++) {
        const total = waste[k - 1][first] + reserved - used;
        if (total > waste[k][end]) continue;
        waste[k][end] = total;
        cuts[k][end] = first;
      }
    }
  }
  const stages: Steps = { ends: [], levels: [] };
  for (let end = count, k = most; end > 0; end = cuts[k--][end]) {
    const merged = levels.slice(cuts[k][end], end);
    stages.ends.unshift(ends[end - 1]);
    stages.levels.unshift(peak.map((_, r) => Math.max(...merged.map((level) => level[r]))));
  }
  return { ...stages, waste: waste[most][count] };
}

/** The recent use of one class of tasks, from which the next task's reservation is planned. */
export class ClassHistory {
  readonly request: Steps;
  /** The median. NaN until a task has ended. */
  duration = NaN;
  readonly #durations = new SortedWindow(REMEMBERED);
  /** By resource and bin. */
  #uses?: SortedWindow[][];
  #unread: Task[] = [];
  #plan?: Steps;

  constructor({ request }: Task) {
    this.request = held(request);
  }

  learn(task: Task): void {
    this.#durations.add(task.runtime);
    this.duration = this.#durations.median;
    this.#unread.push(task);
    this.#plan = undefined;
  }

  /** The 90th percentile of use in each bin, once enough tasks have ended. */
  get estimate(): number[][] | undefined {
    if (this.#durations.ascending.length < FEWEST_PROFILES) return undefined;
    this.#uses ??= this.#unread[0].profile.map((use) =>
      Array.from(use, () => new SortedWindow(REMEMBERED)),
    );
    for (const { profile } of this.#unread.splice(0).slice(-REMEMBERED))
      for (const [r, bins] of this.#uses.entries())
        for (let bin = 0; bin < bins.length; bin++) bins[bin].add(profile[r][bin]);
    return this.#uses.map((bins) =>
      bins.map(({ ascending }) => quantileSorted(ascending, ESTIMATE_QUANTILE) ?? 0),
    );
  }

  /** Returns the same object until another task ends, since callers compare plans by identity. */
  plan(stages: number, margin: number): Steps {
    const estimate = this.#plan ? undefined : this.estimate;
    if (estimate) {
      const [request] = this.request.levels;
      const padded = (level: Amounts) =>
        level.map((use, r) => Math.min(use * (1 + margin), request[r]));
      const { ends, levels } = segment(stepsOf(estimate, this.duration), stages);
      this.#plan = { ends, levels: levels.map(padded) };
    }
    return this.#plan ?? this.request;
  }
}
