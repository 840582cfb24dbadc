import { FIELD_UNITS, JobDraft } from "../layouts/job-draft";
import { seriesPart } from "../layouts/series";
import type { Part } from "../part";
import type { RawTable } from "../table/raw-table";

// Published tables that differ from any other only in their names and units.

export function workflowTasks(table: RawTable): Part {
  for (const column of table.columns) column.unknowns = [-1];
  return new JobDraft(table, {
    format: "Workflow Trace Archive",
    columns: { processors: "resource_amount_requested", requestedMemory: "" },
    units: { time: "ms", duration: "ms" },
  }).finish();
}

/** In Acme's Kalos log the duration counts from the submission, so it is worked out again. */
export function gpuLog(table: RawTable): Part {
  const isHelios = table.has("vc");
  return new JobDraft(table, {
    format: isHelios ? "Helios" : "Acme",
    columns: { wait: "queue", partition: "vc", runtime: isHelios ? "duration" : "" },
    units: FIELD_UNITS,
    redundant: "duration",
  }).finish();
}

export function pm100(table: RawTable): Part {
  return new JobDraft(table, {
    format: "PM100",
    columns: {
      processors: "num_cores_alloc",
      requestedProcessors: "num_cores_req",
      nodes: "num_nodes_alloc",
      gpus: "num_gpus_alloc",
      requestedMemory: "",
      exitCode: "derived_ec",
    },
    units: { duration: "s", requestedTime: "min" },
  }).finish();
}

export function fData(table: RawTable): Part {
  return new JobDraft(table, {
    format: "F-DATA",
    columns: {
      submit: "adt",
      start: "sdt",
      end: "edt",
      processors: "cnumat",
      requestedProcessors: "cnumr",
      nodes: "nnuma nnumr",
      requestedTime: "elpl",
      exitCode: "ec",
      priority: "pri",
    },
    units: FIELD_UNITS,
  }).finish();
}

/** Its times are Unix seconds, whatever their heading says. */
export function bitbrains(table: RawTable): Part {
  return seriesPart(table, { format: "Bitbrains", time: table.find("Timestamp [ms]"), unit: "s" });
}
