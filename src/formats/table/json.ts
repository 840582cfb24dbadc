import { InputError } from "../../trace/errors";
import type { Part } from "../format";
import type { Input } from "../input";
import { interpret } from "../layouts/layouts";
import { JSON_FORMS } from "./json-forms";
import { eachRecord } from "./json-records";
import { flattened, type JsonReading } from "./json-values";
import { RawTable } from "./raw-table";

export async function readJson(input: Input): Promise<Part> {
  const table = new RawTable(input);
  const form = JSON_FORMS.find(({ mark }) => mark.test(input.head));
  const reading: JsonReading = form
    ? (await form.load())(table)
    : {
        take: (record, line) => table.addRecord(flattened(record), line),
        finish: () => interpret(table),
      };
  const rest = await eachRecord(input, table, reading.take);
  if (table.report.read === 0) {
    throw new InputError(
      'is JSON with no list of records. It should have an object for each job, as pandas writes with orient="records".',
    );
  }
  return reading.finish(rest);
}
