import { type Column, cellAt, numberColumn } from "../../trace/columns";
import { csvLines } from "../../trace/csv-lines";
import { FIELDS, isField, SO_FAR } from "../../trace/fields";
import { elapsedTimes, type Jobs } from "../../trace/jobs";
import { rowsInPieces } from "./pieces";

/** Every job field, known or not, and then the given columns. */
export function withAllFields(names: string[]): string[] {
  return [...new Set([...Object.keys(FIELDS), ...names.filter((name) => name !== SO_FAR)])];
}

export function* writeCsv(
  jobs: Jobs,
  names = withAllFields(jobs.names()),
  order?: Uint32Array,
): Iterable<string> {
  const columns = names.map((name) => columnToWrite(jobs, name));
  yield csvLines([names]);
  for (const rows of rowsInPieces(order?.length ?? jobs.count)) {
    yield csvLines(rows.map((row) => columns.map((column) => cellAt(column, order?.[row] ?? row))));
  }
}

/** As in a scheduler's own log, a running job has its time so far for a run time. */
function columnToWrite(jobs: Jobs, name: string): Column | undefined {
  if (name === "runtime" && jobs.find(SO_FAR))
    return numberColumn(name, "duration", elapsedTimes(jobs));
  return isField(name) && !jobs.names().includes(name) ? undefined : jobs.find(name);
}
