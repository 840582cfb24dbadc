import type { Limits } from "./limits";
import type { Part } from "./part";
import type { Report } from "./report";
import type { Scanners } from "./scanners";
import type { ImportSettings } from "./settings";
import type { Chunks, Stored } from "./streams";

/** One file, out of any containers. An InputError about it continues a sentence that starts with its name. */
export interface Input {
  chunks: Chunks;
  /** Its start, as text. */
  head: string;
  /** The same bytes, if they are a file in no container. */
  stored?: Stored;
  /** Other threads that can help to read it. */
  scanners?: Scanners;
  /** Set where only a slice of it is kept. */
  batches?: Batches;
  limits: Limits;
  settings: ImportSettings;
  reopening?: Reopening;
  report: Report;
}

/** What a project has stored about a source. Release 0.1.0 did not store the `kind`. */
export interface Reopening {
  kind?: string;
}

/** Where a file's rows go, a batch at a time, when only a slice of it is kept. */
export interface Batches {
  /** `make` is called when the batch's turn comes: before the file's next chunk, or in `drain`. */
  add(make: () => Part | Promise<Part>): void;
  drain(): Promise<void>;

  // For a file whose index lets it be read in parts.
  /** Whether a column of the jobs is needed. */
  needs(name: string): boolean;
  /** Call it if a column is not read at all. */
  noteUnreadColumn(name: string): void;
  /** What every job of the slice must pass, as it is understood for the jobs of a sample. */
  conditions(sample: Part): Condition[];
  /** Accounts for rows that cannot be in the slice, which were submitted between two times. */
  skip(rows: { first: number; count: number; from: number; to: number }): void;
}

/** As in `submit >= 86400`. A time is on the file's own clock. */
export interface Condition {
  field: string;
  operator: string;
  value: number | string;
}
