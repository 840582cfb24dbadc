import { OUT_OF_MEMORY } from "../../trace/efficiency";
import type { Status } from "../../trace/fields";
import type { Input } from "../input";
import { eachLine } from "../lines";
import type { Part } from "../part";
import { inBatches } from "../slice/batches";
import type { JsonReading } from "../table/json-values";
import { RawTable } from "../table/raw-table";
import { listOfHosts } from "../values/host-lists";
import { type JobRecord, numberIn, recordedJobs } from "./job-records";

/** By names in lower case, since ClassAds ignore case. */
type Ad = Map<string, unknown>;

const STATES: (Status | undefined)[] = [
  undefined,
  "pending",
  "running",
  "cancelled",
  "completed",
  "pending",
  "running",
  "running",
];
const STATE_NAMES = "Idle Running Removed Completed Held TransferringOutput Suspended".split(" ");
const [WAS_RUNNING, HELD] = [2, 5];
/** The reason for holding a job that has passed its request, and the subcode if that was for disk. */
const [OUT_OF_RESOURCES, OUT_OF_DISK] = [34, 104];
/** MPI and parallel. Their requests are for each of their hosts. */
const PARALLEL_UNIVERSES = [8, 11];
const END_OF_AD = /^(\*\*\*|\s*$)/;
const ATTRIBUTE = /^\s*(\w+) = (.*)$/;

class Ads {
  readonly #table: RawTable;
  readonly #schedulers = new Set<string>();

  constructor(table: RawTable) {
    this.#table = table;
  }

  add(ad: Ad, line: number): void {
    if (ad.has("clusterid")) this.#table.addRecord(jobOf(ad), line);
    else this.#table.skip("leftOut", "malformed: no ClusterId", line, "");
    if (ad.has("globaljobid")) this.#schedulers.add(String(ad.get("globaljobid")).split("#")[0]);
  }

  jobsOf(table: RawTable): Part {
    return recordedJobs(table, "HTCondor history", {
      family: "htcondor",
      machines: [...this.#schedulers],
    });
  }
}

/** A history file, or what `condor_history -long` prints. Of a repeated name, the later value holds. */
export async function readHistory(input: Input): Promise<Part> {
  const table = new RawTable(input);
  const ads = new Ads(table);
  const finish = inBatches(input, table, (rows) => ads.jobsOf(rows));
  const ad: Ad = new Map();
  let first = 1;
  const close = () => {
    if (ad.size > 0) ads.add(ad, first);
    ad.clear();
  };
  await eachLine(
    input,
    () => table.count,
    (text, line) => {
      const [, name, value] = ATTRIBUTE.exec(text) ?? [];
      if (ad.size === 0) first = line;
      if (name) ad.set(name.toLowerCase(), unquoted(value.trim()));
      else if (END_OF_AD.test(text)) close();
    },
  );
  close();
  return finish();
}

export function condorJson(table: RawTable): JsonReading {
  const ads = new Ads(table);
  return {
    take: (record, line) =>
      ads.add(
        new Map(Object.entries(record).map(([name, value]) => [name.toLowerCase(), value])),
        line,
      ),
    jobsOf: (rows) => ads.jobsOf(rows),
  };
}

function unquoted(value: string): string | null {
  if (value.startsWith('"')) return value.slice(1, -1).replace(/\\(["\\])/g, "$1");
  return /^undefined$/i.test(value) ? null : value;
}

/** A value that is an expression is unknown. */
function jobOf(ad: Ad): JobRecord {
  const number = (name: string) => numberIn(ad.get(name.toLowerCase()));
  const text = (name: string) => String(ad.get(name.toLowerCase()) ?? "");
  const state = STATES[number("JobStatus")];
  const hasFailed = number("ExitCode") > 0 || /^true$/i.test(text("ExitBySignal"));
  const hasEnded = state !== "running" && state !== "pending";
  const start = number("JobCurrentStartDate") || number("JobStartDate") || NaN;
  const end = hasEnded
    ? number("CompletionDate") || number("EnteredCurrentStatus")
    : number("ServerTime");
  const hosts = PARALLEL_UNIVERSES.includes(number("JobUniverse"))
    ? number("CurrentHosts") || number("MinHosts") || number("MaxHosts")
    : 1;
  const memory = number("MemoryUsage") || (number("ResidentSetSize") || number("ImageSize")) / 1024;
  const slots = text("AllRemoteHosts") || text("RemoteHost") || text("LastRemoteHost");
  const gpus = number("RequestGpus");
  return {
    id: `${text("ClusterId")}.${number("ProcId") || 0}`,
    name: text("JobBatchName"),
    executable: text("Cmd"),
    user: text("Owner") || text("User"),
    group: text("AcctGroup") || text("AccountingGroup"),
    project: text("ProjectName"),
    submit: number("QDate"),
    start,
    runtime: runtimeOf(number, start, end, hasEnded),
    processors: hosts * number("CpusProvisioned"),
    requestedProcessors: hosts * number("RequestCpus"),
    gpus: hosts * gpus,
    cpuTime: number("RemoteUserCpu") + (number("RemoteSysCpu") || 0),
    // Only one host's is recorded.
    memory: hosts === 1 ? memory : null,
    requestedMemory: hosts * number("RequestMemory"),
    status: state === "completed" && hasFailed ? "failed" : state,
    exitStatus: number("ExitCode"),
    host: text("LastRemoteHost").split("@").at(-1),
    hosts: listOfHosts(slots.split(",").map((slot) => slot.trim().replace(/.*@/, ""))),
    state: ranOutOfMemory(number) ? OUT_OF_MEMORY : STATE_NAMES[number("JobStatus") - 1],
    priority: number("JobPrio"),
    gpuUse: gpus > 0 ? Math.min(1, Math.max(0, number("GPUsAverageUsage")) / gpus) : null,
  };
}

/** Such a job is held, and perhaps removed later. */
function ranOutOfMemory(number: (name: string) => number): boolean {
  const endedHeld = STATES[number("JobStatus")] === "cancelled" && number("LastJobStatus") === HELD;
  if (number("JobStatus") !== HELD && !endedHeld) return false;
  const latest = (name: string) => number(name) || number(`Last${name}`);
  return (
    latest("HoldReasonCode") === OUT_OF_RESOURCES && latest("HoldReasonSubCode") !== OUT_OF_DISK
  );
}

/** Of the last attempt. A job may be removed long after it was held or evicted, and may be suspended. */
function runtimeOf(
  number: (name: string) => number,
  start: number,
  end: number,
  hasEnded: boolean,
) {
  let elapsed = end - start;
  if (hasEnded) {
    const wasStopped = !number("CompletionDate") && number("LastJobStatus") !== WAS_RUNNING;
    const [last, all] = [number("LastRemoteWallClockTime"), number("RemoteWallClockTime")];
    const bounds = [last, number("LastVacateTime") - start].filter((seconds) => seconds > 0);
    // Until a run is over, the attributes of the last one are those of the one before.
    if (wasStopped) elapsed = Math.min(elapsed, ...bounds);
    if (all > 0 || (all === 0 && wasStopped && number("LastJobStatus") > 0))
      elapsed = Math.min(elapsed, all);
  }
  const ranOnce = !(number("JobStartDate") < start);
  const suspended = number(ranOnce ? "CumulativeSuspensionTime" : "CommittedSuspensionTime");
  return suspended > 0 ? Math.max(0, elapsed - suspended) : elapsed;
}
