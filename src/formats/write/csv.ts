import { type Cell, type Column, cellAt, numberColumn } from "../../trace/columns";
import { csvLines } from "../../trace/csv-lines";
import { FIELDS, isField, RUNTIME_SO_FAR } from "../../trace/fields";
import { elapsedTimes, type Jobs } from "../../trace/jobs";
import { TRACE_COLUMNS } from "../trace-columns";
import { rowsInPieces } from "./pieces";

/** Every job field, known or not, then the given columns, and then what it takes to read them back. */
export function writeJobsCsv(jobs: Jobs, others = jobs.names()): Iterable<string> {
  const names = new Set([
    ...Object.keys(FIELDS),
    ...others.filter((name) => name !== RUNTIME_SO_FAR),
  ]);
  const facts = Object.entries(TRACE_COLUMNS)
    .map(([name, factOf]): Constant => [name, factOf(jobs)])
    .filter(([, fact]) => fact !== null);
  return writeCsv(jobs, [...names], undefined, facts);
}

type Constant = [name: string, value: Cell];

export function* writeCsv(
  jobs: Jobs,
  names: string[],
  order?: Uint32Array,
  constants: Constant[] = [],
): Iterable<string> {
  const columns = names.map((name) => columnToWrite(jobs, name));
  const last = constants.map(([, value]) => value);
  const cellsOf = (row: number) => columns.map((column) => cellAt(column, row)).concat(last);
  yield csvLines([[...names, ...constants.map(([name]) => name)]]);
  for (const rows of rowsInPieces(order?.length ?? jobs.count))
    yield csvLines(rows.map((row) => cellsOf(order?.[row] ?? row)));
}

/** As in a scheduler's own log, a running job has its time so far for a run time. */
function columnToWrite(jobs: Jobs, name: string): Column | undefined {
  if (name === "runtime" && jobs.find(RUNTIME_SO_FAR))
    return numberColumn(name, "duration", elapsedTimes(jobs));
  return isField(name) && !jobs.names().includes(name) ? undefined : jobs.find(name);
}
