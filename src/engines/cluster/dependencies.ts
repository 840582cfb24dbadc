import { MINUTE } from "../../math/calendar";
import type { Seconds } from "../../trace/metrics";

/** A job that another waits for. */
export interface Prerequisite {
  job: number;
  /** It need only have started, and this long ago. Otherwise it must have ended. */
  afterStart?: Seconds;
}

export interface Dependency {
  on: Prerequisite[];
  /** How many of them must be met. */
  needed: number;
}

/** The array that an id such as `12_3` belongs to. */
export const arrayOf = (id: string) => /^(\d+)_/.exec(id)?.[1];

/** Takes the jobs in order, and resolves each one's `--dependency` among those before it. */
export class DependencyReader {
  /** By job id, by array id, and by user and name. */
  readonly #jobs = new Map<string, number[]>();

  /** Undefined if it names a job that is not here. */
  read(text: string, id: string, title: string): Dependency | undefined {
    const on: Prerequisite[] = [];
    for (const part of text.split(/[,?]/)) {
      const [type, ...ids] = part.split(":");
      if (type === "singleton") on.push(...(this.#jobs.get(title) ?? []).map((job) => ({ job })));
      else if (ids.length === 0 && /^\d/.test(type)) ids.push(type);
      else if (!/^after(any|ok|notok|corr)?$/.test(type)) return undefined;
      for (const each of ids) {
        const [named, minutes = 0] = each.split("+");
        const task = type === "aftercorr" ? `${named}_${id.split("_")[1]}` : named;
        const jobs = this.#jobs.get(task);
        // Any one of several arrays is more than a count can say.
        if (!jobs || (text.includes("?") && jobs.length > 1)) return undefined;
        const afterStart = type === "after" ? MINUTE * Number(minutes) || 0 : undefined;
        for (const job of jobs) on.push({ job, afterStart });
      }
    }
    return { on, needed: text.includes("?") ? 1 : on.length };
  }

  /** `title` is the job's user and name. */
  add(job: number, id: string, title: string): void {
    for (const key of [id, arrayOf(id)]) {
      const jobs = this.#jobs.get(key ?? "");
      if (jobs) jobs.push(job);
      else if (key) this.#jobs.set(key, [job]);
    }
    this.#jobs.set(title, [job]);
  }
}
