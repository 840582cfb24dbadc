import { BLOCK, type Codes, codesFor, type Numbers, narrowedCodes } from "../math/numbers";
import { type Column, numberColumn, type Unit } from "./columns";

export interface Field {
  label: string;
  unit: Unit | "text";
}

export const STATUSES = [
  "completed",
  "failed",
  "cancelled",
  "timeout",
  "preempted",
  "running",
  "pending",
];

export type Status =
  "completed" | "failed" | "cancelled" | "timeout" | "preempted" | "running" | "pending";

/** The column with the elapsed time of jobs that are still running, whose `runtime` is unknown. */
export const RUNTIME_SO_FAR = "runtimeSoFar";

/** The fields of a job in every format, in the order in which CSV files have them. */
export const FIELDS = {
  id: { label: "Job", unit: "identifier" },
  name: { label: "Name", unit: "text" },
  submit: { label: "Submitted", unit: "time" },
  wait: { label: "Wait", unit: "duration" },
  runtime: { label: "Run time", unit: "duration" },
  processors: { label: "Processors", unit: "count" },
  requestedProcessors: { label: "Requested processors", unit: "count" },
  requestedTime: { label: "Requested time", unit: "duration" },
  nodes: { label: "Nodes", unit: "count" },
  gpus: { label: "GPUs", unit: "count" },
  cpuTime: { label: "CPU time", unit: "duration" },
  memory: { label: "Memory", unit: "mebibytes" },
  requestedMemory: { label: "Requested memory", unit: "mebibytes" },
  status: { label: "Status", unit: "text" },
  user: { label: "User", unit: "text" },
  group: { label: "Group", unit: "text" },
  account: { label: "Account", unit: "text" },
  project: { label: "Project", unit: "text" },
  executable: { label: "Executable", unit: "text" },
  queue: { label: "Queue", unit: "text" },
  partition: { label: "Partition", unit: "text" },
  qos: { label: "QoS", unit: "text" },
  cluster: { label: "Cluster", unit: "text" },
  eligible: { label: "Eligible", unit: "time" },
  gpuModel: { label: "GPU model", unit: "text" },
  gpuUse: { label: "GPU use", unit: "share" },
  hosts: { label: "Hosts", unit: "text" },
  state: { label: "State", unit: "text" },
  exitCode: { label: "Exit code", unit: "text" },
  tasks: { label: "Tasks", unit: "count" },
  priority: { label: "Priority", unit: "number" },
  billing: { label: "Billing", unit: "number" },
  energy: { label: "Energy (J)", unit: "number" },
  requestedNodes: { label: "Requested nodes", unit: "count" },
  requestedGpuModel: { label: "Requested GPU model", unit: "text" },
  allocatedMemory: { label: "Allocated memory", unit: "mebibytes" },
  cancelledAfter: { label: "Cancelled after waiting", unit: "duration" },
} as const satisfies Record<string, Field>;

export type FieldName = keyof typeof FIELDS;

/** Stored work may have columns of its own with these names, so such a column comes first. */
export const UNRESERVED_NAMES = [
  ...["gpuModel", "gpuUse", "hosts", "state", "exitCode", "tasks", "priority", "billing", "energy"],
  ...["requestedNodes", "requestedGpuModel", "allocatedMemory", "cancelledAfter"],
  ...["gpuHours", "memoryHours", "nodeHours", "cpuEfficiency", "memoryEfficiency"],
];

/** The columns of sacct that a field is read from, where a short export is likely to lack them. */
const SACCT_COLUMNS: Record<string, string> = {
  nodes: "NNodes",
  nodeHours: "NNodes",
  gpus: "AllocTRES",
  gpuHours: "AllocTRES",
  gpuModel: "AllocTRES",
  gpuUse: "TRESUsageInTot and without -X, at a site that accounts for gres/gpuutil",
  cpuTime: "TotalCPU and without -X",
  memory: "MaxRSS, NTasks and TRESUsageInTot, and without -X",
  requestedMemory: "ReqMem or AllocTRES",
  memoryHours: "ReqMem or AllocTRES",
  hosts: "NodeList",
  state: "State",
  partition: "Partition",
  eligible: "Eligible",
};

/** A sentence on how to get a field that the log lacks. */
export const howToGet = (name: string) =>
  Object.hasOwn(SACCT_COLUMNS, name)
    ? `Load a log that records it, such as sacct's export with ${SACCT_COLUMNS[name]}.`
    : "Load a log that records it.";

export function isField(name: string): name is FieldName {
  return Object.hasOwn(FIELDS, name);
}

const RECENT = 2 ** 13;

/** A field's column, from numbers with NaN for unknown. In a text field they become its texts. */
export function fieldColumn(name: FieldName, values: Numbers): Column {
  const { label, unit } = FIELDS[name];
  return unit === "text" ? numbersAsTexts(label, values) : numberColumn(label, unit, values);
}

function numbersAsTexts(label: string, values: Numbers): Column {
  if (values instanceof Uint16Array && values.length > RECENT)
    return smallNumbersAsTexts(label, values);
  const codeOf = new Map<number, number>();
  // A cache indexed by each value's low bits, which saves the Map look-up for most rows.
  const slots = Math.min(RECENT, 2 ** Math.ceil(Math.log2(values.length + 1)));
  const recent = { values: new Float64Array(slots).fill(NaN), codes: new Int32Array(slots) };
  const length = Math.min(values.length, BLOCK);
  const [block, blockCodes] = [new Float64Array(length), new Int32Array(length)];
  let codes: Codes = new Int8Array(values.length);
  for (let from = 0; from < values.length; from += BLOCK) {
    const count = Math.min(BLOCK, values.length - from);
    block.set(values.subarray(from, from + count));
    codeBlock(block.subarray(0, count), blockCodes, codeOf, recent);
    codes = narrowedCodes(codes, codeOf.size);
    codes.set(blockCodes.subarray(0, count), from);
  }
  return { kind: "text", label, codes, texts: Array.from(codeOf.keys(), String) };
}

/** These are few enough for a table with a place for each. */
function smallNumbersAsTexts(label: string, values: Uint16Array): Column {
  const [codeOf, texts] = [new Int32Array(2 ** 16).fill(-1), [] as string[]];
  for (let row = 0; row < values.length; row++)
    if (codeOf[values[row]] < 0) codeOf[values[row]] = texts.push(`${values[row]}`) - 1;
  const codes = codesFor(texts.length, values.length);
  for (let row = 0; row < values.length; row++) codes[row] = codeOf[values[row]];
  return { kind: "text", label, codes, texts };
}

function codeBlock(
  values: Float64Array,
  codes: Int32Array,
  codeOf: Map<number, number>,
  { values: recent, codes: recentCodes }: { values: Float64Array; codes: Int32Array },
): void {
  const mask = recent.length - 1;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    const slot = value & mask;
    if (recent[slot] !== value && !Number.isNaN(value)) {
      if (!codeOf.has(value)) codeOf.set(value, codeOf.size);
      recent[slot] = value;
      recentCodes[slot] = codeOf.get(value) ?? -1;
    }
    codes[row] = recent[slot] === value ? recentCodes[slot] : -1;
  }
}

/** From indices into `STATUSES`. */
export function statusColumn(codes: Codes): Column {
  return { kind: "text", label: FIELDS.status.label, codes, texts: STATUSES };
}
