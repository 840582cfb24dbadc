import { max, mean, minIndex, quantile } from "d3-array";
import { EventQueue } from "../../math/events";
import type { Random } from "../../math/random";
import { mapTasks, type Rule } from "../allocation/heuristics";
import type { Assumptions, MetricId } from "./declaration";
import type { Host, HostForecast } from "./host";

const [ARRIVAL, BATCH] = [0, 1];

export interface Task {
  submit: number;
  /** Seconds on an idle host of speed 1. */
  work: number;
  /** As a share of a host's memory. */
  memory: number;
}

export interface Placement {
  task: Task;
  host: number;
  start: number;
  end: number;
  isViolation: boolean;
}

/** One host as a scheduler sees it when a task comes. */
interface HostView {
  forecast: HostForecast;
  /** The work that it has been given and has not done. */
  backlog: number;
}

export type Dispatcher = { forecastFor(host: Host, now: number): HostForecast } & (
  | { rule: Rule }
  /** These dispatchers ignore memory. */
  | { pick(task: Task, views: HostView[]): number }
);

export function simplePicks(random: Random) {
  let turn = 0;
  return {
    random: (_: Task, views: HostView[]) => Math.floor(random() * views.length),
    roundRobin: (_: Task, views: HostView[]) => turn++ % views.length,
    soonestFree: (_: Task, views: HostView[]) =>
      minIndex(views, ({ forecast, backlog }) => forecast.secondsFor(backlog)),
    quickest: ({ work }: Task, views: HostView[]) =>
      minIndex(views, ({ forecast }) => forecast.secondsFor(work)),
  };
}

export function dispatch(
  tasks: Task[],
  hosts: Host[],
  dispatcher: Dispatcher,
  { batch, patience }: Pick<Assumptions, "batch" | "patience">,
): Placement[] {
  const events = new EventQueue();
  const placements: Placement[] = [];
  const freeAt = hosts.map(() => 0);
  let waiting: Task[] = [];

  function map(some: Task[], now: number): Task[] {
    const backlogOf = (i: number) =>
      freeAt[i] > now ? hosts[i].suppliedBy(freeAt[i]) - hosts[i].suppliedBy(now) : 0;
    const views = hosts.map((host, i) => ({
      forecast: dispatcher.forecastFor(host, now),
      backlog: backlogOf(i),
    }));
    function assign(task: Task, host: number): void {
      const start = Math.max(now, freeAt[host]);
      const end = hosts[host].endOf(task.work, start);
      const isViolation = hosts[host].peakBetween(start, end) + task.memory > 1;
      placements.push({ task, host, start, end, isViolation });
      freeAt[host] = end;
      views[host].backlog += task.work;
    }
    function completion({ work, memory, submit }: Task, host: number): number {
      const { forecast, backlog } = views[host];
      const seconds = forecast.secondsFor(backlog + work);
      const fits = now - submit >= patience || forecast.peakWithin(seconds) + memory <= 1;
      return fits ? seconds : Infinity;
    }
    if ("rule" in dispatcher)
      return mapTasks(dispatcher.rule, some, { hosts: hosts.length, completion, assign });
    for (const task of some) assign(task, dispatcher.pick(task, views));
    return [];
  }

  const isImmediate = "pick" in dispatcher || dispatcher.rule === "mct";
  for (const [i, { submit }] of tasks.entries()) events.schedule(ARRIVAL, i, submit);
  events.run(({ kind, subject, time }) => {
    if (kind === BATCH) {
      waiting = map(waiting, time);
      if (waiting.length > 0) events.schedule(BATCH, subject + 1, (subject + 1) * batch);
      return;
    }
    const left = isImmediate ? map([tasks[subject]], time) : [tasks[subject]];
    const round = Math.ceil(time / batch);
    if (left.length > 0 && waiting.length === 0)
      events.schedule(BATCH, round, Math.max(time, round * batch));
    waiting.push(...left);
  });
  return placements;
}

export function metricsOf(placements: Placement[]): Record<MetricId, number> {
  const responses = placements.map(({ task, end }) => end - task.submit);
  return {
    meanResponse: mean(responses) ?? NaN,
    p95Response: quantile(responses, 0.95) ?? NaN,
    makespan: max(placements, ({ end }) => end) ?? NaN,
    violations: placements.filter(({ isViolation }) => isViolation).length,
  };
}
