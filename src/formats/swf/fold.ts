import type { Mask } from "../../math/mask";
import { type Numbers, widened } from "../../math/numbers";
import { sortOrder } from "../../math/order";
import type { RowLedger } from "../report";
import { rowText, STATUS, SWF_FIELDS, type SwfRows, UNKNOWN } from "./layout";

const PIECES = [STATUS.piece, STATUS.lastPieceCompleted, STATUS.lastPieceFailed];

/** Marks the exact repeats and partial executions, which belong to another row's job. */
export function foldRows(rows: SwfRows, ledger: RowLedger): Mask | undefined {
  if (isRising(rows.id)) return undefined;
  const folded = new Uint8Array(rows.id.length);
  const fold = (row: number, reason: string) => {
    folded[row] = 1;
    ledger.add(reason, rows.line[row], () => rowText(rows, row));
  };
  for (const sharing of rowsSharingAnId(rows.id)) {
    const byContent = (a: number, b: number) => {
      const field = SWF_FIELDS.find((name) => rows[name][a] !== rows[name][b]);
      return field ? rows[field][a] - rows[field][b] : 0;
    };
    sharing.toSorted(byContent).forEach((row, i, sorted) => {
      if (i > 0 && byContent(sorted[i - 1], row) === 0) fold(row, "exact repeat of another row");
    });
    const distinct = sharing.filter((row) => !folded[row]);
    const pieces = distinct.filter((row) => PIECES.includes(rows.status[row]));
    if (distinct.length < 2) continue;
    const hasSummary = pieces.length < distinct.length;
    if (!hasSummary) mergeIntoFirst(rows, pieces);
    for (const row of pieces.slice(hasSummary ? 0 : 1)) fold(row, "partial execution of a job");
  }
  return folded;
}

function isRising(ids: Numbers): boolean {
  for (let row = 1; row < ids.length; row++) if (ids[row] <= ids[row - 1]) return false;
  return true;
}

function* rowsSharingAnId(ids: Numbers): Iterable<number[]> {
  const order = sortOrder(ids);
  for (let first = 0, end = 1; first < order.length; first = end++) {
    while (end < order.length && ids[order[end]] === ids[order[first]]) end++;
    if (end - first > 1 && ids[order[first]] !== UNKNOWN) yield [...order.subarray(first, end)];
  }
}

/** With no summary line, the job waited as its first piece did and ended as its last one did. */
function mergeIntoFirst(rows: SwfRows, pieces: number[]): void {
  const [first] = pieces;
  const [runtime, cpuTime, statuses] = [rows.runtime, rows.cpuTime, rows.status].map(widened);
  Object.assign(rows, { runtime, cpuTime, status: statuses });
  for (const values of [runtime, cpuTime]) {
    const allKnown = pieces.every((row) => values[row] >= 0);
    values[first] = allKnown ? pieces.reduce((sum, row) => sum + values[row], 0) : UNKNOWN;
  }
  const ended = (status: number) => pieces.some((row) => rows.status[row] === status);
  if (ended(STATUS.lastPieceCompleted)) statuses[first] = STATUS.completed;
  else statuses[first] = ended(STATUS.lastPieceFailed) ? STATUS.failed : UNKNOWN;
}
