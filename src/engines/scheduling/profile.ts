import { countAtMost } from "../../math/order";
import type { Stretch } from "../../math/stretches";
import type { Seconds } from "../../trace/metrics";

/** How many processors are planned to be free, from now on: a step function. */
export class Profile {
  readonly #times: Seconds[];
  /** From each time until the next. */
  readonly #free: number[];

  constructor(times: Seconds[], free: number[]) {
    this.#times = times;
    this.#free = free;
  }

  copy(): Profile {
    return new Profile(this.#times.slice(), this.#free.slice());
  }

  advanceTo(now: Seconds): void {
    const past = countAtMost(this.#times, now) - 1;
    if (past > 0) {
      this.#times.splice(0, past);
      this.#free.splice(0, past);
    }
    this.#times[0] = now;
  }

  /** A negative width gives processors back. What is past is ignored. */
  take(width: number, from: Seconds, to: Seconds): void {
    const start = Math.max(from, this.#times[0]);
    if (to <= start) return;
    const first = this.#cutAt(start);
    const end = this.#cutAt(to);
    for (let i = first; i < end; i++) this.#free[i] -= width;
    this.#joinAt(end);
    this.#joinAt(first);
  }

  /**
   * The earliest start of a gap that is wide and long enough. `held` is the job's existing
   * reservation: a gap that reaches it is long enough, and no later start is returned.
   */
  earliest(width: number, length: Seconds, from = this.#times[0], held = Infinity): Seconds {
    const [times, free] = [this.#times, this.#free];
    let start = from;
    for (let i = from === times[0] ? 0 : countAtMost(times, from) - 1; i < times.length - 1; i++) {
      const next = times[i + 1];
      if (free[i] < width) start = next;
      if (next >= held || next >= start + length) break;
    }
    return Math.min(start, held);
  }

  /** The intervals from now until `end` in which at least `width` processors are free. */
  gaps(width: number, end: Seconds): [from: Seconds, to: Seconds][] {
    const times = this.#times;
    const gaps: [Seconds, Seconds][] = [];
    for (let i = 0; i < times.length && times[i] < end; i++) {
      if (this.#free[i] < width) continue;
      const from = times[i];
      while (i + 1 < times.length && times[i + 1] < end && this.#free[i + 1] >= width) i++;
      gaps.push([from, Math.min(end, times[i + 1] ?? end)]);
    }
    return gaps;
  }

  /**
   * The first interval from `from` on in which `width` processors are free, cut to `length`. The
   * search ends at `latest`.
   */
  nextGap(width: number, length: Seconds, from: Seconds, latest: Seconds): Stretch {
    const times = this.#times;
    const free = this.#free;
    let step = countAtMost(times, from) - 1;
    while (free[step] < width && times[step] < latest) step++;
    const start = Math.max(from, times[step]);
    const end = start + length;
    for (step++; step < times.length && times[step] < end; step++)
      if (free[step] < width) return { from: start, to: times[step] };
    return { from: start, to: end };
  }

  leastFree(from: Seconds, to: Seconds): number {
    const times = this.#times;
    let least = Infinity;
    for (let i = countAtMost(times, from) - 1; i < times.length && times[i] < to; i++)
      least = Math.min(least, this.#free[i]);
    return least;
  }

  fitsNow(width: number, length: Seconds): boolean {
    const end = this.#times[0] + length;
    for (let i = 0; this.#times[i] < end; i++) if (this.#free[i] < width) return false;
    return true;
  }

  #cutAt(time: Seconds): number {
    const after = countAtMost(this.#times, time);
    if (this.#times[after - 1] === time) return after - 1;
    this.#times.splice(after, 0, time);
    this.#free.splice(after, 0, this.#free[after - 1]);
    return after;
  }

  #joinAt(step: number): void {
    if (step === 0 || this.#free[step] !== this.#free[step - 1]) return;
    this.#times.splice(step, 1);
    this.#free.splice(step, 1);
  }
}
