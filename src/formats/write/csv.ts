import { type Cell, type Column, cellAt, numberColumn } from "../../trace/columns";
import { csvLines } from "../../trace/csv-lines";
import { FIELDS, isField, RUNTIME_SO_FAR } from "../../trace/fields";
import { expandHosts } from "../../trace/hosts";
import { elapsedTimes, type Jobs } from "../../trace/jobs";
import { isDetail } from "../table/detail-names";
import { type Facts, TRACE_COLUMNS } from "../trace-columns";
import { rowsInPieces } from "./pieces";

/** Every job field, known or not, with the other columns before the details. */
export function jobColumnNames(others: string[]): string[] {
  const names = new Set([
    ...[...Object.keys(FIELDS), ...others].filter(
      (name) => name !== RUNTIME_SO_FAR && !isDetail(name),
    ),
    ...Object.keys(FIELDS).filter(isDetail),
  ]);
  return [...names];
}

export const traceFacts = (trace: Facts) =>
  Object.entries(TRACE_COLUMNS)
    .map(([name, factOf]): Constant => [name, factOf(trace)])
    .filter(([, fact]) => fact !== null);

export const writeJobsCsv = (jobs: Jobs, others = jobs.names()) =>
  writeCsv(jobs, jobColumnNames(others), undefined, traceFacts(jobs));

type Constant = [name: string, value: Cell];

export function* writeCsv(
  jobs: Jobs,
  names: string[],
  order?: Uint32Array,
  constants: Constant[] = [],
): Iterable<string> {
  const columns = names.map((name) => cellReader(jobs, name, columnToWrite(jobs, name)));
  const last = constants.map(([, value]) => value);
  const cellsOf = (row: number) => columns.map((cellIn) => cellIn(row)).concat(last);
  yield csvLines([[...names, ...constants.map(([name]) => name)]]);
  for (const rows of rowsInPieces(order?.length ?? jobs.count))
    yield csvLines(rows.map((row) => cellsOf(order?.[row] ?? row)));
}

/** Gives a column's cells as they leave the program, which is with the ranges of hosts expanded. */
export function cellReader(jobs: Jobs, name: string, column?: Column): (row: number) => Cell {
  if (name !== "hosts" || column?.kind !== "text" || jobs.unit("submit") !== "time")
    return (row) => cellAt(column, row);
  return (row) => {
    const list = column.texts[column.codes[row]] ?? null;
    return list?.includes("[") ? expandHosts(list).join() : list;
  };
}

/** As in a scheduler's own log, a running job has its time so far for a run time. */
export function columnToWrite(jobs: Jobs, name: string): Column | undefined {
  if (name === "runtime" && jobs.find(RUNTIME_SO_FAR))
    return numberColumn(name, "duration", elapsedTimes(jobs));
  return isField(name) && !jobs.names().includes(name) ? undefined : jobs.find(name);
}
