import { FIELDS, isField } from "../../trace/fields";
import type { Jobs } from "../../trace/jobs";
import { type ParquetColumn, parquetBytes } from "../../trace/parquet-bytes";
import { cellReader, columnToWrite, jobColumnNames, traceFacts } from "./csv";

function columnCalled(jobs: Jobs, name: string): ParquetColumn {
  const column = columnToWrite(jobs, name);
  const own = column?.kind === "number" ? column.unit : column && "text";
  const unit = own ?? (isField(name) ? FIELDS[name].unit : "text");
  return { name, unit, cellAt: cellReader(jobs, name, column) };
}

export const writeParquet = (jobs: Jobs, names: string[], more: ParquetColumn[] = []) =>
  parquetBytes([...names.map((name) => columnCalled(jobs, name)), ...more], jobs.count, jobs.clock);

/** The columns of our CSV. Its times are dates, so the trace's facts are given on the Unix clock. */
export function writeJobsParquet(jobs: Jobs, others = jobs.names()) {
  const { clock, machineSize, opensAt } = jobs;
  const facts = traceFacts({
    clock: { ...clock, origin: 0 },
    machineSize,
    opensAt: opensAt === undefined ? undefined : opensAt + (clock.origin ?? 0),
  });
  const constants = facts.map(
    ([name, value]): ParquetColumn => ({ name, unit: "count", cellAt: () => value }),
  );
  return writeParquet(jobs, jobColumnNames(others), constants);
}
