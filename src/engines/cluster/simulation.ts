import { range, sum } from "d3-array";
import { gather, indicesWhere } from "../../math/order";
import { seededRandom } from "../../math/random";
import { hullOf } from "../../math/stretches";
import { withChanges } from "../../trace/cluster/changes";
import type { Cluster } from "../../trace/cluster/tables";
import { InputError } from "../../trace/errors";
import { coveredTime, type Jobs } from "../../trace/jobs";
import type { Seconds } from "../../trace/metrics";
import type { SimulationOptions } from "../scheduling/policies/policy";
import { policyContexts } from "../scheduling/policy-context";
import { type Schedule, scheduleOf, steadyState, sumsOf } from "../scheduling/schedule";
import { checkClasses, knownOf, timesAllowed } from "../scheduling/simulation";
import { describeMisfits } from "./describe";
import { completed } from "./infer/complete";
import { MILLI } from "./nodes";
import type { ClusterPolicy } from "./policies/policy";
import { type ClusterOutcome, replayOnNodes } from "./replay";
import { type Site, siteOf } from "./site";
import { preempts, type Workload, workloadOf } from "./workload";

/** Each replay but the first makes jobs eligible up to this much later. */
const SHAKE: Seconds = 3;
/** By default, there are as many replays as add up to about this many jobs, within these bounds. */
const [REPLAYED_JOBS, MOST_REPLAYS] = [100_000, 10];
/** A log of fewer half-lives than this has no time to spare for warming up. */
const HALF_LIVES_NEEDED = 4;

export interface ClusterOptions extends SimulationOptions {
  cluster?: Cluster;
  changes?: string;
  amount?: number;
  replays?: number;
  warmUp?: Seconds;
}

export const replaysFor = (jobs: Jobs, { replays }: Pick<ClusterOptions, "replays">) =>
  replays ?? Math.max(1, Math.min(MOST_REPLAYS, Math.floor(REPLAYED_JOBS / jobs.count)));

/** Fair share needs past usage. Where none is given, the log's first half-life supplies it. */
function warmUpOf(log: Jobs, site: Site): Seconds {
  const { from, to } = hullOf(coveredTime(log));
  const halfLife = site.number("PriorityDecayHalfLife");
  const isNeeded =
    site.number("PriorityWeightFairshare") > 0 && !site.tables.accounts.some((row) => row.RawUsage);
  return isNeeded && to - from >= HALF_LIVES_NEEDED * halfLife ? halfLife : 0;
}

/** One replay, with the same chances whatever the cluster, so that two clusters' replays pair up. */
function replayOnce(
  log: Jobs,
  site: Site,
  workload: Workload,
  options: ClusterOptions,
  policy: ClusterPolicy<void>,
  number: number,
  onProgress?: (share: number) => void,
): ClusterOutcome {
  const { jobs, rows, associations } = workload;
  const column = (of: (job: Workload["jobs"][number]) => number) => Float64Array.from(jobs, of);
  const limit = column(({ options }) => options[0]?.limit ?? 1);
  const input = {
    pools: [],
    poolOf: new Int32Array(),
    submit: column(({ submit }) => submit),
    width: column(({ options }) => options[0]?.demand.tres.get("cpu") || 1),
    limit,
    runtime: limit.map((time, job) => Math.max(1, Math.min(time, jobs[job].runtime))),
    correction: options.correction,
  };
  const deadline = sumsOf(input.submit, timesAllowed(limit, rows, options));
  const request = log.values("requestedTime");
  const known = knownOf(log.subset(rows), input, ["requestedNodes", ...(options.ownColumns ?? [])]);
  const given = { known, deadline, hasRequest: (job: number) => request[rows[job]] > 0 };
  const context = policyContexts(input, given, options)(rows.map((_, job) => job));
  const random = seededRandom(options.seed + 1000 * number);
  const shifts = range(997).map(() => (number === 0 ? 0 : Math.floor(SHAKE * random())));
  return replayOnNodes(site, workload, {
    correction: options.correction,
    onProgress,
    shake: (submit) => shifts[Math.floor(Math.abs(submit)) % shifts.length],
    schedulerOf(machine) {
      const arrived = {
        ...input,
        processors: sum(site.nodes.cpus) / MILLI,
        length: machine.length,
        get now() {
          return machine.now;
        },
      };
      return policy(machine, {
        ...context,
        arrived,
        associations,
        random,
        begins: workload.begins,
      });
    },
  });
}

/** Several replays of a log on a cluster's nodes, since the outcome of any one is partly chance. */
export function clusterSimulation(
  log: Jobs,
  options: ClusterOptions,
  policy: ClusterPolicy<void>,
  onProgress?: (share: number) => void,
  /** The log that the cluster is inferred from, where `log` is a variant of it. */
  original = log,
) {
  checkClasses(options.classes);
  log.requireAny();
  const description = completed(original, options.cluster);
  const unchanged = siteOf(description.tables, log.clock);
  const site = options.changes
    ? siteOf(withChanges(description.tables, options.changes, options.amount), log.clock)
    : unchanged;
  const workload = workloadOf(log, site, options.load, preempts(unchanged));
  const { jobs } = workload;
  /** The jobs that ran in the log, and can here. */
  const kept = indicesWhere(
    jobs.length,
    (job) => jobs[job].runtime < Infinity && jobs[job].options.length > 0,
  );
  if (kept.length === 0)
    throw new InputError(
      ["No job can run on this cluster.", ...describeMisfits(log, workload)].join(" "),
    );
  const rows = gather(workload.rows, kept);
  const warmUp = options.warmUp ?? (options.cluster?.settings ? warmUpOf(original, unchanged) : 0);
  const scoredFrom = warmUp > 0 ? workload.scaled(workload.begins + warmUp) : -Infinity;
  const scored = Uint8Array.from(
    kept,
    (job) => +(!jobs[job].isUnderWay && jobs[job].submit >= scoredFrom),
  );

  const column = (of: (job: number) => number) => Float64Array.from(kept, of);
  const users = log.texts("user");
  const common = {
    submit: column((job) => jobs[job].submit),
    width: column((job) => jobs[job].options[0].demand.tres.get("cpu") ?? 0),
    allowed: timesAllowed(
      column((job) => jobs[job].options[0].limit),
      rows,
      options,
    ),
    user: gather(users.codes, rows),
    users: users.texts.length,
    covered: coveredTime(log).map(({ from, to }) => ({
      from: workload.scaled(from),
      to: workload.scaled(to),
    })),
    capacity: sum(site.nodes.cpus) / MILLI,
  };
  const pools = site.partitions.map(({ name, totals }) => ({
    name,
    processors: totals.get("cpu") ?? 0,
  }));
  const count = replaysFor(log, options);
  const replays = range(count).map((number) => {
    const report = (share: number) => onProgress?.((number + share) / count);
    const outcome = replayOnce(log, site, workload, options, policy, number, report);
    const [wait, runtime, start] = [outcome.wait, outcome.runtime, outcome.start].map((each) =>
      gather(each, kept),
    );
    const timing = { ...common, wait, runtime, poolOf: gather(outcome.partition, kept) };
    const schedule: Schedule = scheduleOf(timing, pools, options.tau, start);
    return { outcome, schedule };
  });
  if (options.trim === "ends")
    for (const [job, isSteady] of steadyState(replays[0].schedule).entries())
      scored[job] &= isSteady;
  return { description, unchanged, site, workload, kept, rows, scored, warmUp, replays };
}

export type ClusterSimulation = ReturnType<typeof clusterSimulation>;
