import type { FieldName, Status } from "../../trace/fields";
import { FIELD_UNITS, JobDraft } from "../layouts/job-draft";
import type { Part } from "../part";
import type { RawCell } from "../table/raw-column";
import type { RawTable } from "../table/raw-table";

/** A job as a reader hands it over: times as Unix times or dates, the rest in the fields' own units. */
export type JobRecord = Partial<
  Record<Exclude<FieldName, "status"> | "start" | "end" | "exitStatus" | "host", RawCell>
> & {
  status?: Status;
};

/** Makes jobs of a table of such records. */
export function recordedJobs(
  table: RawTable,
  format: string,
  log: { family: string; machines?: string[] },
): Part {
  const columns = { status: "status", hosts: "hosts", state: "state", exitCode: "exitStatus" };
  return new JobDraft(table, { format, columns, units: FIELD_UNITS, internal: true, log }).finish();
}

/** NaN for what is absent or empty, where `Number` gives zero. */
export const numberIn = (value: unknown) => (value === "" || value === null ? NaN : Number(value));
