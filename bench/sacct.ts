import { sampleTrace } from "../src/project/sample";
import { cellAt } from "../src/trace/columns";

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
