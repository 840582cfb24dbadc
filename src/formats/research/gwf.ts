import { countAtMost } from "../../math/order";
import { hasKnownValue, pickRows } from "../../trace/columns";
import { InputError } from "../../trace/errors";
import { FIELDS } from "../../trace/fields";
import { textColumn } from "../layouts/other-columns";
import type { Part } from "../part";
import { SWF_FIELDS, type SwfRows, UNKNOWN } from "../swf/layout";
import { swfPart } from "../swf/read";
import type { RawTable } from "../table/raw-table";
import { numbersOf } from "../values/numbers";

/** The first eleven fields are SWF's, with its units. */
const NUMBERS = 11;
const TEXTS = { user: 11, group: 12, executable: 13, queue: 14, partition: 15, project: 28 };
const OTHERS = { originSite: 16, lastRunSite: 17, jobStructure: 18, virtualOrganisation: 27 };

/** The Grid Workloads Archive's format: SWF with Unix times, names in place of numbers, and more fields. */
export function gwfJobs(table: RawTable): Part {
  if (table.columns.length < 29)
    throw new InputError("has fewer than the 29 fields of GWF. Choose another format.");
  const { lines, report } = table;
  for (const column of table.columns) column.unknowns = [UNKNOWN];
  const unknown = new Float64Array(table.count).fill(UNKNOWN);
  const numbers = SWF_FIELDS.map((field, i) => [
    field,
    i < NUMBERS
      ? numbersOf(table, table.columns[i]).map((n) => (Number.isNaN(n) ? UNKNOWN : n))
      : unknown,
  ]);
  const comments = table.preamble.map((line) => line.replace(/^#/, ""));
  const part = swfPart(
    { ...Object.fromEntries(numbers), line: lines } as SwfRows,
    comments,
    report,
    "unix",
  );
  const rows = new Uint32Array(part.lines).map((line) => countAtMost(lines, line) - 1);
  for (const [name, i] of Object.entries({ ...TEXTS, ...OTHERS })) {
    const label = name in TEXTS ? FIELDS[name as keyof typeof TEXTS].label : name;
    const column = pickRows(textColumn(label, table.columns[i]), rows);
    if (hasKnownValue(column)) part.columns[name] = column;
  }
  return { ...part, format: "GWF", log: { family: "gwf", machines: [], layout: "" } };
}
