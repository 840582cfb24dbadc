import { greatest, least, mean, rollup, sum } from "d3-array";
import type { Policy } from "../frame/scores";
import { type Amounts, MEMORY, SLACK, type Steps, type Task, type TaskGroup } from "./model";
import { alignment, type Server } from "./server";
import type { ClassHistory } from "./stages";

/** What a scheduler sees. */
export interface Cluster {
  groups: TaskGroup[];
  /** What is reserved for each user and each queue. */
  users: Amounts[];
  queues: Amounts[];
  /** The servers that could take a group's first task now, with how well it suits each. */
  offersFor(group: TaskGroup): Offer[];
  durationOf(task: Task): number;
}

export interface Offer {
  group: TaskGroup;
  server: Server;
  suitability: number;
}

export interface Scheduler extends Policy {
  /** If unset, the request is reserved throughout. */
  plan?(history: ClassHistory, task: Task): Steps;
  /** NaN where the plan does not fit. */
  suitability(server: Server, plan: Steps): number;
  next(cluster: Cluster): Offer | undefined;
}

const headOf = ({ tasks }: TaskGroup) => tasks[0];
const byAge = (a: TaskGroup, b: TaskGroup) => headOf(a).order - headOf(b).order;
export const dominant = (amounts: Amounts) =>
  Math.max(amounts[0], amounts[1], amounts[amounts.length - 1]);

/** Sums that differ only by rounding must tie. */
const compareHoldings = (a: number, b: number) => Math.round(a / SLACK) - Math.round(b / SLACK);

/** Picks the owner with the smallest holding who has a task that fits, and their oldest such task. */
function offerToLeastServed(
  cluster: Cluster,
  groups: TaskGroup[],
  holding: (task: Task) => number,
) {
  const fitting: Offer[][] = [];
  for (const group of groups) {
    const offers = cluster.offersFor(group);
    if (offers.length > 0) fitting.push(offers);
  }
  const offers = least(
    fitting,
    ([{ group: a }], [{ group: b }]) =>
      compareHoldings(holding(headOf(a)), holding(headOf(b))) || byAge(a, b),
  );
  return offers && greatest(offers, ({ suitability }) => suitability);
}

const byDominantShare = (cluster: Cluster) =>
  offerToLeastServed(cluster, cluster.groups, ({ user }) => dominant(cluster.users[user]));

const oldestOf = (groups: TaskGroup[]) => least(groups, byAge) as TaskGroup;

/** Tetris's score: alignment plus inverse work, weighted so that the two have the same mean. */
export function tetrisScores(candidates: { alignment: number; work: number }[]): number[] {
  const weight =
    (mean(candidates, (each) => each.alignment) ?? 0) /
    (mean(candidates, ({ work }) => 1 / work) ?? 1);
  return candidates.map((each) => each.alignment + weight / each.work);
}

function tetris(cluster: Cluster, knob: number): Offer | undefined {
  const { groups, users } = cluster;
  const waiting = [...new Set(groups.map((group) => headOf(group).user))];
  waiting.sort((a, b) => compareHoldings(dominant(users[a]), dominant(users[b])));
  const competing = new Set(waiting.slice(0, Math.max(1, Math.ceil((1 - knob) * waiting.length))));
  const offers = groups
    .filter((group) => competing.has(headOf(group).user))
    .flatMap(cluster.offersFor);
  const server = least(offers, (offer) => offer.server.index)?.server;
  if (!server) return undefined;
  const workOf = (task: Task) => cluster.durationOf(task) * sum(task.request);
  const workLeft: number[] = [];
  for (const { tasks } of groups) {
    const { parent } = tasks[0];
    if (parent >= 0) workLeft[parent] = (workLeft[parent] ?? 0) + tasks.length * workOf(tasks[0]);
  }
  const candidates = offers.filter((offer) => offer.server === server);
  const scores = tetrisScores(
    candidates.map(({ group: { tasks } }) => ({
      alignment: alignment(tasks[0].request, server.reserved),
      work: tasks[0].parent < 0 ? workOf(tasks[0]) : workLeft[tasks[0].parent],
    })),
  );
  return candidates[scores.indexOf(Math.max(...scores))];
}

/** A scheduler that reserves whole requests, on the first server with room. */
const fixed = (id: string, name: string, next: Scheduler["next"]): Scheduler => ({
  id,
  name,
  role: "baseline",
  suitability: (server, { levels }) => (server.hasRoom(levels[0], 1) ? 0 : NaN),
  next,
});

export const baselines = (knob: number) => [
  fixed("fifo", "FIFO", (cluster) => cluster.offersFor(oldestOf(cluster.groups))[0]),
  fixed("capacity", "Capacity", (cluster) => {
    const heads = rollup(cluster.groups, oldestOf, (group) => headOf(group).queue);
    return offerToLeastServed(
      cluster,
      [...heads.values()],
      ({ queue }) => cluster.queues[queue][MEMORY],
    );
  }),
  fixed("fair", "Fair", (cluster) =>
    offerToLeastServed(cluster, cluster.groups, ({ user }) => cluster.users[user][MEMORY]),
  ),
  fixed("drf", "DRF", byDominantShare),
  fixed("tetris", "Tetris", (cluster) => tetris(cluster, knob)),
];

export function stageWise(
  policy: Policy,
  { stages, margin, overAllocation }: Record<"stages" | "margin" | "overAllocation", number>,
): Scheduler {
  return {
    ...policy,
    plan: (history) => history.plan(stages, margin),
    suitability: (server, plan) => server.alignmentOf(plan, overAllocation),
    next: byDominantShare,
  };
}
