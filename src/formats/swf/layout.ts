import type { Numbers } from "../../math/numbers";

/** The fields of a row of the Standard Workload Format, version 2.2, in order. */
export const SWF_FIELDS = [
  "id",
  "submit",
  "wait",
  "runtime",
  "processors",
  "cpuTime",
  "memory",
  "requestedProcessors",
  "requestedTime",
  "requestedMemory",
  "status",
  "user",
  "group",
  "executable",
  "queue",
  "partition",
  "precedingJob",
  "thinkTime",
] as const;

export type SwfField = (typeof SWF_FIELDS)[number];

/** The numbers as the file has them, and the line that each row came from. */
export type SwfRows = Record<SwfField | "line", Numbers>;

export const UNKNOWN = -1;
export const KILOBYTES_IN_A_MEBIBYTE = 1024;

export const STATUS = {
  failed: 0,
  completed: 1,
  piece: 2,
  lastPieceCompleted: 3,
  lastPieceFailed: 4,
  cancelled: 5,
};

export function allUnknown(written: Numbers): boolean {
  for (let row = 0; row < written.length; row++) if (written[row] !== UNKNOWN) return false;
  return true;
}

export function rowText(rows: SwfRows, row: number): string {
  return SWF_FIELDS.map((field) => rows[field][row]).join(" ");
}
