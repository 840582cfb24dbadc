import type { Numbers } from "../math/numbers";
import type { Column } from "../trace/columns";
import type { DatasetKind, TablePreview } from "../trace/trace";
import type { Input } from "./input";
import type { Report } from "./report";
import type { RawTable } from "./table/raw-table";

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
  log?: Log;
  /** For a file that can open alone, but adds columns to another file's jobs if opened with it. */
  supplement?: { fits(part: Part, other: Part): boolean; foldInto(part: Part, other: Part): void };
  preview?: TablePreview;
  report: Report;
}

interface Format {
  id: string;
  title: string;
}

/** A file format: it turns bytes into records. */
export interface Reader extends Format {
  /** Judges by the start of the content, never by the file's name. */
  recognises(head: string): boolean;
  /** It gives a table, whose meaning a layout then decides. */
  tabular?: boolean;
  load(): Promise<(input: Input) => Promise<Part>>;
}

/** An interpretation of a table's columns, such as sacct's. */
export interface Layout extends Format {
  recognises(table: RawTable): boolean;
  load(): Promise<(table: RawTable) => Part>;
}
