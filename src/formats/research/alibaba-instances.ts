import { type Column, cellAt, numberColumn } from "../../trace/columns";
import { FIELDS } from "../../trace/fields";
import { JobDraft } from "../layouts/job-draft";
import type { Part } from "../part";
import type { RawTable } from "../table/raw-table";
import { numbersNamed } from "../values/numbers";
import { BATCH_TASKS, forgetZeroTimes, INVALID_READINGS, PERCENT_A_CORE } from "./alibaba";

const FORMAT = "Alibaba batch instances";
const NAMES =
  "instance_name task_name job_name task_type status start_time end_time machine_id seq_no total_seq_no cpu_avg cpu_max mem_avg mem_max";

/** A job is one try of one instance. What it asked for is in the table of tasks. */
export function batchInstances(table: RawTable): Part {
  if (table.headless) table.rename(NAMES.split(" "));
  for (const name of ["cpu_avg", "cpu_max", "mem_avg", "mem_max"]) {
    const column = table.find(name);
    // 101 is a valid use of CPU, at just over one core.
    if (column) column.unknowns = name.startsWith("cpu") ? [-1] : INVALID_READINGS;
  }
  const draft = new JobDraft(table, {
    format: FORMAT,
    columns: {
      id: "instance_name",
      name: "task_name",
      hosts: "machine_id",
      memory: "",
      cpuTime: "",
    },
    statusWords: { interrupted: "preempted", ready: "pending" },
    units: { time: "s" },
    log: { machines: ["Alibaba 2018"] },
  });
  forgetZeroTimes(draft);
  const [start, end, cpu] = [
    draft.numbers("start"),
    draft.numbers("end"),
    numbersNamed(table, "cpu_avg"),
  ];
  draft.fill("cpuTime", (row) => ((end[row] - start[row]) * cpu[row]) / PERCENT_A_CORE);
  return { ...draft.finish(), supplement };
}

const supplement: Part["supplement"] = {
  fits: (_, { format }) => format === FORMAT || format === BATCH_TASKS,
  combine(parts, tables) {
    if (tables.length === 0) {
      parts[0].report.warnings.push(
        "Instances do not say what they asked for. Open batch_task together with this file to add that.",
      );
      return parts;
    }
    const tasks = new Map(
      tables.flatMap((table) =>
        Array.from(table.lines, (line, row) => [
          cellAt(table.columns.id, row),
          { table, line, row, isUsed: false },
        ]),
      ),
    );
    for (const { columns, lines } of parts) {
      const own = Array.from(lines, (_, row) =>
        tasks.get(`${cellAt(columns.job_name, row)}/${cellAt(columns.name, row)}`),
      );
      const planned = (name: string) =>
        Float64Array.from(own, (task) =>
          Number((task && cellAt(task.table.columns[name], task.row)) ?? NaN),
        );
      const added: Record<string, Column> = {
        processors: numberColumn(
          FIELDS.processors.label,
          "count",
          planned("plan_cpu").map((cpu) => cpu / PERCENT_A_CORE),
        ),
        plan_cpu: numberColumn("plan_cpu", "number", planned("plan_cpu")),
        plan_mem: numberColumn("plan_mem", "number", planned("plan_mem")),
      };
      Object.assign(columns, added);
      for (const task of own) if (task) task.isUsed = true;
    }
    for (const { table, line, isUsed } of tasks.values())
      if (isUsed) table.report.folded.add("a task, whose instances are the jobs", line);
      else table.report.leftOut.add("a task with no instance at hand", line);
    return parts;
  },
};
