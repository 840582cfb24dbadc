import { InputError } from "../trace/errors";
import type { Status } from "../trace/fields";
import type { TablePreview } from "../trace/trace";

/** The user's import settings. Whatever is unset is detected from the files' content. */
export interface ImportSettings {
  format?: string;
  zone?: string;
  /** The machine's processors. */
  capacity?: number;
  /** Seconds between the samples of a series with no times. */
  step?: number;
  dateOrder?: "dmy" | "mdy";
  decimal?: "point" | "comma";
  /** For a field, its column's name or number, or "" for none. */
  columns?: Record<string, string>;
  /** For a field, the unit of its bare numbers. */
  units?: Record<string, string>;
  /** For a word or a code in the column of statuses, what it means. */
  statuses?: Record<string, Status | "unknown">;
  /** Only the jobs for which these expressions hold are kept, as the files are read. */
  slice?: string[];
  /** Only these columns are kept, with those that `slice` uses and those that every job needs. */
  keep?: string[];
}

export interface Ambiguity {
  about: "columns" | "units" | "dateOrder" | "decimal" | "statuses";
  field?: string;
  preview: TablePreview;
}

/** The file can be read once the user has resolved an ambiguity. */
export class AmbiguityError extends InputError {
  readonly ambiguity: Ambiguity;

  constructor(cause: string, ambiguity: Ambiguity) {
    super(cause);
    this.ambiguity = ambiguity;
  }
}
