import { InputError } from "../trace/errors";
import { counted } from "../trace/format";

const MEBIBYTE = 2 ** 20;

/** Input past these is refused. Below them, time and memory grow in proportion to it. */
export const LIMITS = {
  jobs: 20_000_000,
  columns: 2000,
  /** Of memory, as estimated from the cells and the distinct texts of all the files of one opening. */
  bytes: 2048 * MEBIBYTE,
  lineBytes: 16 * MEBIBYTE,
  bytesWithoutRecord: 64 * MEBIBYTE,
  nesting: 3,
  projectBytes: 16 * MEBIBYTE,
};

export type Limits = typeof LIMITS;

export const inMebibytes = (bytes: number) => `${bytes / MEBIBYTE} MiB`;

/** What a cell takes while it is read. */
export const CELL_BYTES = 8;

/** Less of the source would fit, so whoever shows the message adds how to open a slice of it. */
export class TooLargeError extends InputError {}

export function checkCount(count: number, limits: Limits): void {
  if (count > limits.jobs)
    throw new TooLargeError(`has more than the limit of ${counted(limits.jobs, "job")} or rows.`);
}

export function checkBytes(bytes: number, limits: Limits): void {
  if (bytes > limits.bytes)
    throw new TooLargeError(
      `would take more than the limit of ${LIMITS.bytes / 2 ** 30} GiB of memory.`,
    );
}

export function checkColumns(count: number, limits: Limits): void {
  if (count <= limits.columns) return;
  throw new InputError(
    `has more than the limit of ${counted(limits.columns, "column")}. Check that it has one job a row.`,
  );
}

export function tooLongError(what: "line" | "record", limits: Limits): InputError {
  return new InputError(
    `has a ${what} longer than the limit of ${inMebibytes(limits.lineBytes)}. Check that it is a log with one job a ${what}.`,
  );
}

export function noRecordsError(limits: Limits): InputError {
  return new InputError(
    `has ${inMebibytes(limits.bytesWithoutRecord)} without a single job record, which is the limit. Check that it is a log.`,
  );
}
