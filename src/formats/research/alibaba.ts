import { max } from "d3-array";
import { FIELDS } from "../../trace/fields";
import { dropTotals } from "../layouts/conventions";
import { JobDraft } from "../layouts/job-draft";
import { textColumn } from "../layouts/other-columns";
import { seriesPart } from "../layouts/series";
import type { Part } from "../part";
import type { RawTable } from "../table/raw-table";
import { numbersNamed } from "../values/numbers";
import { statusCode } from "../values/statuses";

const TASK_NAMES =
  "task_name instance_num job_name task_type status start_time end_time plan_cpu plan_mem";
const USAGE_NAMES =
  "machine_id time_stamp cpu_util_percent mem_util_percent mem_gps mkpi net_in net_out disk_io_percent";
export const BATCH_TASKS = "Alibaba batch tasks";
export const PERCENT_A_CORE = 100;
const MILLI = 1000;
export const INVALID_READINGS = [-1, 101];

export function forgetZeroTimes(draft: JobDraft): void {
  for (const times of [draft.numbers("start"), draft.numbers("end")]) {
    for (let row = 0; row < times.length; row++) times[row] ||= NaN;
  }
}

/** A job is one task, with all its instances. The log has no submission times. */
export function batchTasks(table: RawTable): Part {
  if (table.headless) table.rename(TASK_NAMES.split(" "));
  const draft = new JobDraft(table, {
    format: BATCH_TASKS,
    columns: { name: "task_name", tasks: "instance_num" },
    units: { time: "s" },
    log: { machines: ["Alibaba 2018"] },
  });
  forgetZeroTimes(draft);
  const [instances, cpu] = [numbersNamed(table, "instance_num"), numbersNamed(table, "plan_cpu")];
  draft.fill("processors", (row) => (instances[row] * cpu[row]) / PERCENT_A_CORE);
  const [job, task] = [table.find("job_name"), table.find("task_name")];
  const codes = new Int32Array(table.count).map((_, row) => row);
  const texts = Array.from(codes, (row) => `${job?.textAt(row)}/${task?.textAt(row)}`);
  return draft.finish({ id: { kind: "text", label: FIELDS.id.label, codes, texts } });
}

export function gpuPods(table: RawTable): Part {
  const draft = new JobDraft(table, {
    format: "Alibaba GPU pods",
    columns: {
      id: "name",
      start: "scheduled_time",
      end: "deletion_time",
      status: "pod_phase",
      requestedMemory: "memory_mib",
      gpus: "",
    },
    units: { time: "s" },
    redundant: "cpumilli gpumilli numgpu",
  });
  const [cpu, gpus, share] = ["cpu_milli", "num_gpu", "gpu_milli"].map((name) =>
    numbersNamed(table, name),
  );
  draft.fill("processors", (row) => cpu[row] / MILLI);
  draft.fill("gpus", (row) => (gpus[row] === 1 && share[row] > 0 ? share[row] / MILLI : gpus[row]));
  // Most pods that are listed as running were deleted within the trace, with no word on how they ended.
  const end = draft.numbers("end");
  dropTotals(draft);
  const last = max(end, (time, row) => (draft.dropped[row] ? NaN : time)) ?? NaN;
  for (let row = 0; row < end.length; row++) {
    if (draft.status[row] === statusCode("running") && end[row] < last) draft.status[row] = NaN;
  }
  const phase = table.find("pod_phase");
  return draft.finish(phase && { pod_phase: textColumn("Pod phase", phase) });
}

export function machineUsage(table: RawTable): Part {
  if (table.headless) table.rename(USAGE_NAMES.split(" "));
  for (const column of table.columns.slice(2)) column.unknowns = INVALID_READINGS;
  return seriesPart(table, {
    format: "Alibaba machine usage",
    time: table.find("time_stamp"),
    unit: "s",
    key: table.find("machine_id"),
  });
}
