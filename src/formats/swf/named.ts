import type { Part } from "../part";
import type { RawTable } from "../table/raw-table";
import { numbersOf } from "../values/numbers";
import { SWF_FIELDS, type SwfRows, UNKNOWN } from "./layout";
import { swfPart } from "./read";

/** SWF as R and spreadsheets save it: a table of the 18 fields in order, under any names. */
export function namedSwf(table: RawTable): Part {
  const columns = table.columns.filter(({ name, isEmpty }) => !(isEmpty && /^\d+$/.test(name)));
  const fields = columns.slice(-SWF_FIELDS.length);
  const numbers = SWF_FIELDS.map((field, i) => {
    const values = fields[i]
      ? numbersOf(table, fields[i])
      : new Float64Array(table.count).fill(NaN);
    return [field, values.map((value) => (Number.isNaN(value) ? UNKNOWN : value))];
  });
  table.reading.columns = Object.fromEntries(fields.map(({ name }, i) => [SWF_FIELDS[i], name]));
  const comments = table.preamble
    .filter((line) => line.startsWith(";"))
    .map((line) => line.slice(1));
  const rows = { ...Object.fromEntries(numbers), line: table.lines } as SwfRows;
  return swfPart(rows, comments, table.report);
}
