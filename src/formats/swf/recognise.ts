/** A job number and then 17 more fields, or a few more, but fewer than GWF has. */
const ROW = /^-?\d+([ \t]+([-+\d.e]+|NA)){17}([ \t]+[^\s;]+){0,10}\s*(;.*)?$/;
const NAME = /^"?[a-z]/i;

/** A file of comments alone is taken for SWF too, whose reader says what is wrong with it. */
export function isSwf(head: string): boolean {
  const lines = head.split(/[\r\n]+/).map((line) => line.trim());
  const rows = lines.filter((line) => line !== "" && !/^[;#]/.test(line));
  const words = rows[0]?.split(/[\s,]+/) ?? [];
  if (words.length >= 18 && words.every((word) => NAME.test(word))) return false;
  const hasHeader = /^;\s*(Version|Computer|MaxProcs|MaxJobs|MaxNodes|UnixStartTime)\s*:/im.test(
    head,
  );
  return rows.length === 0
    ? lines.some((line) => line !== "")
    : hasHeader || rows.some((row) => ROW.test(row));
}
