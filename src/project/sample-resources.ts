import { range } from "d3-array";
import { HOUR } from "../math/calendar";
import { type Random, seededRandom } from "../math/random";
import { type Column, cellAt, countKnown, Dictionary, narrowedColumn } from "../trace/columns";
import { NODE_FAIL, OUT_OF_MEMORY } from "../trace/efficiency";
import { FIELDS, type FieldName, fieldColumn, STATUSES, statusColumn } from "../trace/fields";
import { compactHosts } from "../trace/hosts";
import { Jobs } from "../trace/jobs";
import type { Trace } from "../trace/trace";
import { sampleTrace } from "./sample";
import {
  CORES_A_GPU,
  coresIn,
  GIBIBYTES_A_CORE,
  MACHINE_NOTE,
  type Partition,
  schedule,
} from "./sample-cluster";
import { PLAIN_SAMPLE_ID } from "./sample-ids";

const ACCOUNTS = ["astro", "bio", "chem", "climate", "language", "materials", "vision"];
/** The users with a habit for the views to find. */
const [HOARDS_MEMORY, RUNS_SERIALLY, IDLES_GPUS, RUNS_OUT_OF_MEMORY, FAILS_OFTEN, CHAINS_JOBS] = [
  2, 3, 4, 5, 6, 7,
];
const STRANDS_GPUS = 9;
const LONGEST_HOLD = 12 * HOUR;
const FAULTY_NODE = "c13";
const EXIT_CODES: Record<string, string> = { FAILED: "1:0", [OUT_OF_MEMORY]: "0:125" };

/** A user's jobs go to GPUs if they fit there, with the cores for one. */
function partitionFor(user: number, processors: number): Partition {
  const usual =
    user === 1 || user === IDLES_GPUS
      ? "a100"
      : user === STRANDS_GPUS || user % 4 === 0
        ? "v100"
        : "cpu";
  return processors >= CORES_A_GPU && processors <= coresIn(usual) ? usual : "cpu";
}

/** The sample that a source's id stands for. Stored projects need each id to keep its jobs. */
export const sampleWithId = (id: string) =>
  id === PLAIN_SAMPLE_ID ? sampleTrace() : sampleWithResources();

interface Job {
  hosts: string[];
  user: number;
  processors: number;
  gpus: number;
  runtime: number;
  requestedTime: number;
  hasFailed: boolean;
}

/** The jobs of `sampleTrace` in three partitions, with nodes, GPUs, usage and more ways to end. */
export function sampleWithResources(count?: number, seed = 1): Trace {
  const { jobs: data, info } = sampleTrace(count, seed);
  const plain = new Jobs(data);
  const random = seededRandom(seed + 1_000_003);
  const [submit, runtime, processors, requestedTime] = plain.valuesOf(
    "submit",
    "runtime",
    "processors",
    "requestedTime",
  );
  const numberIn = (field: string, job: number) => Number(cellAt(data.columns[field], job));
  const requests = range(plain.count).map((row) => {
    const user = numberIn("user", row);
    const held = user === CHAINS_JOBS ? Math.round(LONGEST_HOLD * random()) : 0;
    const partition = partitionFor(user, processors[row]);
    return {
      user,
      partition,
      eligible: submit[row] + held,
      runtime: runtime[row],
      processors: processors[row],
    };
  });
  const placements = schedule(requests, random);
  const rows = requests.map(({ user, partition, eligible }, row) => {
    const { start, hosts } = placements[row];
    const gpus = user === STRANDS_GPUS ? hosts.length : processors[row] / CORES_A_GPU;
    const job: Job = {
      hosts,
      user,
      gpus: partition === "cpu" ? 0 : gpus,
      processors: processors[row],
      runtime: runtime[row],
      requestedTime: requestedTime[row],
      hasFailed: cellAt(data.columns.status, row) === "failed",
    };
    const state = drawState(job, random);
    return {
      wait: start - submit[row],
      nodes: job.hosts.length,
      gpus: job.gpus,
      ...drawUsage(job, state, random),
      account: ACCOUNTS[numberIn("group", row) - 1],
      partition,
      eligible,
      gpuModel: partition === "cpu" ? "" : partition,
      hosts: compactHosts(job.hosts),
      state,
      exitCode: EXIT_CODES[state] ?? "0:0",
    };
  });
  const statuses = Int8Array.from(rows, ({ state }) =>
    STATUSES.indexOf(/^(COMPLETED|TIMEOUT)$/.test(state) ? state.toLowerCase() : "failed"),
  );
  const all: Record<string, Column> = { ...data.columns, status: statusColumn(statuses) };
  for (const name of Object.keys(rows[0]) as (keyof (typeof rows)[0])[])
    all[name] = columnOf(
      name,
      rows.map((row) => row[name]),
    );
  const columns = Object.fromEntries(
    Object.keys(FIELDS).flatMap((name) => (all[name] ? [[name, all[name]]] : [])),
  );
  const known = Object.entries(columns).map(([name, column]) => [name, countKnown(column)]);
  const facts = [...info.facts, { key: "Computer", value: MACHINE_NOTE }];
  return { jobs: { ...data, columns }, info: { ...info, known: Object.fromEntries(known), facts } };
}

function drawState({ user, hosts, hasFailed, runtime, requestedTime }: Job, random: Random) {
  if (hasFailed && runtime === requestedTime) return "TIMEOUT";
  if (hasFailed) return random() < 0.1 ? OUT_OF_MEMORY : "FAILED";
  if (user === RUNS_OUT_OF_MEMORY && random() < 0.2) return OUT_OF_MEMORY;
  if (user === FAILS_OFTEN && random() < 0.35) return "FAILED";
  if (hosts.includes(FAULTY_NODE) && random() < 0.3 / hosts.length)
    return random() < 0.2 ? NODE_FAIL : "FAILED";
  return "COMPLETED";
}

function drawUsage({ user, processors, runtime, gpus }: Job, state: string, random: Random) {
  const between = (least: number, most: number) => least + (most - least) * random();
  const busyCores =
    user === RUNS_SERIALLY
      ? between(0.95, 1)
      : user === STRANDS_GPUS && gpus > 0
        ? gpus * between(1, 1.6)
        : processors * between(gpus > 0 ? 0.65 : 0.78, 0.99);
  const gibibytes = user === HOARDS_MEMORY ? GIBIBYTES_A_CORE : user === RUNS_OUT_OF_MEMORY ? 1 : 2;
  const requestedMemory = 1024 * processors * gibibytes;
  const [least, most] =
    state === OUT_OF_MEMORY
      ? [0.97, 1]
      : user === HOARDS_MEMORY
        ? [0.02, 0.08]
        : user === RUNS_OUT_OF_MEMORY
          ? [0.8, 0.98]
          : [0.45, 0.85];
  const gpuUse = user === IDLES_GPUS ? between(-0.1, 0.15) : between(0.6, 1);
  return {
    cpuTime: Math.round(runtime * busyCores),
    memory: Math.round(requestedMemory * between(least, most)),
    requestedMemory,
    gpuUse: gpus > 0 ? Math.max(0, Math.round(100 * gpuUse) / 100) : NaN,
  };
}

/** An empty text is unknown. */
function columnOf(name: FieldName, cells: (string | number)[]): Column {
  const { label, unit } = FIELDS[name];
  if (unit !== "text") return narrowedColumn(fieldColumn(name, Float64Array.from(cells, Number)));
  const dictionary = new Dictionary();
  const codes = Int32Array.from(cells, (text) => (text ? dictionary.codeOf(`${text}`) : -1));
  return narrowedColumn({ kind: "text", label, codes, texts: dictionary.texts });
}
