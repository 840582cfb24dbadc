import { max, range, sort, sum } from "d3-array";
import TinyQueue from "tinyqueue";
import { HOUR } from "../../math/calendar";
import { frontOf } from "../charts/fronts";

const DEADLINES = 40;
const UNITS = 2000;
const SLACK = 1e-9;

export interface Machine {
  /** The index of its instance type. 0 is a private machine. */
  type: number;
  speed: number;
  /** Per hour. */
  price: number;
}

/** The tasks of each machine that has any. */
export interface Packing {
  machines: { machine: Machine; tasks: number[] }[];
  makespan: number;
  cost: number;
}

/** Given the remaining tasks' work, largest first, returns the indices of those to put on one machine. */
export type Filler = (works: number[], room: number) => number[];

export const byRisingCost = (machines: Machine[]) =>
  sort(machines, ({ price, speed }) => price / speed);

export const billOf = ({ price }: Machine, seconds: number, billing: number) =>
  (price * Math.ceil(seconds / billing - SLACK) * billing) / HOUR;

/**
 * A lower bound on cost: fills the cheapest machines as if work were divisible. Infinity if it does
 * not fit.
 */
export function leastCost(work: number, machines: Machine[], deadline: number): number {
  let [left, cost] = [work, 0];
  for (const { speed, price } of machines) {
    const poured = Math.min(left, speed * deadline);
    [left, cost] = [left - poured, cost + (poured * price) / speed / HOUR];
  }
  return left > SLACK * work ? Infinity : cost;
}

function topUp(works: number[], room: number, taken: number[]): number[] {
  const chosen = new Set(taken);
  let left = room * (1 + SLACK) - sum(taken, (i) => works[i]);
  for (let i = 0; i < works.length; i++) {
    if (works[i] > left || chosen.has(i)) continue;
    chosen.add(i);
    left -= works[i];
  }
  return [...chosen];
}

export const firstFit: Filler = (works, room) => topUp(works, room, []);

/** The fullest subset in whole units, rounded up so that it truly fits, and then first fit for the rest. */
export const subsetSum: Filler = (works, room) => {
  const isExact = room <= UNITS && works.every(Number.isInteger);
  const capacity = isExact ? Math.floor(room * (1 + SLACK)) : UNITS;
  const sizes = works.map((work) => (isExact ? work : Math.ceil((work * UNITS) / room - SLACK)));
  // Bit k of reach[i] says whether some subset of the first i tasks sums to k.
  const reach = [1n];
  const full = 1n << BigInt(capacity);
  for (const size of sizes) {
    const before = reach[reach.length - 1];
    if (before >= full) break;
    reach.push(
      size > capacity ? before : BigInt.asUintN(capacity + 1, before | (before << BigInt(size))),
    );
  }
  const taken: number[] = [];
  for (
    let i = reach.length - 2, total = reach[reach.length - 1].toString(2).length - 1;
    total > 0;
    i--
  ) {
    if ((reach[i] >> BigInt(total)) & 1n) continue;
    taken.push(i);
    total -= sizes[i];
  }
  return topUp(works, room, taken);
};

export interface Job {
  works: number[];
  /** By rising cost. */
  machines: Machine[];
  billing: number;
}

function priced({ works, billing }: Job, machines: Packing["machines"]): Packing {
  const busy = machines.map(
    ({ machine, tasks }) => sum(tasks, (task) => works[task]) / machine.speed,
  );
  return {
    machines,
    makespan: max(busy) ?? 0,
    cost: sum(machines, ({ machine }, i) => billOf(machine, busy[i], billing)),
  };
}

/** Fills each machine in turn. Undefined if tasks are left over. */
export function pack(job: Job, deadline: number, fill: Filler): Packing | undefined {
  const { works } = job;
  let left = sort(works.keys(), (task) => -works[task]);
  const filled: Packing["machines"] = [];
  for (const machine of job.machines) {
    if (left.length === 0) break;
    const places = new Set(
      fill(
        left.map((task) => works[task]),
        machine.speed * deadline,
      ),
    );
    if (places.size > 0) filled.push({ machine, tasks: left.filter((_, i) => places.has(i)) });
    left = left.filter((_, i) => !places.has(i));
  }
  return left.length > 0 ? undefined : priced(job, filled);
}

/** Each task, longest first, on the least loaded of machines that are all alike. */
export function longestFirst(job: Job, machines: Machine[]): Packing {
  const all = machines.map((machine, place) => ({
    machine,
    place,
    tasks: [] as number[],
    load: 0,
  }));
  const idlest = new TinyQueue([...all], (a, b) => a.load - b.load || a.place - b.place);
  for (const task of sort(job.works.keys(), (each) => -job.works[each])) {
    const next = idlest.pop() ?? all[0];
    next.tasks.push(task);
    next.load += job.works[task];
    idlest.push(next);
  }
  return priced(
    job,
    all.filter(({ tasks }) => tasks.length > 0),
  );
}

/**
 * Deadlines from the lower bound to the slowest makespan, each also rounded up to whole billing
 * periods.
 */
export function deadlinesFor({ works, machines, billing }: Job, slowest: number): number[] {
  const speeds = machines.map(({ speed }) => speed);
  const soonest = Math.max(sum(works) / sum(speeds), (max(works) ?? 0) / (max(speeds) ?? 1));
  const even = range(DEADLINES).map(
    (i) => soonest * Math.fround((Math.max(slowest, soonest) / soonest) ** (i / (DEADLINES - 1))),
  );
  return [
    ...new Set([...even, ...even.map((deadline) => Math.ceil(deadline / billing) * billing)]),
  ];
}

export const frontIn = (packings: Packing[]) =>
  frontOf(
    packings,
    ({ makespan }) => makespan,
    ({ cost }) => cost,
  );

export const packingsOf = (job: Job, deadlines: number[], fill: Filler) =>
  deadlines.flatMap((deadline) => pack(job, deadline, fill) ?? []);
