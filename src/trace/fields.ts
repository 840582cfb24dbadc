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
} as const satisfies Record<string, Field>;

export type FieldName = keyof typeof FIELDS;

export function isField(name: string): name is FieldName {
  return Object.hasOwn(FIELDS, name);
}

const RECENT = 2 ** 13;

/** A field's column, from numbers with NaN for unknown. In a text field they become its texts. */
export function fieldColumn(name: FieldName, values: Float64Array): Column {
  const { label, unit } = FIELDS[name];
  return unit === "text" ? numbersAsTexts(label, values) : numberColumn(label, unit, values);
}

/** Unknown is NaN in a float array, and −1 in an integer array, which is reused for the codes. */
export function numbersAsTexts(label: string, values: Float64Array | Int32Array): Column {
  const isWhole = values instanceof Int32Array;
  const unknown = isWhole ? -1 : NaN;
  const codeOf = new Map<number, number>();
  // A cache indexed by each value's low bits, which saves the Map look-up for most rows.
  const [recent, recentCodes] = [new Float64Array(RECENT).fill(NaN), new Int32Array(RECENT)];
  const codes = isWhole ? values : new Int32Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    const slot = value & (RECENT - 1);
    if (recent[slot] !== value && value !== unknown && !Number.isNaN(value)) {
      if (!codeOf.has(value)) codeOf.set(value, codeOf.size);
      recent[slot] = value;
      recentCodes[slot] = codeOf.get(value) ?? -1;
    }
    codes[row] = recent[slot] === value ? recentCodes[slot] : -1;
  }
  return { kind: "text", label, codes, texts: Array.from(codeOf.keys(), String) };
}

/** From indices into `STATUSES`. */
export function statusColumn(codes: Int32Array): Column {
  return { kind: "text", label: FIELDS.status.label, codes, texts: STATUSES };
}
