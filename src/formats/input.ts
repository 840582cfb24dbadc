import type { Limits } from "./limits";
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
  limits: Limits;
  settings: ImportSettings;
  reopening?: Reopening;
  report: Report;
}

/** What a project has stored about a source. Release 0.1.0 did not store the `kind`. */
export interface Reopening {
  kind?: string;
}
