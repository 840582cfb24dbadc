import { gather } from "../../math/order";
import { totals } from "../../math/statistics";
import { counted, formatValue, listed } from "../../trace/format";
import { coreHoursOf, coveredTime, type Jobs } from "../../trace/jobs";
import { coreHours } from "../../trace/metrics";
import { type LogUse, missingCount, screenJobs } from "../../trace/screening";
import { type MachineOptions, type Pools, poolsOf, processorsIn, widthsOf } from "./pools";
import type { Replay } from "./simulator";

export const TRIMMED =
  "The first 1% of jobs to finish, and those that finish after the last submission, are not scored.";

export interface ReplayOptions extends MachineOptions {
  /** Jobs arrive this many times as fast. */
  load: number;
  overrun: "cut" | "run-on";
  missingRequest: "auto" | "leave-out" | "runtime";
  trim: "none" | "ends";
}

/** Applies the replay conventions: which jobs are replayed, how wide and long, and on what machine. */
export function prepareReplay(jobs: Jobs, parameters: ReplayOptions, machine?: Pools) {
  for (const field of ["runtime", "processors"]) jobs.require(field, "a replay");
  const [runtime, request, allocated] = jobs.numbersOf("runtime", "requestedTime", "processors");
  const width = widthsOf(jobs);
  const { pools, assign, description } = machine ?? poolsOf(jobs, parameters);
  const processors = processorsIn(pools);
  const { missingRequest, load, widest = Infinity } = parameters;
  const needsRequest =
    missingRequest === "auto"
      ? missingCount(jobs, "requestedTime").few
      : missingRequest === "leave-out";
  const { rows, notes, excluded } = screenJobs(
    jobs.count,
    {
      "with no positive run time": (job) => !(runtime[job] > 0),
      "with no size": (job) => !(width[job] > 0),
      "wider than the machine": (job) =>
        pools.length === 1 && (width[job] > processors || allocated[job] > processors),
      [`wider than ${counted(widest, "processor")}`]: (job) =>
        Math.max(width[job], allocated[job] || 0) > widest,
      "with no requested time": (job) => needsRequest && Number.isNaN(request[job]),
    },
    "replay",
  );

  const cuts = parameters.overrun === "cut";
  const replayed = gather(runtime, rows);
  const limit = gather(request, rows);
  const standIns = rows.length - totals(limit).count;
  const overruns = holdToLimits(replayed, limit, cuts);
  if (standIns > 0)
    notes.push(`The run time stands in as the request of ${counted(standIns, "job")} with none.`);
  if (overruns > 0) {
    notes.push(
      `${cuts ? "Cut to the request" : "Allowed to run past the request"}: ${counted(overruns, "job")}.`,
    );
  }
  if (load !== 1) notes.push(`Jobs arrive ${load} times as fast as recorded.`);

  const submit = gather(jobs.numbers("submit"), rows);
  const scaleTime = (time: number) => (load === 1 ? time : submit[0] + (time - submit[0]) / load);
  const covered = coveredTime(jobs).map(({ from, to }) => ({
    from: scaleTime(from),
    to: scaleTime(to),
  }));
  const input = {
    pools,
    poolOf: gather(assign(jobs), rows),
    submit: load === 1 ? submit : submit.map(scaleTime),
    runtime: replayed,
    width: gather(width, rows),
    limit,
  } satisfies Omit<Replay, "correction">;
  const whole = coreHoursOf(jobs);
  const kept = totals(gather(jobs.numbers("coreHours"), rows)).sum;
  const cut = totals(coreHoursCut(jobs, rows, input)).sum;
  const [ofJobs, ofCuts] = [whole - kept, cut].map((lost) => Math.max(0, lost / whole) || 0);
  const share = (value: number) => formatValue(value, "share", jobs.clock);
  const narrowed = countBelow(width, allocated, rows);
  if (narrowed > 0)
    notes.push(
      `Given the processors requested, though the log records more: ${counted(narrowed, "job")}.`,
    );
  if (ofJobs > 0)
    notes.push(`The jobs left out hold ${share(ofJobs)} of the workload's core-hours.`);
  if (ofCuts > 0)
    notes.push(
      `Holding jobs to their requests cuts ${share(ofCuts)} of the workload's core-hours.`,
    );
  if (parameters.trim === "ends") notes.push(TRIMMED);
  const size = counted(processors, "processor");
  const use: LogUse = {
    jobs: rows.length,
    machine: pools.length > 1 ? `${size} in ${pools.length} pools by partition` : size,
    excluded,
    cut: cuts ? overruns : 0,
    standIns,
  };
  return { input, rows, covered, description, notes, use, coreHoursLeftOut: ofJobs + ofCuts };
}

/** Gives jobs with no limit their run time as one. Counts those that outrun theirs, and may cut them. */
function holdToLimits(runtime: Float64Array, limit: Float64Array, cuts: boolean): number {
  let overruns = 0;
  for (let job = 0; job < runtime.length; job++) {
    limit[job] ||= runtime[job];
    if (runtime[job] <= limit[job]) continue;
    overruns++;
    if (cuts) runtime[job] = limit[job];
  }
  return overruns;
}

function countBelow(values: Float64Array, bounds: Float64Array, rows: Uint32Array): number {
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (values[rows[i]] < bounds[rows[i]]) count++;
  return count;
}

/** What each replayed job loses by running shorter, or on fewer processors, than it did. */
export function coreHoursCut(
  jobs: Jobs,
  rows: Uint32Array,
  { runtime, width }: Pick<Replay, "runtime" | "width">,
): Float64Array {
  const [recorded, allocated] = [jobs.numbers("coreHours"), jobs.numbers("processors")];
  const cut = new Float64Array(rows.length);
  for (let job = 0; job < rows.length; job++) {
    const row = rows[job];
    cut[job] = recorded[row] - coreHours(runtime[job], Math.min(width[job], allocated[row])) || 0;
  }
  return cut;
}

export function countPositive(values: Float64Array, rows: Uint32Array): number {
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (values[rows[i]] > 0) count++;
  return count;
}

/** A sentence, if these jobs ask for more than the processors that a replay hands out. */
export function ignoredResources(jobs: Jobs, rows: Uint32Array): string[] {
  const ignored = Object.entries({ gpus: "GPUs", requestedMemory: "memory" }).flatMap(
    ([field, name]) => {
      const count = jobs.has(field) ? countPositive(jobs.numbers(field), rows) : 0;
      return count > 0 ? `${name} (requested by ${counted(count, "job")})` : [];
    },
  );
  return ignored.length > 0
    ? [`The replay ignores ${listed.format(ignored)}, so jobs wait only for processors.`]
    : [];
}
