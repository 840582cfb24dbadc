import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { seededRandom } from "../src/math/random";
import { sampleTrace } from "../src/project/sample";
import { cellAt } from "../src/trace/columns";
import { scratch } from "./logs";

const NAMES =
  "Cluster|JobID|User|Group|Account|Partition|QOS|State|Submit|Eligible|Start|End|Elapsed|Timelimit|NNodes|NCPUS|ReqCPUS|ReqMem|AllocTRES|TotalCPU|MaxRSS|JobName";
const FIRST_ID = 4_000_000;
const FIRST_TIME = Date.UTC(2020, 0, 1) / 1000;

const date = (seconds) => new Date(1000 * seconds).toJSON().slice(0, 19);
const clock = (seconds) =>
  (seconds >= 86_400 ? `${Math.floor(seconds / 86_400)}-` : "") + date(seconds).slice(11);
/** Below an hour, sacct gives milliseconds. */
const cpuClock = (seconds) =>
  seconds < 3600 ? new Date(1000 * seconds).toJSON().slice(14, 23) : clock(seconds);

/** An export of the usual columns, with a batch step under each job or with none. */
export function generatedSacct(rows, hasSteps) {
  const { jobs } = sampleTrace(hasSteps ? rows / 2 : rows);
  const lines = [NAMES];
  for (let job = 0; job < jobs.count; job++) {
    const field = (name) => cellAt(jobs.columns[name], job);
    const [wait, runtime] = [field("wait"), field("runtime")].map(Math.round);
    const [id, cpus, submit] = [FIRST_ID + job, field("processors"), FIRST_TIME + field("submit")];
    const [state, nodes] = [field("status").toUpperCase(), Math.ceil(cpus / 32)];
    const [queued, start, end] = [0, wait, wait + runtime].map((after) => date(submit + after));
    const ran = [start, end, clock(runtime)];
    const used = [
      `cpu=${cpus},mem=${2000 * cpus}M,node=${nodes}`,
      cpuClock(0.937 * runtime * cpus),
    ];
    const owner = [`user${field("user")}`, `group${field("group")}`, `lab${field("group")}`];
    const asked = [clock(field("requestedTime")), nodes, cpus, cpus, `${2000 * cpus}M`];
    const row = ["oak", id, ...owner, "main", "normal", state, queued, queued, ...ran, ...asked];
    lines.push([...row, ...used, "", `run${field("executable")}`].join("|"));
    if (!hasSteps) continue;
    const step = ["oak", `${id}.batch`, "", "", owner[2], "", "", state, start, start, ...ran];
    lines.push([...step, "", 1, cpus, cpus, "", ...used, 4096 * runtime, "batch"].join("|"));
  }
  return `${lines.join("\n")}\n`;
}

/** The columns of the command in docs/open.md. */
const FULL_NAMES =
  "Cluster|JobID|User|Group|Account|Partition|QOS|State|ExitCode|Submit|Eligible|Start|End|Elapsed|Timelimit|Priority|NNodes|NCPUS|NTasks|ReqCPUS|ReqMem|ReqTRES|AllocTRES|NodeList|TotalCPU|MaxRSS|TRESUsageInTot|ConsumedEnergyRaw|Constraints|JobName";
const ROWS_A_WRITE = 20_000;

/** Each job's rows. Half the jobs are array tasks, and nearly every step has a usage of its own. */
function* fullRows(count) {
  const { jobs } = sampleTrace(count);
  const random = seededRandom(1);
  const below = (most) => Math.floor(random() * most);
  let [array, task, tasks, submit, name] = [0, 0, 0, 0, ""];
  for (let job = 0; job < jobs.count; job++) {
    const field = (key) => cellAt(jobs.columns[key], job);
    if (++task >= tasks) {
      [array, task, tasks] = [FIRST_ID + job, 0, random() < 0.02 ? 2 + below(100) : 1];
      submit = FIRST_TIME + field("submit");
      name = `run${field("executable")}${random() < 0.5 ? `_sample${below(1e6)}.sh` : ""}`;
    }
    const id = tasks > 1 ? `${array}_${task}` : array;
    const [wait, runtime] = [field("wait"), field("runtime")].map(Math.round);
    const [cpus, first] = [field("processors"), 1000 + below(1500)];
    const [state, nodes] = [field("status").toUpperCase(), Math.ceil(cpus / 32)];
    const [queued, start, end] = [0, wait, wait + runtime].map((after) => date(submit + after));
    const ran = `${start}|${end}|${clock(runtime)}`;
    const hosts = nodes > 1 ? `cn[${first}-${first + nodes - 1}]` : `cn${first}`;
    const tres = `cpu=${cpus},${job % 9 ? "" : "gres/gpu=1,"}mem=${2000 * cpus}M,node=${nodes}`;
    const [account, exit] = [`lab${field("group")}`, state === "FAILED" ? "1:0" : "0:0"];
    const cpu = random() * runtime * cpus;
    const step = (suffix, stepName, ranks, seconds) => {
      const bytes = 4096 * (100 + below(500_000));
      const usage = `cpu=${clock(Math.floor(seconds))},energy=0,fs/disk=${below(1e9)},mem=${bytes * ranks},pages=${below(9)},vmem=${2 * bytes * ranks}`;
      return `oak|${id}.${suffix}|||${account}|||${state}|${exit}|${start}|${start}|${ran}|||${nodes}|${cpus}|${ranks}|${cpus}|||${tres}|${hosts}|${cpuClock(seconds)}|${bytes}|${usage}|${below(1e6)}||${stepName}\n`;
    };
    yield `oak|${id}|user${field("user")}|group${field("group")}|${account}|main|normal|${state}|${exit}|${queued}|${queued}|${ran}|${clock(field("requestedTime"))}|${below(1e5)}|${nodes}|${cpus}||${cpus}|${2000 * cpus}M|billing=${cpus},${tres}|billing=${cpus},${tres}|${hosts}|${cpuClock(cpu)}|||${below(1e7)}||${name}\n`;
    const hasRanks = random() < 0.3;
    yield step("batch", "batch", 1, hasRanks ? random() : cpu);
    yield step("extern", "extern", 1, random() / 100);
    if (hasRanks) yield step("0", `solver${field("executable")}`, cpus, cpu);
  }
}

/** Writes a site's full export of this many jobs, with their steps, unless it is there. Gives its path. */
export function fullSacct(count) {
  const path = join(scratch, `sacct-${count}.txt`);
  if (existsSync(path)) return path;
  writeFileSync(path, `${FULL_NAMES}\n`);
  const pending = [];
  for (const row of fullRows(count)) {
    if (pending.push(row) === ROWS_A_WRITE) appendFileSync(path, pending.splice(0).join(""));
  }
  appendFileSync(path, pending.join(""));
  return path;
}
