import { InputError } from "../trace/errors";
import { counted } from "../trace/format";

const MEBIBYTE = 2 ** 20;

/** Input past these is refused. Below them, time and memory grow in proportion to it. */
export const LIMITS = {
  jobs: 20_000_000,
  columns: 2000,
  lineBytes: 16 * MEBIBYTE,
  bytesWithoutRecord: 64 * MEBIBYTE,
  nesting: 3,
  projectBytes: 16 * MEBIBYTE,
};

export type Limits = typeof LIMITS;

export const inMebibytes = (bytes: number) => `${bytes / MEBIBYTE} MiB`;

export function checkCount(count: number, limits: Limits, noun = "job"): void {
  if (count <= limits.jobs) return;
  throw new InputError(
    `has more than the limit of ${counted(limits.jobs, noun)}. Split it by period, and open one part.`,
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
