import { greatest, least, minIndex, range } from "d3-array";
import type { RULES } from "./names";

/** Where tasks can go. */
export interface Market<Task> {
  hosts: number;
  /** When the task would end there, or Infinity if it may not go there. */
  completion(task: Task, host: number): number;
  assign(task: Task, host: number): void;
}

export type Rule = keyof typeof RULES;

/** The task with the greatest goes first. Each takes its best and second-best completion. */
const URGENCY: Record<Exclude<Rule, "mct">, (best: number, second: number) => number> = {
  "min-min": (best) => -best,
  "max-min": (best) => best,
  sufferage: (best, second) => second - best,
};

/** Gives each task to the host where it would end soonest, in the rule's order. Returns those that none can take. */
export function mapTasks<Task>(rule: Rule, tasks: Task[], market: Market<Task>): Task[] {
  const completions = (task: Task) =>
    range(market.hosts).map((host) => market.completion(task, host));
  if (rule === "mct")
    return tasks.filter((task) => {
      const times = completions(task);
      const host = minIndex(times);
      if (times[host] < Infinity) market.assign(task, host);
      return times[host] === Infinity;
    });

  const open = new Map(tasks.map((task) => [task, completions(task)]));
  for (;;) {
    const offers = Array.from(open, ([task, times]) => {
      const host = minIndex(times);
      const second = least(times.toSpliced(host, 1)) ?? Infinity;
      return { task, host, best: times[host], second };
    }).filter(({ best }) => best < Infinity);
    const next = greatest(offers, ({ best, second }) => URGENCY[rule](best, second));
    if (!next) return [...open.keys()];
    market.assign(next.task, next.host);
    open.delete(next.task);
    for (const [task, times] of open) times[next.host] = market.completion(task, next.host);
  }
}
