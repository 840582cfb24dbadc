import { DAY, MINUTE } from "../../math/calendar";
import { hullOf } from "../../math/stretches";
import { cellAt } from "../../trace/columns";
import { coveredTime, elapsedTimes, type Jobs } from "../../trace/jobs";
import type { Seconds } from "../../trace/metrics";
import { type LogUse, screenJobs } from "../../trace/screening";
import { type Association, Associations } from "./associations";
import { type Demand, demandReader, textReader, UNNAMED } from "./demands";
import { arrayOf, type Dependency, DependencyReader } from "./dependencies";
import { type Limit, LimitUse, limitReader } from "./limits";
import type { Outage, Site } from "./site";
import { type SubmitOptions, submitOptions } from "./submit-line";

/** What Slurm plans with for a job that has no limit. */
const NO_LIMIT = 365 * DAY;
/** A job is killed a little after its limit, and becomes eligible a little after its submission. */
const LAG = 2 * MINUTE;

/** One partition in which a job may run. */
export interface Option {
  job: number;
  demand: Demand;
  association: Association;
  limits: Limit[];
  /** The time that it asks for there. */
  limit: Seconds;
}

/** The fields before `runtime` are all that a scheduler may read. */
export interface Job {
  submit: Seconds;
  /** It is held until then, whatever else happens. */
  notBefore: Seconds;
  /** None if it fits nowhere. */
  options: Option[];
  dependency?: Dependency;
  array?: string;
  /** How many of its array's tasks may run at once. */
  throttle?: number;
  /** It was running when the log began, and so starts before any other. */
  isUnderWay: boolean;
  runtime: Seconds;
  /** For a job that never started: when it was cancelled, or when the log ended. */
  withdrawn: Seconds;
}

export interface Workload {
  jobs: Job[];
  /** Each job's row in the log. */
  rows: Uint32Array;
  /** NaN for a job that never started. A requeued job's is that of all its attempts. */
  recordedWait: Float64Array;
  /** The start of the time that the log covers. */
  begins: Seconds;
  associations: Association[];
  outages: Outage[];
  /** Puts a moment of the log on the replay's clock. */
  scaled(time: Seconds): Seconds;
  /** By cause, the rows of the jobs that can never start. */
  misfits: Map<string, number[]>;
  /** How many jobs were held until their recorded Eligible, and how many follow their SubmitLine. */
  heldAsRecorded: number;
  followed: number;
  notes: string[];
  excluded: LogUse["excluded"];
}

export const preempts = (site: Site) =>
  /partition_prio|qos/.test(site.word("PreemptType")) && site.word("PreemptMode") !== "off";

/** For each row, the row of its job's next attempt, where it was preempted and requeued. */
function laterAttempts(log: Jobs): Map<number, number> {
  const [ids, statusOf, runtime] = [log.find("id"), textReader(log, "status"), elapsedTimes(log)];
  const [open, next] = [new Map<unknown, number>(), new Map<number, number>()];
  for (let row = 0; ids && row < log.count; row++) {
    const earlier = open.size > 0 ? open.get(cellAt(ids, row)) : undefined;
    if (earlier !== undefined && runtime[row] >= 0) next.set(earlier, row);
    if (statusOf(row) === "preempted") open.set(cellAt(ids, row), row);
    else if (earlier !== undefined) open.delete(cellAt(ids, row));
  }
  return next;
}

/** The log's jobs as this cluster's scheduler gets them. Which they are does not depend on its nodes or limits. */
export function workloadOf(
  log: Jobs,
  site: Site,
  load = 1,
  mergesAttempts = preempts(site),
): Workload {
  log.require("runtime", "a replay");
  const [submit, wait, eligible, request, cancelledAfter, cpus, gpus] = log.valuesOf(
    "submit",
    "wait",
    "eligible",
    "requestedTime",
    "cancelledAfter",
    "processors",
    "gpus",
  );
  const [asked, runtime] = [log.values("requestedProcessors"), elapsedTimes(log)];
  const [statusOf, userOf, accountOf, nameOf, lineOf] = [
    "status",
    "user",
    "account",
    "name",
    "submitline",
  ].map((name) => textReader(log, name));
  const covered = hullOf(coveredTime(log));
  const scaled = (time: Seconds) =>
    load === 1 ? time : covered.from + (time - covered.from) / load;
  const next = mergesAttempts ? laterAttempts(log) : new Map<number, number>();
  const isRetry = new Set(next.values());
  const queuedFor = (row: number) =>
    log.has("eligible") && Number.isNaN(eligible[row])
      ? NaN
      : statusOf(row) === "pending"
        ? Math.max(0, covered.to - submit[row])
        : cancelledAfter[row];
  const { rows, notes, excluded } = screenJobs(
    log.count,
    {
      "with no size": (row) => !(cpus[row] > 0 || asked[row] > 0 || gpus[row] > 0),
      "that never ran, and never became eligible or left at an unknown time": (row) =>
        !(runtime[row] >= 0 || queuedFor(row) >= 0),
      "that ended before the time that the log covers": (row) =>
        submit[row] < covered.from && submit[row] + (wait[row] || 0) + runtime[row] <= covered.from,
      "that are further attempts of a preempted job, which is replayed as one": (row) =>
        isRetry.has(row),
    },
    "replay",
  );

  const [demandsOf, limitsOf] = [demandReader(log, site), limitReader(site)];
  const associations = new Associations(site.tables.accounts);
  const hasDependencies = log.texts("submitline").texts.some((line) => /\s(--dep|-d)/.test(line));
  const dependencies = hasDependencies ? new DependencyReader() : undefined;
  const [idle, misfits] = [new LimitUse(), new Map<string, number[]>()];
  const recordedWait = new Float64Array(rows.length);
  const ids = log.find("id");
  let [heldAsRecorded, followed] = [0, 0];
  let parsed: { line: string; options: SubmitOptions } = { line: "", options: {} };

  function optionsOf(job: number, row: number, ran: Seconds, given: SubmitOptions): Option[] {
    let cause = "no partition that it names has nodes that can hold it";
    const options = demandsOf(row, given).flatMap((demand) => {
      const [account, user] = [accountOf(row) || UNNAMED, userOf(row) || UNNAMED];
      const association = associations.of(account, user, demand.partition.name);
      const { limits, maxTime } = limitsOf(association, demand);
      const option = {
        job,
        demand,
        association,
        limits,
        limit: Math.min(request[row] || NO_LIMIT, maxTime),
      };
      const passed = idle.passedBy(option, 0)?.name;
      if (!passed && !(ran > maxTime + LAG)) return option;
      cause = passed
        ? `it needs more than ${passed}`
        : "it ran longer than its partition or QOS allows";
      return [];
    });
    if (options.length === 0 && ran >= 0) {
      if (!misfits.has(cause)) misfits.set(cause, []);
      misfits.get(cause)?.push(row);
    }
    return options;
  }

  const jobs = Array.from(rows, (row, job): Job => {
    let [last, waited] = [row, wait[row]];
    for (let later = next.get(row); later !== undefined; later = next.get(later))
      [last, waited] = [later, waited + wait[later]];
    recordedWait[job] = waited;
    if (lineOf(row) !== parsed.line)
      parsed = { line: lineOf(row), options: submitOptions(lineOf(row)) };
    const { options: given } = parsed;
    const id = String(cellAt(ids, row));
    const title = JSON.stringify([userOf(row), nameOf(row)]);
    const dependency = given.dependency
      ? dependencies?.read(given.dependency, id, title)
      : undefined;
    dependencies?.add(job, id, title);
    const throttle = Number(/%(\d+)/.exec(given.array ?? "")?.[1]) || undefined;
    const isFollowed = (given.dependency ? dependency : throttle) && !given.begin && !given.hold;
    const held = isFollowed ? 0 : Math.max(0, eligible[row] - submit[row]) || 0;
    followed += Number(Boolean(isFollowed));
    heldAsRecorded += Number(held > LAG);
    const ranBefore = Math.max(0, covered.from - submit[row] - (wait[row] || 0));
    const isUnderWay = ranBefore > 0 && runtime[row] >= 0;
    const at = scaled(submit[row]);
    const options = optionsOf(job, row, runtime[last], given);
    if (isUnderWay)
      for (const option of options) option.limit = Math.max(1, option.limit - ranBefore);
    return {
      submit: at,
      notBefore: isUnderWay ? covered.from : Math.max(at + held, covered.from),
      options,
      dependency: isUnderWay ? undefined : dependency,
      array: arrayOf(id),
      throttle,
      isUnderWay,
      runtime: runtime[last] >= 0 ? Math.max(0, runtime[last] - ranBefore) : Infinity,
      withdrawn: runtime[last] >= 0 ? Infinity : at + queuedFor(row),
    };
  });
  // One that has not ended lasts as long as the log.
  const outages = site.outages.map((each) => ({
    ...each,
    from: scaled(each.from),
    to: scaled(each.to < Infinity ? each.to : Math.max(each.from + 1, covered.to)),
  }));
  return {
    jobs,
    rows,
    recordedWait,
    begins: covered.from,
    associations: associations.all,
    outages,
    scaled,
    misfits,
    heldAsRecorded,
    followed,
    notes,
    excluded,
  };
}
