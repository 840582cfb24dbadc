import { Workspace } from "../project/workspace";
import { Dictionary } from "../trace/columns";
import { FIELDS, fieldColumn } from "../trace/fields";
import { read } from "./traces";

/** A field's column from plain values, with null or undefined for unknown. */
function columnOf(name, values) {
  if (FIELDS[name].unit !== "text")
    return fieldColumn(
      name,
      Float64Array.from(values, (value) => value ?? NaN),
    );
  const dictionary = new Dictionary();
  const codes = Int32Array.from(values, (text) => (text ? dictionary.codeOf(text) : -1));
  return { kind: "text", label: FIELDS[name].label, codes, texts: dictionary.texts };
}

/** The trace with fields that SWF lacks. `fieldsOf` gives those of the job in each row. */
export function withFields({ jobs, info }, fieldsOf) {
  const rows = Array.from({ length: jobs.count }, (_, row) => fieldsOf(row));
  const names = [...new Set(rows.flatMap(Object.keys))];
  const added = names.map((name) => [
    name,
    columnOf(
      name,
      rows.map((row) => row[name]),
    ),
  ]);
  const known = names.map((name) => [
    name,
    rows.filter((row) => (row[name] ?? null) !== null).length,
  ]);
  return {
    jobs: { ...jobs, columns: { ...jobs.columns, ...Object.fromEntries(added) } },
    info: { ...info, known: { ...info.known, ...Object.fromEntries(known) } },
  };
}

/** Arbitrary GPUs, hosts and usage, with some unknown. */
export const anyResources = (row) => ({
  gpus: [1, 0, 0.5, 8, 2][row % 5],
  gpuUse: row % 7 === 3 ? null : (row % 10) / 10,
  hosts: row % 11 === 5 ? null : row % 4 === 1 ? "c[01-03]" : `c0${1 + (row % 6)}`,
  nodes: row % 4 === 1 ? 3 : 1,
  requestedMemory: 4096 * (1 + (row % 3)),
  memory: 500 * (1 + (row % 9)),
  cpuTime: row % 13,
  state: row % 9 === 4 ? "OUT_OF_MEMORY" : "COMPLETED",
});

/** From jobs in submission order, with any fields, and times in seconds. */
export async function workspaceWith(jobs) {
  const keys = [...new Set(["submit", ...jobs.flatMap(Object.keys)])];
  const isPlain = (key) => ["submit", "wait", "runtime", "status"].includes(key);
  const plain = keys.filter(isPlain);
  const lines = jobs.map((job, i) => [i + 1, ...plain.map((key) => ({ submit: 0, ...job })[key])]);
  const settings = { units: { submit: "s", wait: "s", runtime: "s" } };
  const trace = await read([["id", ...plain], ...lines].join("\n"), { settings });
  const others = (row) =>
    Object.fromEntries(Object.entries(jobs[row]).filter(([key]) => !isPlain(key)));
  return new Workspace(withFields(trace, others));
}
