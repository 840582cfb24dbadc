import { NODE_FAIL, OUT_OF_MEMORY } from "../../trace/efficiency";
import type { Status } from "../../trace/fields";
import type { Input } from "../input";
import { eachLine } from "../lines";
import type { Part } from "../part";
import { inBatches } from "../slice/batches";
import { RawTable } from "../table/raw-table";
import { listOfHosts } from "../values/host-lists";
import { type JobRecord, numberIn, recordedJobs } from "./job-records";

const TOKEN = /"([^"]*(?:""[^"]*)*)"|(\S+)/g;
const EVENT = /^"[A-Z_]+\d?" "/;

/** Places in a JOB_FINISH record, counted from its start. */
const HEAD = {
  end: 2,
  id: 3,
  processors: 6,
  submit: 7,
  begin: 8,
  start: 10,
  user: 11,
  queue: 12,
  askedHosts: 22,
};
/** And counted from the end of its two lists of hosts. */
const TAIL = {
  status: 0,
  name: 2,
  command: 3,
  userTime: 4,
  systemTime: 5,
  project: 24,
  exit: 25,
  index: 29,
  memory: 30,
  exitReason: 38,
};
const [DONE, EXITED] = [64, 32];
/** By `exitInfo`. A job that exited for any other reason has failed. */
const EXIT_REASONS: [Status, number[]][] = [
  // TERM_RUNLIMIT, TERM_DEADLINE and TERM_CPULIMIT.
  ["timeout", [5, 6, 12]],
  // Killed by the owner or an administrator, by force or not, or with bkill -b.
  ["cancelled", [8, 9, 14, 15, 23]],
  // TERM_PREEMPT, TERM_WINDOW, TERM_LOAD, the two of requeuing, and TERM_CHKPNT.
  ["preempted", [1, 2, 3, 10, 11, 13]],
];

/** TERM_MEMLIMIT, TERM_SWAP and TERM_SLURM, which LSF gives for a failed node. */
const STATES: Record<number, string> = { 16: OUT_OF_MEMORY, 20: OUT_OF_MEMORY, 22: NODE_FAIL };

export async function readLsf(input: Input): Promise<Part> {
  const table = new RawTable(input);
  const finish = inBatches(input, table, (rows) =>
    recordedJobs(rows, "LSF lsb.acct", { family: "lsf" }),
  );
  let open: { text: string; line: number } | undefined;
  let hasOpenQuote = false;
  const close = () => {
    if (!open) return;
    const { text, line } = open;
    const job = text.startsWith('"JOB_FINISH" ') && jobOf(text);
    if (job) table.addRecord(job, line);
    else
      table.skip(
        "leftOut",
        job === false && EVENT.test(text)
          ? "another event than JOB_FINISH"
          : "malformed: not a whole record",
        line,
        text,
      );
  };
  await eachLine(
    input,
    () => table.count,
    (text, line) => {
      // A job's command may hold line ends.
      if (
        open &&
        !EVENT.test(text) &&
        EVENT.test(open.text) &&
        open.text.length < input.limits.lineBytes &&
        hasOpenQuote
      ) {
        open.text += `\n${text}`;
        hasOpenQuote = !hasOddQuotes(text);
      } else if (text.trim() !== "") {
        close();
        open = { text, line };
        hasOpenQuote = hasOddQuotes(text);
      }
    },
  );
  close();
  return finish();
}

const hasOddQuotes = (text: string) => text.split('"').length % 2 === 0;

function jobOf(text: string): JobRecord | undefined {
  const tokens = Array.from(
    text.matchAll(TOKEN),
    ([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare,
  );
  const hostsAt = HEAD.askedHosts + Number(tokens[HEAD.askedHosts]) + 1;
  const tailAt = hostsAt + Number(tokens[hostsAt]) + 1;
  if (!(tailAt > hostsAt && tailAt < tokens.length)) return undefined;
  const tail = (field: keyof typeof TAIL) => tokens[tailAt + TAIL[field]];
  // One entry for each slot, or entries such as 16*host.
  const hosts = tokens
    .slice(hostsAt + 1, tailAt)
    .map((entry) => /^(?:(\d+)\*)?(.*)$/s.exec(entry) ?? []);
  const [userTime, systemTime] = [numberIn(tail("userTime")), numberIn(tail("systemTime"))];
  const [submit, begin, exit] = [tokens[HEAD.submit], tokens[HEAD.begin], tail("exit")].map(
    numberIn,
  );
  return {
    id: Number(tail("index")) > 0 ? `${tokens[HEAD.id]}[${tail("index")}]` : tokens[HEAD.id],
    name: tail("name"),
    // A whole script, which starts with #!, names no program.
    executable: /^\s*([^\s#]\S*)/.exec(tail("command") ?? "")?.[1],
    user: tokens[HEAD.user],
    queue: tokens[HEAD.queue],
    project: tail("project"),
    submit,
    eligible: begin > submit ? begin : null,
    start: numberIn(tokens[HEAD.start]) || null,
    end: tokens[HEAD.end],
    processors: hosts.reduce((sum, [, slots = 1]) => sum + Number(slots), 0),
    requestedProcessors: tokens[HEAD.processors],
    nodes: new Set(hosts.map(([, , host]) => host)).size,
    cpuTime: userTime >= 0 ? Number((userTime + Math.max(0, systemTime)).toFixed(6)) : null,
    memory: Math.max(0, numberIn(tail("memory"))) / 1024 || null,
    status: statusOf(Number(tail("status")), Number(tail("exitReason"))),
    // A wait status has the exit code in its second byte.
    exitStatus: exit > 255 ? exit >> 8 : exit,
    hosts: listOfHosts(hosts.map(([, , host]) => host ?? "")),
    state: stateOf(Number(tail("status")), Number(tail("exitReason"))),
  };
}

const stateOf = (status: number, reason: number) =>
  status === EXITED ? (STATES[reason] ?? "EXIT") : status === DONE ? "DONE" : null;

function statusOf(status: number, reason: number): Status | undefined {
  if (status !== EXITED) return status === DONE ? "completed" : undefined;
  return EXIT_REASONS.find(([, reasons]) => reasons.includes(reason))?.[0] ?? "failed";
}
