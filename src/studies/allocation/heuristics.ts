import { range } from "d3-array";

/** The hosts that tasks are mapped to. Assigning a task must never lower a completion time. */
export interface HostPool<Task> {
  hosts: number;
  /** When the task would end there, or Infinity if it may not go there. */
  completion(task: Task, host: number): number;
  assign(task: Task, host: number): void;
}

/** Each rule's priority, from a task's best and second-best completion times. Highest goes first. */
const PRIORITY = {
  "min-min": (best: number) => -best,
  "max-min": (best: number) => best,
  sufferage: (best: number, second: number) => second - best,
};

export type Rule = "mct" | keyof typeof PRIORITY;

/** A task's completion time on each host, and how many copies of it are still to be placed. */
class Completions<Task> {
  readonly task: Task;
  readonly times: number[];
  copies = 0;
  host = 0;
  second = Infinity;

  constructor(task: Task, { hosts, completion }: HostPool<Task>) {
    this.task = task;
    this.times = range(hosts).map((host) => completion(task, host));
    this.rank();
  }

  get best(): number {
    return this.times[this.host];
  }

  rank(): void {
    const { times } = this;
    [this.host, this.second] = [0, Infinity];
    for (let host = 1; host < times.length; host++) {
      this.second = Math.min(this.second, Math.max(times[host], this.best));
      if (times[host] < this.best) this.host = host;
    }
  }
}

/**
 * Assigns each task, in the rule's order, to the host where it would end soonest. Returns the tasks
 * that no host can take. Ties go to the lowest index. Repeated tasks share one calculation.
 */
export function mapTasks<Task>(rule: Rule, tasks: Task[], pool: HostPool<Task>): Task[] {
  if (rule === "mct")
    return tasks.filter((task) => {
      const { host, best } = new Completions(task, pool);
      if (best < Infinity) pool.assign(task, host);
      return best === Infinity;
    });

  const open = new Map<Task, Completions<Task>>();
  for (const task of tasks) {
    const completions = open.get(task) ?? new Completions(task, pool);
    completions.copies++;
    open.set(task, completions);
  }
  const priorityOf = ({ best, second }: Completions<Task>) => PRIORITY[rule](best, second);
  for (;;) {
    let next: Completions<Task> | undefined;
    for (const completions of open.values())
      if (completions.best < Infinity && (!next || priorityOf(completions) > priorityOf(next)))
        next = completions;
    if (!next) return tasks.filter((task) => open.has(task));
    const { host } = next;
    pool.assign(next.task, host);
    if (--next.copies === 0) open.delete(next.task);
    for (const completions of open.values()) {
      const mattered = completions.times[host] <= completions.second;
      completions.times[host] = pool.completion(completions.task, host);
      if (mattered) completions.rank();
    }
  }
}
