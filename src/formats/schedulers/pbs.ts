import { NODE_FAIL, OUT_OF_MEMORY } from "../../trace/efficiency";
import type { Status } from "../../trace/fields";
import type { Input } from "../input";
import { eachLine } from "../lines";
import type { Part } from "../part";
import { inBatches } from "../slice/batches";
import { RawTable } from "../table/raw-table";
import { readDuration, readSize } from "../values/amounts";
import { listOfHosts } from "../values/host-lists";
import { countInRanges } from "../values/numbers";
import { type JobRecord, numberIn, recordedJobs } from "./job-records";

const RECORD = /^\d\d\/\d\d\/\d{4} [\d:.]+;([A-Za-z]);([^;]*);(.*)$/;
const PAIR = /(?<=^| )([\w.]+)=(?:"([^"]*)"|'([^']*)'|(\S*))/g;
/** Deleted, aborted, queued, rerun, started and the like: each is about a job that an E record ends. */
const JOB_EVENTS = "ACDMQRSTacemprsu";
/** 256 and SIGTERM: what the server sends on qdel, and when the time is up. */
const TERMINATED = 271;
/** SIGTERM and SIGKILL, as PBS and as a shell report them, and Torque's code for exceeded wall time. */
const KILLED = [TERMINATED, 265, 143, 137, -11];
/** OpenPBS's codes for a job out of CPU time or wall time. */
const OUT_OF_TIME = [-28, -29];
/** OpenPBS's codes for a job past its memory, and for one that has lost a node. */
const STATES: Record<number, string> = {
  [-26]: OUT_OF_MEMORY,
  [-27]: OUT_OF_MEMORY,
  [-14]: NODE_FAIL,
  [-20]: NODE_FAIL,
};
/** As in `12[].server`. It spans its tasks, which have records of their own. */
const ARRAY_PARENT = /^\d+\[\]/;

/**
 * Each E record is a job, and so is an R record with usage: an attempt before a rerun. The others
 * fold into these, or are left out if none comes.
 */
export async function readPbs(input: Input): Promise<Part> {
  const table = new RawTable(input);
  const servers = new Set<string>();
  const finish = inBatches(input, table, (rows) =>
    recordedJobs(rows, "PBS accounting", { family: "pbs", machines: [...servers].filter(Boolean) }),
  );
  const awaiting = new Map<string, number[]>();
  let events = 0;
  await eachLine(
    input,
    () => table.count + events,
    (text, line) => {
      if (text.trim() === "") return;
      const [, type, id, pairs] = RECORD.exec(text) ?? [];
      if (!type) {
        table.skip("leftOut", "malformed: not a record of the accounting log", line, text);
      } else if (type === "E" || (type === "R" && pairs.includes("resources_used."))) {
        if (ARRAY_PARENT.test(id)) table.skip("folded", "the parent of an array's tasks", line, id);
        else table.addRecord(jobOf(id, pairs, type === "R"), line);
        servers.add(id.slice(id.indexOf(".") + 1 || id.length));
        for (const each of awaiting.get(id) ?? [])
          table.skip("folded", "an earlier event of a job", each, id);
        awaiting.delete(id);
      } else if (JOB_EVENTS.includes(type)) {
        events++;
        const lines = awaiting.get(id) ?? [];
        // A copy, since a slice of the line would keep its whole block alive.
        if (lines.push(line) === 1) awaiting.set(` ${id}`.slice(1), lines);
      } else table.skip("leftOut", "not about a job", line, text);
    },
  );
  for (const [id, lines] of awaiting) {
    for (const line of lines)
      table.skip("leftOut", "an event of a job that does not end in this file", line, id);
  }
  return finish();
}

function jobOf(id: string, pairs: string, isRerun: boolean): JobRecord {
  const values = new Map<string, string>();
  for (const [, key, double, single, bare] of pairs.matchAll(PAIR))
    values.set(key, double ?? single ?? bare);
  const asked = (resource: string) => values.get(`Resource_List.${resource}`);
  const used = (resource: string) => values.get(`resources_used.${resource}`);
  const slots = values.get("exec_host")?.split("+") ?? [];
  const hosts = [...new Set(slots.map((slot) => slot.split("/")[0]))];
  const nodes = nodeRequest(asked("nodes"));
  const selected = (resource: string, read: (amount: string) => number = Number) =>
    sumOfChunks(asked("select"), resource, read) ||
    sumOfChunks(values.get("exec_vnode"), resource, read);
  const requested =
    numberIn(asked("ncpus")) || nodes.processors || numberIn(asked("procs")) || selected("ncpus");
  const gpus = selected("ngpus") || nodes.gpus || values.get("exec_gpus")?.split("+").length;
  const processors = slots.reduce((sum, slot) => sum + slotCount(slot), 0);
  const [runtime, requestedTime] = [
    readDuration(used("walltime")),
    readDuration(asked("walltime")),
  ];
  const exitStatus = numberIn(values.get("Exit_status"));
  return {
    id,
    name: values.get("jobname"),
    user: values.get("user"),
    group: values.get("group"),
    account: values.get("account"),
    project: values.get("project"),
    queue: values.get("queue"),
    submit: values.get("qtime") ?? values.get("ctime"),
    eligible: values.get("etime"),
    start: values.get("start"),
    end: values.get("end"),
    runtime,
    requestedTime,
    processors,
    requestedProcessors: requested,
    nodes: hosts.length || numberIn(asked("nodect")),
    gpus: numberIn(asked("ngpus") ?? gpus ?? asked("gpus")),
    cpuTime: readDuration(used("cput")),
    memory: readSize(used("mem")),
    requestedMemory:
      readSize(asked("mem")) ||
      selected("mem", readSize) ||
      readSize(asked("pmem")) * (requested || processors),
    status: isRerun ? "preempted" : statusOf(exitStatus, runtime >= requestedTime),
    exitStatus,
    hosts: listOfHosts(hosts),
    state: STATES[exitStatus],
    tasks: numberIn(asked("mpiprocs")) || selected("mpiprocs") || null,
  };
}

/** From `n/0`, `n/0*8` or `n/0-3,6`. */
function slotCount(slot: string): number {
  const [indices, times] = (slot.split("/")[1] ?? "0").split("*");
  return times === undefined ? countInRanges(indices.split(",")) : Number(times);
}

/** From `2:ncpus=8:ngpus=2+mem=4gb`, where a chunk may start with how many there are of it. */
function sumOfChunks(chunks = "", resource: string, read: (amount: string) => number): number {
  return chunks.split("+").reduce((sum, chunk) => {
    const items = chunk.replace(/[()]/g, "").split(":");
    const amount = items.find((item) => item.startsWith(`${resource}=`))?.split("=")[1];
    return sum + (amount ? (Number(items[0]) || 1) * read(amount) : 0);
  }, 0);
}

/** From `4:ppn=8:gpus=1+bignode:ppn=2`. */
function nodeRequest(request?: string) {
  const total = { processors: 0, gpus: 0 };
  for (const chunk of request?.split("+") ?? []) {
    const count = Number(/^\d+(?=:|$)/.exec(chunk)?.[0] ?? 1);
    total.processors += count * Number(/ppn=(\d+)/.exec(chunk)?.[1] ?? 1);
    total.gpus += count * Number(/gpus=(\d+)/.exec(chunk)?.[1] ?? 0);
  }
  return total;
}

function statusOf(exitStatus: number, isOutOfTime: boolean): Status | undefined {
  if (Number.isNaN(exitStatus)) return undefined;
  if (exitStatus === 0) return "completed";
  if (OUT_OF_TIME.includes(exitStatus) || (isOutOfTime && KILLED.includes(exitStatus)))
    return "timeout";
  return exitStatus === TERMINATED ? "cancelled" : "failed";
}
