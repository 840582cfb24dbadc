import type { Clock } from "../math/calendar";
import type { Column } from "./columns";

/** Jobs in submission order, as plain data that can cross between threads. */
export interface JobData {
  count: number;
  /** A field that no job has is absent. */
  columns: Record<string, Column>;
  clock: Clock;
  /** The number of processors that the log says its machine has. */
  machineSize: number | null;
}

/** Rows that did not become a job of their own, for one reason. */
export interface RowTally {
  reason: string;
  count: number;
  /** The line numbers of the first few. */
  lines: number[];
}

/** Rows read = jobs + rows folded into a job + rows left out. */
export interface RowAccount {
  read: number;
  folded: RowTally[];
  leftOut: RowTally[];
}

export interface Fact {
  key: string;
  value: string;
}

export interface TraceInfo {
  name: string;
  format: string;
  synthetic: boolean;
  rows: RowAccount;
  /** What the file's header says, in its order. */
  facts: Fact[];
  /** Whom the header asks users of the data to thank. */
  credit: string | null;
  warnings: string[];
}

export interface Trace {
  info: TraceInfo;
  jobs: JobData;
}
