import { leastIndex, mean, sum } from "d3-array";
import type { OnProgress } from "../../../contracts/experiment";
import { layOutOnNodes, recordedShares } from "../../../engines/cluster/layout";
import { MILLI } from "../../../engines/cluster/nodes";
import type { ClusterSimulation } from "../../../engines/cluster/simulation";
import { type LaidOutSchedule, withLayout } from "../../../engines/scheduling/occupancy";
import { TRIMMED } from "../../../engines/scheduling/prepare";
import { scheduleOf } from "../../../engines/scheduling/schedule";
import { gather } from "../../../math/order";
import { totals } from "../../../math/statistics";
import { coreHoursOf, elapsedTimes, type Jobs } from "../../../trace/jobs";
import type { Replayed } from "../model";
import type { SimulateParameters } from "../parameters";
import { fidelityOf, recordedWaitsIn } from "./fidelity";
import {
  conventionsOf,
  describeCluster,
  logUseOf,
  mediansOf,
  replaysOnNodes,
  waitsIn,
} from "./replays";

/** What the log itself shows of the replayed jobs, on their own hosts if it names them. */
function recordedOnNodes(
  jobs: Jobs,
  simulation: ClusterSimulation,
  tau: number,
): LaidOutSchedule | undefined {
  const { rows, site, replays } = simulation;
  const [{ schedule: simulated }] = replays;
  const wait = recordedWaitsIn(simulation);
  if (totals(wait).count <= wait.length / 2) return undefined;
  const { codes, texts } = jobs.texts("partition");
  const indices = texts.map((text) => site.partitions.findIndex(({ name }) => name === text));
  const poolOf = simulated.poolOf.map((own, job) =>
    indices[codes[rows[job]]] >= 0 ? indices[codes[rows[job]]] : own,
  );
  const runtime = Float64Array.from(rows, (row) => elapsedTimes(jobs)[row]);
  const schedule = scheduleOf({ ...simulated, wait, runtime, poolOf }, simulated.pools, tau);
  const sharesOf = recordedShares(jobs, site);
  if (rows.some((row) => sharesOf(row).length > 0))
    return { ...schedule, blocks: layOutOnNodes(schedule, site, (job) => sharesOf(rows[job])) };
  const asOnePool = {
    pools: [{ name: "all", processors: schedule.processors }],
    poolOf: new Int32Array(rows.length),
  };
  return withLayout({ ...schedule, ...asOnePool });
}

/** The replay whose mean wait is nearest to that of all. It is the one that charts show. */
export function typicalOf({ replays, scored }: ClusterSimulation) {
  const means = replays.map(({ schedule }) => totals(schedule.wait, scored).mean);
  const centre = mean(means) ?? 0;
  return replays[leastIndex(means, (each) => Math.abs(each - centre)) ?? 0] ?? replays[0];
}

export function simulateOnNodes(
  jobs: Jobs,
  parameters: SimulateParameters,
  onProgress?: OnProgress,
): Replayed {
  const { policy, estimate, error, changes, load, tau } = parameters;
  const simulation = replaysOnNodes(jobs, parameters, onProgress);
  const { rows, kept, scored, site, replays } = simulation;
  const { schedule, outcome } = typicalOf(simulation);
  const isWhatIf = Boolean(changes) || load !== 1;
  const isAsItWas =
    policy === "slurm" && estimate === "requested" && error === undefined && !isWhatIf;
  const [start, reservation, reservedAt] = [
    outcome.start,
    outcome.reservation,
    outcome.reservedAt,
  ].map((each) => gather(each, kept));
  const replayedHours = totals(gather(jobs.values("coreHours"), rows)).sum || 0;
  return {
    model: {
      rows,
      scored: scored.includes(0) ? scored : undefined,
      simulated: {
        ...schedule,
        blocks: layOutOnNodes(schedule, site, (job) => outcome.shares[kept[job]] ?? []),
      },
      recorded: isWhatIf ? undefined : recordedOnNodes(jobs, simulation, tau),
      records: { start, reservation, reservedAt },
      machine: describeCluster(jobs, simulation, parameters),
      onNodes: {
        replays: replays.map((each) => each.schedule),
        medianWait: mediansOf(waitsIn(simulation)),
        reasons: outcome.reasons,
        numbers: kept,
        gpus: sum(site.nodes.gpus) / MILLI,
        fidelity: isAsItWas ? fidelityOf(jobs, simulation) : undefined,
      },
    },
    notes: [
      ...conventionsOf(simulation, load),
      ...(parameters.trim === "ends" ? [TRIMMED] : []),
      ...(isWhatIf
        ? [
            "This is a what-if, so it is not set beside the record. The analysis change compares it with the replay of the unchanged cluster.",
          ]
        : []),
    ],
    use: logUseOf(simulation),
    coreHoursLeftOut: Math.max(0, 1 - replayedHours / coreHoursOf(jobs)) || 0,
  };
}
