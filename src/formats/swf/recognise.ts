/** A job number and then 17 more fields, or a few more, but fewer than GWF has. */
const ROW = /^-?\d+([ \t]+([-+\d.e]+|NA)){17}([ \t]+[^\s;]+){0,10}\s*(;.*)?$/;
const HEADER = /^;\s*(Version|Computer|MaxProcs|MaxJobs|MaxNodes|UnixStartTime)\s*:/im;
const NAME = /^"?[a-z]/i;

/** A file of comments alone is taken for SWF too, whose reader says what is wrong with it. */
export function isSwf(head: string): boolean {
  let hasRows = false;
  for (const [line] of head.matchAll(/\S[^\r\n]*/g)) {
    if (/^[;#]/.test(line)) continue;
    const row = line.trimEnd();
    const words = hasRows ? [] : row.split(/[\s,]+/);
    if (words.length >= 18 && words.every((word) => NAME.test(word))) return false;
    if (ROW.test(row)) return true;
    hasRows = true;
  }
  return hasRows ? HEADER.test(head) : head.trim() !== "";
}
