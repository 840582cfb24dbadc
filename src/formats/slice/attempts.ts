import { max } from "d3-array";
import type { Mask } from "../../math/mask";
import type { Numbers } from "../../math/numbers";
import { type Column, cellAt } from "../../trace/columns";
import { STATUSES } from "../../trace/fields";
import type { Jobs } from "../../trace/jobs";

const UNFINISHED = ["pending", "running"].map((status) => STATUSES.indexOf(status));
const PREEMPTED = STATUSES.indexOf("preempted");

/** By submission time, the ids of some jobs. */
type Keys = Map<number, Set<string>>;

interface Batch {
  submit: Numbers;
  ids: Column;
  kept: Mask;
}

/**
 * A row may be an earlier state, an attempt or a piece of a job that has other rows, in any batch of
 * any file. What such rows mean is known only when all are read, so they are kept until then.
 */
export class Attempts {
  /** Some of them came after rows that were dropped and may have been of the same job. */
  areLate = false;
  readonly #keys: Keys = new Map();
  /** The last batch is remembered row by row, and those before it only by their latest submission. */
  #last?: Batch;
  #latestDropped = -Infinity;

  /** Adds to the mask of the rows that match. */
  keep(jobs: Jobs, mask: Mask, mayBeCut: boolean): void {
    const ids = jobs.find("id");
    if (!ids) return;
    const [submit, end] = jobs.valuesOf("submit", "end");
    const batch = { submit, ids, kept: mask };
    const status = jobs.texts("status").codes;
    // `sacct -T` cuts a job at the end of the export.
    const lastEnd = mayBeCut ? max(end) : undefined;
    const decisive: Keys = new Map();
    for (let job = 0; job < jobs.count; job++) {
      const changesOthers = status[job] === PREEMPTED || end[job] === lastEnd;
      if (!changesOthers && !UNFINISHED.includes(status[job])) continue;
      if ((changesOthers || mask[job]) && !has(this.#keys, batch, job)) {
        add(decisive, batch, job);
        this.areLate ||= submit[job] <= this.#latestDropped;
      }
      add(this.#keys, batch, job);
    }
    for (let job = 0; job < jobs.count; job++)
      if (!mask[job] && has(this.#keys, batch, job)) mask[job] = 1;

    const last = this.#last;
    for (let job = 0; last && job < last.kept.length; job++) {
      if (last.kept[job]) continue;
      this.areLate ||= has(decisive, last, job);
      this.#latestDropped = Math.max(this.#latestDropped, last.submit[job]);
    }
    this.#last = batch;
  }

  /** For reading the files again, now that all such jobs are known. */
  startAgain(): void {
    this.areLate = false;
    this.#last = undefined;
    this.#latestDropped = -Infinity;
  }
}

const has = (keys: Keys, { submit, ids }: Batch, job: number) =>
  keys.get(submit[job])?.has(`${cellAt(ids, job)}`) ?? false;

function add(keys: Keys, { submit, ids }: Batch, job: number): void {
  keys.set(submit[job], (keys.get(submit[job]) ?? new Set<string>()).add(`${cellAt(ids, job)}`));
}
