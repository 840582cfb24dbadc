import { max, sum } from "d3-array";
import { OUT_OF_MEMORY } from "../../trace/efficiency";
import { isObject, type JsonObject, type JsonReading, objectsIn } from "../table/json-values";
import type { RawRecord, RawTable } from "../table/raw-table";
import { SLURM_NO_VALUE } from "../values/numbers";
import { jobId, sacctJobs } from "./sacct";

/** These flags say how an attempt ended, while the state before them is what the job went on to. */
const ENDING_FLAG = /^(REQUEUE|RESIZING|REVOKED|SPECIAL_EXIT)/;

/** What `sacct --json` prints. */
export function sacctJson(table: RawTable): JsonReading {
  return {
    take: (job, line) => table.addRecord(rowOf(job), line),
    jobsOf: (rows) => sacctJobs(rows, "Slurm sacct JSON"),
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
  return typeof number === "number" && number !== SLURM_NO_VALUE && number !== SLURM_NO_VALUE + 1
    ? number
    : NaN;
}

function textAt(holder: unknown, path: string): string {
  const value = at(holder, path);
  return typeof value === "string" ? value : "";
}

/** From 23.11 on, it is a list: the state, and then its flags. */
function stateOf(job: JsonObject): string {
  const words = [at(job, "state.current") ?? ""].flat().map(String);
  const hasEnded = numberAt(job, "time.end") > 0;
  const state = words.find((word) => hasEnded && ENDING_FLAG.test(word)) ?? words[0];
  const wasKilled = (step: JsonObject) => [step.state].flat().includes(OUT_OF_MEMORY);
  return state === "FAILED" && objectsIn(job.steps).some(wasKilled) ? OUT_OF_MEMORY : state;
}

/** As sacct writes it. The signal is `signal_id` before 23.11. */
function exitCodeOf(job: JsonObject): string | null {
  const [code, ...signals] = ["return_code", "signal.id", "signal.signal_id"].map((path) =>
    numberAt(job, `exit_code.${path}`),
  );
  const signal = signals.find((each) => each > 0);
  return code >= 0 || signal ? `${Math.max(0, code) || 0}:${signal ?? 0}` : null;
}

function resourceList(list: unknown): string {
  return objectsIn(list)
    .map((each) => {
      const [type, name] = [textAt(each, "type"), textAt(each, "name")];
      return `${type}${name && `/${name}`}=${numberAt(each, "count")}${type === "mem" ? "M" : ""}`;
    })
    .join();
}

/** Slurm files what a step used under `requested`: bytes of memory, and milliseconds of CPU. */
function used(step: JsonObject, statistic: "max" | "total", resource: string): number {
  const amounts = objectsIn(at(step, `tres.requested.${statistic}`));
  return numberAt(
    amounts.find(({ type, name }) => (type === "gres" ? name : type) === resource),
    "count",
  );
}

const microsecondsOf = (holder: JsonObject) =>
  1e6 * numberAt(holder, "time.total.seconds") + numberAt(holder, "time.total.microseconds");

const stepMicroseconds = (step: JsonObject) =>
  microsecondsOf(step) || 1000 * used(step, "total", "cpu");

const stepMemory = (step: JsonObject) =>
  used(step, "total", "mem") || (used(step, "max", "mem") || 0) * numberAt(step, "tasks.count");

function rowOf(job: JsonObject): RawRecord {
  const steps = objectsIn(job.steps);
  const memory = steps.reduce((most, step) => Math.max(most, stepMemory(step)), 0);
  const gpuUse = max(steps, (step) => used(step, "total", "gpuutil"));
  const totals = [memory > 0 && `mem=${memory}`, gpuUse !== undefined && `gres/gpuutil=${gpuUse}`];
  return {
    JobID: jobId({
      job: numberAt(job, "job_id"),
      array: numberAt(job, "array.job_id"),
      task: numberAt(job, "array.task_id"),
      tasks: textAt(job, "array.task"),
      het: numberAt(job, "het.job_id"),
      offset: numberAt(job, "het.job_offset"),
    }),
    JobName: textAt(job, "name"),
    Cluster: textAt(job, "cluster"),
    User: textAt(job, "user") || textAt(job, "association.user"),
    Group: textAt(job, "group"),
    Account: textAt(job, "account"),
    Partition: textAt(job, "partition"),
    QOS: textAt(job, "qos"),
    State: stateOf(job),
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
    TotalCPU: (microsecondsOf(job) || sum(steps, stepMicroseconds)) / 1e6,
    TRESUsageInTot: totals.filter(Boolean).join(),
    NodeList: textAt(job, "nodes"),
    Constraints: textAt(job, "constraints"),
    Reservation: textAt(job, "reservation.name"),
    SubmitLine: textAt(job, "submit_line"),
    exitCode: exitCodeOf(job),
    tasks: max(steps, (step) => numberAt(step, "tasks.count")) || null,
    priority: numberAt(job, "priority"),
  };
}
