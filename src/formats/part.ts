import type { Numbers } from "../math/numbers";
import type { Cluster } from "../trace/cluster/tables";
import type { Column } from "../trace/columns";
import { InputError } from "../trace/errors";
import type { DatasetKind, TablePreview } from "../trace/trace";
import type { Report } from "./report";

/** What it takes to tell whether two files are of one log, and to merge them. */
export interface Log {
  /** Only parts of one family merge. */
  family: string;
  /** The clusters or servers that the file names. */
  machines: string[];
  /** Its columns, in any form that is equal for equal ones. */
  layout: string;
  /** For a family whose parts are not jobs until they are joined. */
  join?(parts: Part[]): Part;
  /** Rows with the same cluster, id and submission time are one job, and the most advanced is kept. */
  exportsOverlap?: boolean;
}

/** What one file holds. Jobs need not be in order yet, and may repeat. */
export interface Part {
  kind: DatasetKind;
  format: string;
  columns: Record<string, Column>;
  /** Where each row came from. */
  lines: Numbers;
  /** The Unix time of the clock's zero, or null if it has no date. */
  origin: number | null;
  /** If the file states them. */
  zone?: string;
  machineSize?: number;
  /** Jobs submitted before this were present already, and do not count as arrivals. */
  opensAt?: number;
  /** The dates have no time zone, so the zone setting changes the moments that they mean. */
  localDates?: boolean;
  isSortedAndUnique?: boolean;
  /** It is a slice of a file in which some job has a CPU time above zero. */
  measuresCpuTime?: boolean;
  log?: Log;
  /** For a file that can open alone, but is combined with another table of its log if opened with it. */
  supplement?: {
    fits(part: Part, other: Part): boolean;
    /** The parts of the dataset, from all such files and any `others`. */
    combine(parts: Part[], others: Part[]): Part[];
  };
  preview?: TablePreview;
  cluster?: Cluster;
  report: Report;
}

/** No row is a job. In a file that is read in batches, this may be true of one batch alone. */
export class NoJobsError extends InputError {}

export function measuresCpuTime({ columns: { cpuTime }, measuresCpuTime = false }: Part): boolean {
  return (
    measuresCpuTime || (cpuTime?.kind === "number" && cpuTime.values.some((seconds) => seconds > 0))
  );
}
