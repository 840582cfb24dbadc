import { InputError } from "../../trace/errors";
import type { Input } from "../input";
import { interpret } from "../layouts/layouts";
import type { Part } from "../part";
import { inBatches } from "../slice/batches";
import { eachRecord } from "./json-records";
import { flattened, type JsonReading } from "./json-values";
import { RawTable } from "./raw-table";

interface JsonForm {
  /** What the start of such a file has. */
  mark: RegExp;
  load(): Promise<(table: RawTable) => JsonReading>;
}

const withKeys = (...keys: string[]) =>
  new RegExp(`^${keys.map((key) => `(?=[^]*?"(${key})"\\s*:)`).join("")}`);

/** The tools whose JSON needs more than its keys taken for column names. */
const JSON_FORMS: JsonForm[] = [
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

export async function readJson(input: Input): Promise<Part> {
  const table = new RawTable(input);
  const form = JSON_FORMS.find(({ mark }) => mark.test(input.head));
  const reading: JsonReading = form
    ? (await form.load())(table)
    : {
        take: (record, line) => table.addRecord(flattened(record), line),
        jobsOf: interpret,
      };
  const finish = "finish" in reading ? reading.finish : inBatches(input, table, reading.jobsOf);
  const rest = await eachRecord(input, table, reading.take);
  if (table.report.read === 0) {
    throw new InputError(
      'is JSON with no list of records. It should have an object for each job, as pandas writes with orient="records".',
    );
  }
  return finish(rest);
}
