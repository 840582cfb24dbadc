import { csvLines } from "../trace/csv-lines";
import type { Table } from "./table";

/** Unrounded, under the columns' keys. Times are seconds on the trace's clock. */
export function tableCsv({ columns, rows }: Table): string {
  const keys = columns.map(({ key }) => key);
  const known = (cell: Table["rows"][number][string]) =>
    Number.isNaN(cell) ? null : (cell ?? null);
  return csvLines([keys, ...rows.map((row) => keys.map((key) => known(row[key])))]);
}

/** Safe as part of a file's name on any system. */
export function fileStem(text: string): string {
  return (
    text
      .replace(/[^\p{L}\p{N}.-]+/gu, "_")
      .replace(/^\.+/, "")
      .slice(0, 100) || "_"
  );
}
