import type { Limits } from "./limits";
import type { Report } from "./report";
import type { ImportSettings } from "./settings";
import type { Chunks } from "./streams";

/** One file, out of any containers. An InputError about it continues a sentence that starts with its name. */
export interface Input {
  chunks: Chunks;
  /** Its start, as text. */
  head: string;
  limits: Limits;
  settings: ImportSettings;
  reopening?: Reopening;
  report: Report;
}

/** What a project has stored about a source. Release 0.1.0 did not store the `kind`. */
export interface Reopening {
  kind?: string;
}
