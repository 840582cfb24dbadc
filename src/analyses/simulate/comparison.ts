import { greatest, group, mean, range, sort } from "d3-array";
import type { Input } from "../../contracts/analysis";
import type { OnProgress } from "../../contracts/experiment";
import { type LaidOutSchedule, withLayout } from "../../engines/scheduling/occupancy";
import { peakUse, startsAndEnds } from "../../engines/scheduling/peak-use";
import { type Pool, poolsOf } from "../../engines/scheduling/pools";
import { type Schedule, scheduleOf } from "../../engines/scheduling/schedule";
import { columnsOf, type Row, type Table } from "../../figures/table";
import type { Clock } from "../../math/calendar";
import type { Mask } from "../../math/mask";
import { mapped } from "../../math/numbers";
import { gather } from "../../math/order";
import { totals } from "../../math/statistics";
import { tallyOf } from "../../query/aggregates";
import type { RowSet } from "../../query/row-set";
import { cellAt } from "../../trace/columns";
import { InputError } from "../../trace/errors";
import { counted, formatNumber, formatTime, formatValue } from "../../trace/format";
import { coveredTime, type Jobs } from "../../trace/jobs";
import type { Seconds } from "../../trace/metrics";
import { METRIC_COLUMNS, shownColumns } from "./values";

const isMostlyKnown = (values: Float64Array) => totals(values).count > values.length / 2;

/**
 * Describes a schedule's worst excess over the pools' sizes, if it has one. The text follows "at".
 */
function excessOf(
  schedule: Schedule,
  pools: Pool[],
  clock: Clock,
  events?: Int32Array,
): string | undefined {
  const excesses = peakUse(schedule, pools.length, events).map((peak, i) => ({
    ...peak,
    ...pools[i],
    over: peak.used - pools[i].processors,
  }));
  const { at, used, over, name, processors } =
    greatest(excesses, (each) => each.over) ?? excesses[0];
  if (!(over > 0)) return undefined;
  const holder = pools.length > 1 ? `the pool ${name}` : "the machine";
  return `${formatTime(at, clock, true)} it uses ${formatNumber(used)} processors where ${holder} has ${formatNumber(processors)}, which is ${formatNumber(over)} too many`;
}

/**
 * The recorded schedule of the replayed jobs, if the log has most of their waits. It is scored on
 * the log's own machine if the log states its size, or if the schedule does not fit the replay's.
 */
export function recordedOf(
  jobs: Jobs,
  rows: Uint32Array,
  simulated: Schedule,
  tau: Seconds,
  onProgress?: OnProgress,
): { recorded?: LaidOutSchedule; cautions: string[] } {
  const [submit, wait, runtime, width] = jobs
    .numbersOf("submit", "wait", "runtime", "processors")
    .map((values) => gather(values, rows));
  if (!isMostlyKnown(wait)) return { cautions: [] };
  const timing = {
    ...simulated,
    submit,
    wait,
    runtime,
    width: mapped(width, Math.ceil),
    covered: coveredTime(jobs),
  };
  function on(pools: Pool[]) {
    const schedule = scheduleOf(timing, pools, tau);
    const events = startsAndEnds(schedule.start, schedule.end);
    const recorded = withLayout(schedule, onProgress, events);
    const overflows = recorded.blocks.edges[pools.length] > recorded.processors;
    return {
      recorded,
      excess: overflows && excessOf({ ...recorded, width }, pools, jobs.clock, events),
    };
  }
  const machine = simulated.pools.length > 1 ? "partitions" : "pool";
  const alike = machine === "pool" && jobs.machineSize ? undefined : on(simulated.pools);
  const { recorded, excess } =
    alike && !alike.excess ? alike : on(poolsOf(jobs, { machine }).pools);
  const cautions = [
    recorded.processors !== simulated.processors &&
      `The recorded schedule is scored on the log's own ${counted(recorded.processors, "processor")}.`,
    excess && `The recorded schedule does not always fit: at ${excess}.`,
  ];
  return { recorded, cautions: cautions.filter((each) => typeof each === "string") };
}

/**
 * Another simulator's schedule of the replayed jobs. It is refused unless it fits the replay's
 * machine.
 */
export function importedSchedule(
  { title, jobs: other }: Input,
  jobs: Jobs,
  rows: Uint32Array,
  simulated: Schedule,
  tau: Seconds,
): LaidOutSchedule {
  const matches = matchingRows(other, jobs);
  const [wait, runtime, width] = ["wait", "runtime", "processors"].map((field) => {
    const values = other.numbers(field);
    return Float64Array.from(rows, (row) => values[matches[row]] ?? NaN);
  });
  if (!isMostlyKnown(wait)) {
    throw new InputError(
      `${title} is not a result for these jobs: it has a wait for ${counted(totals(wait).count, "job")} of ${rows.length}. Jobs are matched by size and by time since the first submission, so save the Batsim workload under the same rules.`,
    );
  }
  const timing = {
    ...simulated,
    submit: gather(jobs.numbers("submit"), rows),
    wait,
    runtime,
    width: width.map((size, job) => size || simulated.width[job]),
    covered: coveredTime(jobs),
  };
  const { pools } = simulated;
  const schedule = scheduleOf(timing, pools, tau);
  const excess = excessOf(schedule, pools, jobs.clock);
  if (excess)
    throw new InputError(
      `${title} cannot have run on this machine, so it is not scored: at ${excess}. Set processors to the size of the machine that it ran on.`,
    );
  // The replay's machine may be larger than the one that this schedule ran on, so prefer a stated
  // size that fits.
  const statedSize = other.machineSize ?? jobs.machineSize;
  const stated =
    statedSize && pools.length === 1 ? [{ ...pools[0], processors: statedSize }] : undefined;
  const fitsStated = stated && !excessOf(schedule, stated, jobs.clock);
  return withLayout(fitsStated ? scheduleOf(timing, stated, tau) : schedule);
}

/** Each job's row in a result, or −1. Ids are no guide, since a saved workload numbers its jobs anew. */
function matchingRows(result: Jobs, jobs: Jobs): Int32Array {
  const keysOf = (each: Jobs, rows: number[], size: Float64Array) => {
    const submit = each.numbers("submit");
    return (row: number) =>
      `${Math.round(1000 * (submit[row] - submit[rows[0]]))} ${Math.ceil(size[row])}`;
  };
  const [runtime, size] = [jobs.numbers("runtime"), jobs.numbers("processors")];
  const saved = range(jobs.count).filter((row) => runtime[row] > 0 && size[row] > 0);
  const all = range(result.count);
  const asked = result.numbers(
    result.has("requestedProcessors") ? "requestedProcessors" : "processors",
  );
  // A result lists jobs in completion order. Sort by descending id, so that `pop` yields
  // simultaneous submissions in their original order.
  const lastFirst = sort(
    all,
    (row) => -Number(/\d+$/.exec(`${cellAt(result.find("id"), row)}`)?.[0] ?? row),
  );
  const alike = group(lastFirst, keysOf(result, all, asked));
  const keyOf = keysOf(jobs, saved, size);
  const matches = new Int32Array(jobs.count).fill(-1);
  for (const row of saved) matches[row] = alike.get(keyOf(row))?.pop() ?? -1;
  return matches;
}

/** The scored jobs that have a value in every column. */
export function comparable(columns: Float64Array[], scored?: Mask): Mask {
  const mask = scored?.slice() ?? new Uint8Array(columns[0].length).fill(1);
  for (const values of columns)
    for (let job = 0; job < mask.length; job++) if (Number.isNaN(values[job])) mask[job] = 0;
  return mask;
}

export function describeRemoval(share: number, clock: Clock): string {
  return `Rules removed ${formatValue(share, "share", clock)} of the log's core-hours.`;
}

export function metricsTable(clock: Clock, rows: Row[], withDeadlines: boolean): Table {
  const columns = [...columnsOf({ schedule: ["Schedule", "text"] }), ...METRIC_COLUMNS];
  return { id: "metrics", title: "Metrics", clock, rows, ...shownColumns(columns, withDeadlines) };
}

/** Each schedule's mean wait in each pool, over the `scored` jobs. */
export function poolsTable(
  clock: Clock,
  { pools, poolOf, capacity }: Schedule,
  all: { name: string; replays: Schedule[] }[],
  scored: RowSet,
): Table {
  const counts = tallyOf(scored, poolOf, pools.length);
  const waits = all.map(({ name, replays }) => ({
    column: { key: `${name} wait`, label: `Mean wait (${name})`, unit: "duration" as const },
    sums: replays.map(({ wait }) => tallyOf(scored, poolOf, pools.length, wait)),
  }));
  return {
    id: "pools",
    title: capacity ? "Partitions" : "Pools",
    hint: capacity
      ? "Partitions may share nodes"
      : "A job waits only for the processors of its own pool",
    clock,
    sortable: true,
    columns: [
      ...columnsOf({
        pool: [capacity ? "Partition" : "Pool", "text"],
        processors: ["Processors", "count"],
        jobs: ["Jobs", "count"],
      }),
      ...waits.map(({ column }) => column),
    ],
    rows: pools.map(({ name, processors }, i) => ({
      pool: name,
      processors,
      jobs: counts[i],
      ...Object.fromEntries(
        waits.map(({ column, sums }) => [
          column.key,
          (mean(sums, (each) => each[i]) ?? NaN) / counts[i],
        ]),
      ),
    })),
  };
}
