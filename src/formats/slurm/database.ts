import type { Column } from "../../trace/columns";
import { FIELDS, type Status } from "../../trace/fields";
import { JobDraft } from "../layouts/job-draft";
import { textColumn, withTexts } from "../layouts/other-columns";
import type { Part } from "../part";
import { RawColumn } from "../table/raw-column";
import type { RawTable } from "../table/raw-table";
import { numbersNamed, SLURM_NO_VALUE } from "../values/numbers";
import { SLURM_STATES } from "../values/statuses";
import { expandArrays } from "./arrays";
import {
  addSiteResources,
  readColumn,
  readListedCounts,
  readListedMemoryAndGpus,
} from "./resources";
import { jobId, markUnfinished, PER_CPU_FLAG } from "./sacct";

/** By the low byte of `state`, as in slurm.h. The other bits are flags. */
const STATES =
  "pending running running completed cancelled failed timeout failed preempted failed timeout failed".split(
    " ",
  ) as Status[];
const RESIZING = 0x2000;
/** Requeued, requeued and held, or resized: the job goes on in another row. */
const CONTINUED = 0x400 | 0x800 | RESIZING;
const REVOKED = 0x80000;
/** From 17.02 on, the flag is the top bit of 64. */
const WIDE_PER_CPU_FLAG = 2n ** 63n;

/** A dump of `<cluster>_job_table`, in which slurmdbd keeps its accounts. */
export function databaseJobs(table: RawTable): Part {
  for (const name of ["timelimit", "id_array_task", "het_job_offset"]) {
    const column = table.find(name);
    if (column) column.unknowns = [SLURM_NO_VALUE, SLURM_NO_VALUE + 1];
  }
  addSiteResources(table);
  const draft = new JobDraft(table, {
    format: "Slurm job table",
    columns: { requestedMemory: "" },
    guessesNames: true,
    units: { requestedTime: "min" },
    statusOfCode: (code) =>
      code & CONTINUED ? "preempted" : code & REVOKED ? "cancelled" : STATES[code & 0xff],
    log: { family: "slurm", exportsOverlap: true },
  });
  readListedCounts(draft);
  readListedMemoryAndGpus(draft);
  readRequestedMemory(draft);
  draft.leaveOutSuspension();
  markUnfinished(draft);
  const decoded = (field: "state" | "exitCode", name: string, decode: (code: number) => string) => {
    const column = table.find(name);
    if (!column?.hasNumbers) return;
    draft.details[field] = () =>
      withTexts(textColumn(FIELDS[field].label, column), (code) =>
        /^\d+$/.test(code) ? decode(Number(code)) : "",
      );
  };
  decoded("state", "state", stateOf);
  decoded("exitCode", "exit_code", exitCodeOf);
  for (const [row, deleted] of numbersNamed(table, "deleted").entries())
    if (deleted > 0) draft.drop(row, "leftOut", "marked as deleted");
  return expandArrays(draft.finish(sacctIds(table)), table.limits);
}

function stateOf(code: number): string {
  if (code & CONTINUED) return code & RESIZING ? "RESIZING" : "REQUEUED";
  return code & REVOKED ? "REVOKED" : (SLURM_STATES[code & 0xff] ?? "");
}

/** A wait status has the exit code in its second byte, and the signal in its first. */
const exitCodeOf = (status: number) =>
  status >= SLURM_NO_VALUE ? "" : `${(status >> 8) & 0xff}:${status & 0x7f}`;

/** `mem_req` is MiB for each node or, with its top bit set, for each CPU. */
function readRequestedMemory(draft: JobDraft): void {
  const signed = readColumn(draft.table, "mem_req", (text) => {
    if (!/^\d+$/.test(text)) return NaN;
    const flag = [WIDE_PER_CPU_FLAG, BigInt(PER_CPU_FLAG)].find((bit) => BigInt(text) >= bit);
    return flag ? Number(flag - BigInt(text)) : Number(text);
  });
  if (!signed) return;
  const [cpus, nodes] = [draft.numbers("requestedProcessors"), draft.numbers("nodes")];
  draft.fill("requestedMemory", (row) => signed[row] * (signed[row] < 0 ? -cpus[row] : nodes[row]));
}

/** Array tasks and the parts of a heterogeneous job get the ids that sacct gives them. */
function sacctIds(table: RawTable): Record<string, Column> {
  const [job, array, task, het, offset] =
    "id_job id_array_job id_array_task het_job_id het_job_offset"
      .split(" ")
      .map((name) => numbersNamed(table, name));
  if (table.settings.columns?.id || !array.some((id, row) => id > 0 || het[row] > 0)) return {};
  const lists = table.find("array_task_str");
  const ids = new RawColumn("id");
  for (let row = 0; row < table.count; row++) {
    const tasks = lists?.textAt(row).replace("\\N", "") ?? "";
    ids.add(
      jobId({
        job: job[row],
        array: array[row],
        task: task[row],
        tasks,
        het: het[row],
        offset: offset[row],
      }),
    );
  }
  return { id: textColumn(FIELDS.id.label, ids) };
}
