import type { Steps, Task } from "./model";

/** Waiting tasks that no policy can tell apart, oldest first. Only the first need be tried. */
export interface Line {
  tasks: Task[];
  /** Of a task that was killed: what is reserved for it instead. */
  peak?: Steps;
  /** The plan that no server took, and how many releases there had been by then. */
  refused?: { plan: Steps; releases: number };
}

export class Waiting {
  lines: Line[] = [];
  readonly #byKey = new Map<string, Line>();

  add(task: Task): void {
    const key = [task.kind, task.user, task.queue, task.parent].join();
    const line = this.#byKey.get(key) ?? { tasks: [] };
    this.#byKey.set(key, line);
    if (line.tasks.push(task) === 1) this.lines.push(line);
  }

  addKilled(task: Task, peak: Steps): void {
    this.lines.push({ tasks: [task], peak });
  }

  takeFrom(line: Line): Task {
    const [task] = line.tasks.splice(0, 1);
    if (line.tasks.length === 0) this.lines = this.lines.filter((each) => each !== line);
    return task;
  }
}
