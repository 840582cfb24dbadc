import { isObject, type JsonObject, type JsonReading, objectsIn } from "../table/json-values";
import type { RawRecord, RawTable } from "../table/raw-table";
import { sacctJobs } from "./sacct";

/** Slurm's marks for "no value" and "infinite" in 32 bits. */
const NO_VALUE = 0xfffffffe;

/** What `sacct --json` prints. */
export function sacctJson(table: RawTable): JsonReading {
  return {
    take: (job, line) => table.addRecord(rowOf(job), line),
    finish: () => sacctJobs(table, "Slurm sacct JSON"),
  };
}

function at(value: unknown, path: string): unknown {
  return path
    .split(".")
    .reduce((holder, key) => (isObject(holder) ? holder[key] : undefined), value);
}

/** From 23.02 on, some numbers come as `{ set, infinite, number }`. */
function numberAt(holder: unknown, path: string): number {
  const value = at(holder, path);
  const number = isObject(value) ? (value.set && !value.infinite ? value.number : null) : value;
  return typeof number === "number" && number !== NO_VALUE && number !== NO_VALUE + 1
    ? number
    : NaN;
}

/** From 23.11 on, a state is a list whose first entry is the state itself. */
function textAt(holder: unknown, path: string): string {
  const [value] = [at(holder, path)].flat();
  return typeof value === "string" ? value : "";
}

function resourceList(list: unknown): string {
  return objectsIn(list)
    .map((each) => {
      const [type, name] = [textAt(each, "type"), textAt(each, "name")];
      return `${type}${name && `/${name}`}=${numberAt(each, "count")}${type === "mem" ? "M" : ""}`;
    })
    .join();
}

function idOf(job: JsonObject): string | number {
  const [array, het] = [numberAt(job, "array.job_id"), numberAt(job, "het.job_id")];
  const [task, tasks] = [numberAt(job, "array.task_id"), textAt(job, "array.task")];
  if (array > 0 && (task >= 0 || tasks)) return `${array}_${task >= 0 ? task : `[${tasks}]`}`;
  return het > 0 ? `${het}+${numberAt(job, "het.job_offset")}` : numberAt(job, "job_id");
}

function rowOf(job: JsonObject): RawRecord {
  const peaks = objectsIn(job.steps)
    .flatMap((step) => objectsIn(at(step, "tres.requested.max")))
    .filter(({ type }) => type === "mem")
    .map((peak) => numberAt(peak, "count"));
  const cpuTime =
    numberAt(job, "time.total.seconds") + numberAt(job, "time.total.microseconds") / 1e6;
  return {
    JobID: idOf(job),
    JobName: textAt(job, "name"),
    Cluster: textAt(job, "cluster"),
    User: textAt(job, "user") || textAt(job, "association.user"),
    Group: textAt(job, "group"),
    Account: textAt(job, "account"),
    Partition: textAt(job, "partition"),
    QOS: textAt(job, "qos"),
    State: textAt(job, "state.current"),
    Submit: numberAt(job, "time.submission") || null,
    Eligible: numberAt(job, "time.eligible") || null,
    Start: numberAt(job, "time.start") || null,
    End: numberAt(job, "time.end") || null,
    ElapsedRaw: numberAt(job, "time.elapsed"),
    TimelimitRaw: numberAt(job, "time.limit"),
    ReqCPUS: numberAt(job, "required.CPUs"),
    NNodes: numberAt(job, "allocation_nodes"),
    AllocTRES: resourceList(at(job, "tres.allocated")),
    ReqTRES: resourceList(at(job, "tres.requested")),
    // Without its steps, a job shows zero here.
    TotalCPU: cpuTime || null,
    MaxRSS: peaks.length > 0 ? peaks.reduce((a, b) => Math.max(a, b)) : null,
    NodeList: textAt(job, "nodes"),
    Constraints: textAt(job, "constraints"),
  };
}
