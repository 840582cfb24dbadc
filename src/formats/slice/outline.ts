import { sum } from "d3-array";
import { HOUR } from "../../math/calendar";
import type { Stretch } from "../../math/stretches";
import { findCover } from "../../trace/cover";
import type { Jobs } from "../../trace/jobs";
import type { JobData } from "../../trace/trace";

/** The cover of a longer log is found from about this many jobs that stand for all. */
const MAX_JOBS = 2 ** 21;
const MAX_HOURS_SPREAD = 2 ** 18;

interface Hour {
  count: number;
  first: number;
  last: number;
  firstEnd: number;
}

/** A whole log's submissions by the hour, which is enough to find the time that it covers. */
export class Outline {
  readonly #hours = new Map<number, Hour>();

  add(jobs: Jobs): void {
    const [submit, wait, runtime] = jobs.valuesOf("submit", "wait", "runtime");
    for (let job = 0; job < jobs.count; ) {
      const hour = this.#hourAt(submit[job]);
      const from = HOUR * Math.floor(submit[job] / HOUR);
      do {
        const time = submit[job];
        const end = time + (wait[job] || 0) + runtime[job];
        hour.count++;
        if (time < hour.first) hour.first = time;
        if (time > hour.last) hour.last = time;
        if (end < hour.firstEnd) hour.firstEnd = end;
      } while (++job < jobs.count && submit[job] >= from && submit[job] < from + HOUR);
    }
  }

  /** Jobs of which only the first and the last submission are known. */
  addEvenly(count: number, from: number, to: number): void {
    const steps = Math.min(count, Math.ceil((to - from) / HOUR) + 1, MAX_HOURS_SPREAD);
    for (let step = 0; step < steps; step++) {
      const time = from + ((to - from) * step) / Math.max(1, steps - 1);
      const hour = this.#hourAt(time);
      hour.count += count / steps;
      hour.first = Math.min(hour.first, time);
      hour.last = Math.max(hour.last, time);
    }
  }

  cover(log: Pick<JobData, "clock" | "opensAt">): Stretch[] {
    const hours = [...this.#hours.values()].sort((a, b) => a.first - b.first);
    const weight = Math.max(1, sum(hours, ({ count }) => count) / MAX_JOBS);
    const counts = hours.map(({ count, first, last }) =>
      Math.max(first < last ? 2 : 1, Math.round(count / weight)),
    );
    const submit = new Float64Array(sum(counts));
    const ends = new Float64Array(submit.length).fill(NaN);
    let job = 0;
    for (const [i, { first, last, firstEnd }] of hours.entries()) {
      ends[job] = firstEnd;
      for (let each = 1; each < counts[i]; each++)
        submit[job++] = first + ((last - first) * (each - 1)) / (counts[i] - 1);
      submit[job++] = last;
    }
    return [findCover(submit, (each) => ends[each], log)];
  }

  #hourAt(time: number): Hour {
    const number = Math.floor(time / HOUR);
    const hour = this.#hours.get(number) ?? {
      count: 0,
      first: time,
      last: time,
      firstEnd: Infinity,
    };
    this.#hours.set(number, hour);
    return hour;
  }
}
