// Amounts are vectors of CPU, memory and perhaps GPUs, each as a share of one server.

export const [CPU, MEMORY] = [0, 1];
/** The tolerance for rounding errors in sums of shares. */
export const SLACK = 1e-9;

export type Amounts = number[];

/** Amounts that change in steps. Each holds until its end, in seconds of progress at full speed. */
export interface Steps {
  ends: number[];
  levels: Amounts[];
}

export interface Task {
  /** Its index in arrival order. */
  order: number;
  submit: number;
  runtime: number;
  request: Amounts;
  /** What it really uses of each resource, over even parts of its run. */
  profile: Float64Array[];
  /** The same, as steps. */
  usage: Steps;
  user: number;
  queue: number;
  /** Its class of similar tasks, all of which have the same request. */
  kind: number;
  /** The job that it is a task of, or −1 if it is one itself. */
  parent: number;
}

/** Constant amounts for the task's whole run. */
export const held = (amounts: Amounts): Steps => ({ ends: [Infinity], levels: [amounts] });

/** Equal neighbouring bins become one step. */
export function stepsOf(profile: ArrayLike<number>[], duration: number): Steps {
  const steps: Steps = { ends: [], levels: [] };
  const bins = profile[0].length;
  for (let bin = 0; bin < bins; bin++) {
    let isLast = bin + 1 === bins;
    for (const use of profile) isLast ||= use[bin] !== use[bin + 1];
    if (!isLast) continue;
    steps.ends.push((duration * (bin + 1)) / bins);
    steps.levels.push(profile.map((use) => use[bin]));
  }
  return steps;
}

export function addTo(total: Amounts, amounts: Amounts, times = 1): void {
  for (let r = 0; r < total.length; r++) total[r] += times * amounts[r];
}

/** Waiting tasks that no policy can tell apart, oldest first. Only the first need be tried. */
export interface TaskGroup {
  tasks: Task[];
  /** For a task that was killed: its peak use, which is reserved when it restarts. */
  peak?: Steps;
  /** The plan that no server took, and how many releases there had been by then. */
  refused?: { plan: Steps; releases: number };
}

export class Waiting {
  groups: TaskGroup[] = [];
  readonly #byKey = new Map<string, TaskGroup>();

  add(task: Task): void {
    const key = [task.kind, task.user, task.queue, task.parent].join();
    const group = this.#byKey.get(key) ?? { tasks: [] };
    this.#byKey.set(key, group);
    if (group.tasks.push(task) === 1) this.groups.push(group);
  }

  addKilled(task: Task, peak: Steps): void {
    this.groups.push({ tasks: [task], peak });
  }

  takeFrom(group: TaskGroup): Task {
    const [task] = group.tasks.splice(0, 1);
    if (group.tasks.length === 0) this.groups = this.groups.filter((each) => each !== group);
    return task;
  }
}
