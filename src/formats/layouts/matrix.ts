import { range } from "d3-array";
import { numberColumn } from "../../trace/columns";
import { InputError } from "../../trace/errors";
import { counted } from "../../trace/format";
import { LIMITS } from "../limits";
import type { Part } from "../part";
import type { RawTable } from "../table/raw-table";
import { holdsNumbers, numbersOf } from "../values/numbers";
import { BRAUN_SHAPE, statedShape } from "./shapes";

/** Execution times: a row for each task and a column for each machine, or those rows as one long column. */
export function matrixPart(table: RawTable): Part {
  const { report, count, lines } = table;
  const columns = table.columns.filter(holdsNumbers).map((column) => numbersOf(table, column));
  const stated = statedShape(table);
  const [tasks, machines] =
    stated ?? (columns.length === 1 ? BRAUN_SHAPE : [count, columns.length]);
  const cells = count * columns.length;
  if (tasks * machines !== cells || cells === 0 || machines > LIMITS.columns) {
    throw new InputError(
      `has ${counted(cells, "value")}, which is no matrix of ${counted(tasks, "task")} on ${counted(machines, "machine")}. Give it a first line with both numbers, or check that all of it was copied.`,
    );
  }
  if (!stated && columns.length === 1) {
    report.warnings.push(
      `Its ${counted(cells, "value")} are taken for ${tasks} tasks on ${machines} machines, as in Braun's benchmark. If they are a series, choose that format.`,
    );
  }
  const rowOf = (task: number, machine: number) =>
    Math.floor((task * machines + machine) / columns.length);
  const firstRows = new Set(range(tasks).map((task) => rowOf(task, 0)));
  for (let row = 0; row < count; row++) {
    if (!firstRows.has(row)) report.folded.add("a task's time on another machine", lines[row]);
  }
  const task = new Float64Array(range(tasks));
  const times = range(machines).map((machine) => {
    const values = task.map(
      (t) => columns[(t * machines + machine) % columns.length][rowOf(t, machine)],
    );
    return [`machine${machine}`, numberColumn(`Machine ${machine}`, "number", values)];
  });
  return {
    kind: "matrix",
    format: "Execution-time matrix",
    columns: { task: numberColumn("Task", "identifier", task), ...Object.fromEntries(times) },
    lines: task.map((t) => lines[rowOf(t, 0)]),
    origin: null,
    report,
  };
}
