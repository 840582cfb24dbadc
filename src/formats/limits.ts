import type { Column } from "../trace/columns";
import { InputError } from "../trace/errors";
import { counted } from "../trace/format";

const MEBIBYTE = 2 ** 20;

/** Input past these is refused. Below them, time and memory grow in proportion to it. */
export const LIMITS = {
  jobs: 20_000_000,
  columns: 2000,
  /** Of memory, as estimated from the cells and the distinct texts of all the files of one opening. */
  bytes: 3072 * MEBIBYTE,
  lineBytes: 16 * MEBIBYTE,
  bytesWithoutRecord: 64 * MEBIBYTE,
  /** Of a file that is loaded whole: zip, xz, and Parquet from a pipe or an archive. */
  loadedBytes: 1024 * MEBIBYTE,
  /** Of a workbook, unpacked. */
  workbookBytes: 256 * MEBIBYTE,
  /** A slice is read this many rows at a time. */
  batchRows: 500_000,
  nesting: 3,
  projectBytes: 16 * MEBIBYTE,
};

export type Limits = typeof LIMITS;

export const inMebibytes = (bytes: number) => `${bytes / MEBIBYTE} MiB`;

/** So many of a table's columns may be fields, which are worked on at full width. */
const WIDE_COLUMNS = 15;

/** What a table takes on its way to being jobs, beside its stored values and its texts. */
export const tableBytes = (rows: number, columns: number) =>
  rows * (4 * columns + 8 * Math.min(columns, WIDE_COLUMNS));

/** What a distinct text takes: as bytes, as a string, and once more on its way to another thread. */
export const textBytes = (length: number) => 3 * length + 64;

/** What finished columns take, with the copy that is made to join or to sort them. */
export function bytesOf(columns: Record<string, Column>): number {
  let bytes = 0;
  for (const column of Object.values(columns)) {
    bytes += 2 * (column.kind === "text" ? column.codes : column.values).byteLength;
    if (column.kind === "text") for (const { length } of column.texts) bytes += textBytes(length);
  }
  return bytes;
}

/** It stops the whole opening, or a log would open with a piece missing. */
export class OpeningError extends InputError {}

/** Less of the source would fit, so whoever shows the message adds how to open a slice of it. */
export class TooLargeError extends OpeningError {}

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
