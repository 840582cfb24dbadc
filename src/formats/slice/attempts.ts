import type { Mask } from "../../math/mask";
import { cellAt } from "../../trace/columns";
import { STATUSES } from "../../trace/fields";
import type { Jobs } from "../../trace/jobs";

const UNFINISHED = ["pending", "running"].map((status) => STATUSES.indexOf(status));
const PREEMPTED = STATUSES.indexOf("preempted");

/**
 * A row may be an earlier state, an attempt or a piece of a job that has other rows, in any batch of
 * any file. What such rows mean is known only when all are read, so they are kept until then.
 */
export class Attempts {
  /** Some of them came after rows that were dropped and may have been of the same job. */
  areLate = false;
  /** By submission time, the ids of the jobs that have such a row. */
  readonly #ids = new Map<number, Set<string>>();
  #latestDropped = -Infinity;

  /** Adds to the mask of the rows that match. */
  keep(jobs: Jobs, mask: Mask, mayBeCut: boolean): void {
    const ids = jobs.find("id");
    if (!ids) return;
    const [submit, end] = jobs.valuesOf("submit", "end");
    const status = jobs.texts("status").codes;
    // `sacct -T` cuts a job at the end of the export.
    let lastEnd = -Infinity;
    for (let job = 0; mayBeCut && job < jobs.count; job++)
      if (end[job] > lastEnd) lastEnd = end[job];
    for (let job = 0; job < jobs.count; job++) {
      const changesOthers = status[job] === PREEMPTED || end[job] === lastEnd;
      if (!changesOthers && !UNFINISHED.includes(status[job])) continue;
      const known = this.#ids.get(submit[job]) ?? new Set();
      const id = `${cellAt(ids, job)}`;
      if ((changesOthers || mask[job]) && submit[job] <= this.#latestDropped && !known.has(id))
        this.areLate = true;
      this.#ids.set(submit[job], known.add(id));
    }
    for (let job = 0; job < jobs.count; job++) {
      if (mask[job]) continue;
      if (this.#ids.get(submit[job])?.has(`${cellAt(ids, job)}`)) mask[job] = 1;
      else if (submit[job] > this.#latestDropped) this.#latestDropped = submit[job];
    }
  }

  /** For reading the files again, now that all such jobs are known. */
  startAgain(): void {
    this.areLate = false;
    this.#latestDropped = -Infinity;
  }
}
