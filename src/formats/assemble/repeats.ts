import { type Cell, type Column, cellAt } from "../../trace/columns";
import { SO_FAR } from "../../trace/fields";

/** From the least to the most advanced. Every other state is final. */
const PASSING_STATES: Cell[] = ["pending", "running", null, "preempted"];
/** As in `12_[3-6%2]`: the tasks of an array that have not started, in one row. */
const WAITING_TASKS = /^(\d+_)\[(\d+)/;

export interface Rows {
  columns: Record<string, Column>;
  partOf(row: number): number;
  exportsOverlap: boolean;
  fold(row: number, reason: string): void;
}

/** Folds the rows that are another row's job again. A repeat has the same submission time. */
export function foldRepeats(rows: Rows, submit: Float64Array, order: Uint32Array): void {
  for (let first = 0, end = 1; first < order.length; first = end++) {
    while (end < order.length && submit[order[end]] === submit[order[first]]) end++;
    if (end - first > 1) foldAmong(rows, order.subarray(first, end));
  }
}

function foldAmong(rows: Rows, tied: Uint32Array): void {
  const byId = new Map<Cell, number[]>();
  for (const row of tied) {
    const id = cellAt(rows.columns.id, row);
    const sharing = byId.get(id);
    if (sharing) sharing.push(row);
    else byId.set(id, [row]);
  }
  for (const [id, sharing] of byId) {
    // sacct marks an id that it has cut with a plus.
    const isUnique = id !== null && !(typeof id === "string" && id.endsWith("+"));
    if (rows.exportsOverlap && hasMovedOn(rows, id, sharing[0], byId)) {
      for (const row of sharing) rows.fold(row, "waiting array tasks that another export lists");
    } else if (sharing.length === 1) continue;
    else if (rows.exportsOverlap && isUnique) keepMostAdvanced(rows, sharing);
    else foldExact(rows, sharing, isUnique);
  }
}

function hasMovedOn({ columns }: Rows, id: Cell, row: number, ids: Map<Cell, unknown>): boolean {
  if (typeof id !== "string" || cellAt(columns.status, row) !== "pending") return false;
  const [, array, firstTask] = WAITING_TASKS.exec(id) ?? [];
  return array !== undefined && ids.has(array + firstTask);
}

function keepMostAdvanced({ columns, fold }: Rows, sharing: number[]): void {
  const progress = (row: number) => {
    const state = PASSING_STATES.indexOf(cellAt(columns.status, row));
    return [
      state < 0 ? PASSING_STATES.length : state,
      Number(cellAt(columns.runtime, row) ?? cellAt(columns[SO_FAR], row) ?? -1),
      Object.values(columns).filter((column) => cellAt(column, row) !== null).length,
    ];
  };
  const ranked = sharing
    .map((row) => ({ row, cluster: cellAt(columns.cluster, row), progress: progress(row) }))
    .sort((a, b) => b.progress.map((step, i) => step - a.progress[i]).find(Boolean) ?? 0);
  const clusters = new Set<Cell>();
  for (const { row, cluster } of ranked) {
    const isMet =
      clusters.has(cluster) || clusters.has(null) || (cluster === null && clusters.size > 0);
    if (isMet) fold(row, "the same job again, or an earlier state of it");
    else clusters.add(cluster);
  }
}

/** With no id to go by, equal rows of one file are different jobs, and only another file repeats them. */
function foldExact({ columns, partOf, fold }: Rows, sharing: number[], haveId: boolean): void {
  const kept = new Map<string, number>();
  const metInPart = new Map<string, number>();
  for (const row of sharing) {
    const content = JSON.stringify(Object.values(columns).map((column) => cellAt(column, row)));
    const key = `${partOf(row)}${content}`;
    const turn = haveId ? 1 : (metInPart.get(key) ?? 0) + 1;
    metInPart.set(key, turn);
    if (turn <= (kept.get(content) ?? 0)) fold(row, "exact repeat of another row");
    else kept.set(content, turn);
  }
}
