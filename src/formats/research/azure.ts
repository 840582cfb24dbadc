import { JobDraft } from "../layouts/job-draft";
import { seriesPart } from "../layouts/series";
import type { Part } from "../part";
import type { RawTable } from "../table/raw-table";

const VM_NAMES =
  "id subscription deployment start end max_cpu average_cpu p95_max_cpu category cores memory_gb";

/** A VM is a job that starts when it is created. The largest sizes are written as `>24`, and are unknown. */
export function vmTable(table: RawTable): Part {
  table.rename(VM_NAMES.split(" "));
  const columns = { user: "subscription", requestedMemory: "memory_gb" };
  return new JobDraft(table, { format: "Azure VMs", columns, units: { time: "s" } }).finish();
}

export function cpuReadings(table: RawTable): Part {
  table.rename(["Time", "VM", "Least CPU [%]", "Most CPU [%]", "Mean CPU [%]"]);
  const [time, key] = table.columns;
  return seriesPart(table, { format: "Azure CPU readings", time, key, unit: "s" });
}
