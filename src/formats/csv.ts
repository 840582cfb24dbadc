import { cellAt } from "../trace/columns";
import { csvLines } from "../trace/csv-lines";
import { FIELDS } from "../trace/fields";
import type { Jobs } from "../trace/jobs";
import { rowsInPieces } from "./format";

/** By default every job field, known or not, and then the trace's other columns. */
export function* writeCsv(
  jobs: Jobs,
  names = [...new Set([...Object.keys(FIELDS), ...jobs.names()])],
  order?: Uint32Array,
): Iterable<string> {
  const columns = names.map((name) => jobs.find(name));
  yield csvLines([names]);
  for (const rows of rowsInPieces(order?.length ?? jobs.count)) {
    yield csvLines(rows.map((row) => columns.map((column) => cellAt(column, order?.[row] ?? row))));
  }
}
