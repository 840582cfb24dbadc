import { fileStem, tableCsv } from "../../result/csv";
import type { Table } from "../../result/table";

const KEPT_MILLISECONDS = 60_000;

/** Saves as `trace-subject.extension`. */
export function download(
  content: Blob,
  traceName: string,
  subject: string,
  extension: string,
): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = `${fileStem(traceName.replace(/(\.(swf|gz|txt))+$/i, ""))}-${fileStem(subject)}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MILLISECONDS);
}

export function csvBlob(table: Table): Blob {
  return new Blob([tableCsv(table)], { type: "text/csv" });
}
