import type { JsonReading } from "./json-values";
import type { RawTable } from "./raw-table";

interface JsonForm {
  /** What the start of such a file has. */
  mark: RegExp;
  load(): Promise<(table: RawTable) => JsonReading>;
}

const withKeys = (...keys: string[]) =>
  new RegExp(`^${keys.map((key) => `(?=[^]*?"(${key})"\\s*:)`).join("")}`);

/** The tools whose JSON needs more than its keys taken for column names. */
export const JSON_FORMS: JsonForm[] = [
  {
    mark: withKeys("job_id", "time", "submission"),
    load: async () => (await import("../slurm/json")).sacctJson,
  },
  {
    mark: withKeys("job_number", "submission_time", "qname|owner"),
    load: async () => (await import("../schedulers/grid-engine")).gridEngineJson,
  },
  {
    mark: withKeys("ClusterId", "QDate"),
    load: async () => (await import("../schedulers/htcondor")).condorJson,
  },
  {
    mark: new RegExp(
      `${withKeys("nb_res|profiles").source}|${withKeys("subtime", "res", "profile").source}`,
    ),
    load: async () => (await import("../research/batsim")).batsimWorkload,
  },
  {
    mark: withKeys("submitted_time", "attempts"),
    load: async () => (await import("../research/philly")).phillyLog,
  },
];
