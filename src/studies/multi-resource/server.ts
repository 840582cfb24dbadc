import { removeAt } from "../../math/order";
import { type Amounts, addTo, CPU, MEMORY, SLACK, type Steps, type Task } from "./model";

/** Times within this relative distance count as equal. */
const SAME_MOMENT = 1e-12;

export interface Running {
  task: Task;
  started: number;
  /** In seconds at full speed. */
  progress: number;
  /** Its actual use and its reservation, each with its current index. */
  usage: Steps;
  step: number;
  plan: Steps;
  stage: number;
}

/** Called for each interval over which a server's use and reservations are constant. */
export type Meter = (server: Server, from: number, to: number) => void;

/** Runs the tasks' actual profiles. When CPU is oversubscribed, every task that uses it slows down. */
export class Server {
  /** Oldest first. */
  readonly running: Running[] = [];
  readonly index: number;
  readonly used: Amounts;
  readonly reserved: Amounts;
  readonly #meter: Meter;
  #now = 0;
  #outlook?: Steps;

  constructor(index: number, resources: number, meter: Meter) {
    this.index = index;
    this.used = new Array(resources).fill(0);
    this.reserved = new Array(resources).fill(0);
    this.#meter = meter;
  }

  advanceTo(now: number): void {
    if (now === this.#now) return;
    this.#meter(this, this.#now, now);
    for (const each of this.running) each.progress += (now - this.#now) * this.#rateOf(each);
    this.#now = now;
    this.#outlook = undefined;
  }

  add(running: Running): void {
    this.running.push(running);
    this.#book(running, 1);
  }

  /** When the use or the stage of some task next changes. */
  get nextChange(): number {
    let soonest = Infinity;
    for (const each of this.running)
      soonest = Math.min(soonest, (nextEndOf(each) - each.progress) / this.#rateOf(each));
    return this.#now + Math.max(0, soonest);
  }

  /** Moves each task on to its present step and stage, and gives those that have ended. */
  moveOn(onStage: (running: Running, left: Amounts) => void): Running[] {
    const ended: Running[] = [];
    for (const each of this.running) {
      const reached = each.progress + SAME_MOMENT * (this.#now + each.progress);
      if (nextEndOf(each) > reached) continue;
      const { usage, plan } = each;
      this.#book(each, -1);
      while (each.step < usage.ends.length && usage.ends[each.step] <= reached) each.step++;
      while (each.stage + 1 < plan.ends.length && plan.ends[each.stage] <= reached)
        onStage(each, plan.levels[each.stage++]);
      if (each.step === usage.ends.length) ended.push(each);
      else this.#book(each, 1);
    }
    for (const each of ended) removeAt(this.running, this.running.indexOf(each));
    // Clears accumulated rounding errors.
    if (this.running.length === 0) for (const sums of [this.used, this.reserved]) sums.fill(0);
    return ended;
  }

  /** Kills and returns the newest task, if memory has run out. */
  kill(): Running | undefined {
    const newest = this.used[MEMORY] > 1 + SLACK ? this.running.pop() : undefined;
    if (newest) this.#book(newest, -1);
    return newest;
  }

  /** Whether these amounts can be reserved now. Memory that is in use is never counted as free. */
  hasRoom(need: Amounts, cpuLimit: number): boolean {
    return isWithin(this.reserved, need, cpuLimit) && this.used[MEMORY] + need[MEMORY] <= 1 + SLACK;
  }

  /** The product of need and free capacity, averaged over a plan's life; NaN if it does not fit throughout. */
  alignmentOf({ ends, levels }: Steps, cpuLimit: number): number {
    if (!this.hasRoom(levels[0], cpuLimit)) return NaN;
    // A plan with no known end has no life to average over.
    const isOpen = ends[0] === Infinity;
    this.#outlook ??= this.#project();
    const outlook = this.#outlook;
    let sum = 0;
    for (let stage = 0, step = 0, from = 0; stage < ends.length; ) {
      const [need, reserved] = [levels[stage], outlook.levels[step]];
      if (!isWithin(reserved, need, cpuLimit)) return NaN;
      const to = Math.min(ends[stage], outlook.ends[step]);
      if (!isOpen) sum += (to - from) * alignment(need, reserved, cpuLimit);
      from = to;
      if (ends[stage] === to) stage++;
      if (outlook.ends[step] === to) step++;
    }
    return isOpen ? alignment(levels[0], this.reserved, cpuLimit) : sum / ends[ends.length - 1];
  }

  /** The reservations from now on, at full speed. An overdue task keeps its last stage. */
  #project(): Steps {
    const changes: { after: number; from: Amounts; to?: Amounts }[] = [];
    for (const { plan, stage, progress } of this.running) {
      for (let i = stage; i < plan.ends.length; i++) {
        const after = plan.ends[i] - progress;
        if (after > 0 && after < Infinity)
          changes.push({ after, from: plan.levels[i], to: plan.levels[i + 1] });
      }
    }
    const outlook: Steps = { ends: [], levels: [[...this.reserved]] };
    for (const { after, from, to } of changes.sort((a, b) => a.after - b.after)) {
      if (after !== outlook.ends.at(-1))
        outlook.levels.push([...outlook.levels[outlook.ends.push(after) - 1]]);
      const level = outlook.levels[outlook.ends.length];
      addTo(level, from, -1);
      if (to) addTo(level, to);
    }
    outlook.ends.push(Infinity);
    return outlook;
  }

  #rateOf({ usage, step }: Running): number {
    return this.used[CPU] > 1 && usage.levels[step][CPU] > 0 ? 1 / this.used[CPU] : 1;
  }

  #book({ usage, step, plan, stage }: Running, sign: number): void {
    addTo(this.used, usage.levels[step], sign);
    addTo(this.reserved, plan.levels[stage], sign);
    this.#outlook = undefined;
  }
}

/** The progress at which its use or its stage changes. */
function nextEndOf({ usage, step, plan, stage }: Running): number {
  return Math.min(usage.ends[step], stage + 1 < plan.ends.length ? plan.ends[stage] : Infinity);
}

function isWithin(reserved: Amounts, need: Amounts, cpuLimit: number): boolean {
  for (let r = 0; r < need.length; r++)
    if (reserved[r] + need[r] > (r === CPU ? cpuLimit : 1) + SLACK) return false;
  return true;
}

export function alignment(need: Amounts, reserved: Amounts, cpuLimit = 1): number {
  let product = 0;
  for (let r = 0; r < need.length; r++)
    product += need[r] * ((r === CPU ? cpuLimit : 1) - reserved[r]);
  return product;
}
