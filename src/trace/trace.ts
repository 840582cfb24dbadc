import type { Clock } from "../math/calendar";
import type { Stretch } from "../math/stretches";
import type { Cluster } from "./cluster/tables";
import type { Column } from "./columns";

/** A series, a matrix and a side table are columns too, so rules, projects and exports serve all. */
export type DatasetKind = "jobs" | "series" | "matrix" | "table";

/** Jobs in submission order, or another kind's rows, as plain data that can cross between threads. */
export interface JobData {
  count: number;
  /** A field that no job has is absent. */
  columns: Record<string, Column>;
  clock: Clock;
  /** The machine's processors, from the import settings or else the log. */
  machineSize: number | null;
  /** `machineSize` was set by the user, and not read from the log. */
  isMachineSizeSet?: boolean;
  /** Jobs submitted before this were present when the log began, and do not count as arrivals. */
  opensAt?: number;
  /** The time that the log covers, minus what rules remove. If unset, it is found from the jobs. */
  cover?: Stretch[];
  /** The expressions that chose these jobs from their files, if only a slice was opened. */
  slice?: string[];
  /** Slurm wrote the log. */
  isFromSlurm?: boolean;
  /** The rows were generated, and not recorded. */
  synthetic?: boolean;
}

/** Rows that did not become a job of their own, for one reason. */
export interface RowTally {
  reason: string;
  count: number;
  /** The line numbers of the first few. */
  lines: number[];
  /** The start of the first one. */
  example?: string;
  /** Where several files were merged, the one that `lines` are in. */
  file?: string;
}

/** Rows read = jobs + rows folded into a job + rows left out. */
export interface RowAccount {
  read: number;
  /** What `lines` count: a JSON document and a Parquet file have no lines. */
  numbered: "line" | "record";
  folded: RowTally[];
  leftOut: RowTally[];
}

export interface Fact {
  key: string;
  value: string;
}

/** The first rows of a table, with the column and the unit that each job field was read from. */
export interface TablePreview {
  names: string[];
  rows: string[][];
  columns: Record<string, string>;
  units: Record<string, string>;
  /** The words in the status column, each with its default meaning, if any. */
  statuses?: { word: string; rows: number; defaultMeaning?: string }[];
}

export interface TraceInfo {
  name: string;
  kind: DatasetKind;
  format: string;
  /** The files that it was read from, with their paths inside archives. */
  parts: string[];
  /** How many rows have a value in each column. */
  known: Record<string, number>;
  /** Present for a table whose columns the user may choose. */
  preview?: TablePreview;
  synthetic: boolean;
  rows: RowAccount;
  /** What the file's header says, in its order. */
  facts: Fact[];
  /** Whom the header asks users of the data to thank. */
  credit: string | null;
  warnings: string[];
  /** What the files say of a cluster: all that they hold, or what was opened together with a log. */
  cluster?: Cluster;
}

export interface Trace {
  info: TraceInfo;
  jobs: JobData;
}
