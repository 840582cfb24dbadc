import type { Input } from "./input";
import type { Part } from "./part";
import type { RawTable } from "./table/raw-table";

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
