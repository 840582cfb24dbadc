import { fileStem } from "../../trace/format";

const REVOKE_DELAY_MS = 60_000;

export function download(content: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_DELAY_MS);
}

/** As in `trace-subject.extension`. */
export function downloadName(traceName: string, subject: string, extension: string): string {
  return `${fileStem(traceName.replace(/(\.(swf|gz|txt))+$/i, ""))}-${fileStem(subject)}.${extension}`;
}
