import { type Numbers, widened } from "../../math/numbers";
import { type Cell, type Column, cellAt } from "../../trace/columns";
import { RUNTIME_SO_FAR } from "../../trace/fields";

// Rows that share an id and a submission time may be one job again, its pieces, its attempts, or
// the tasks of an array.

/** From the least to the most advanced. Every other state is final. */
const NON_FINAL_STATES: Cell[] = ["pending", "running", null, "preempted"];
/** This many consecutive equal rows are array tasks, and not an effect of joining exports. */
const MIN_EQUAL_TASK_ROWS = 3;

export interface Rows {
  columns: Record<string, Column>;
  partOf(row: number): number;
  exportsOverlap: boolean;
  fold(row: number, reason: string): void;
}

/** Folds rows that repeat another row's job. Returns whether any submission time changed. */
export function foldRepeats(rows: Rows, submit: Numbers, order: Uint32Array): boolean {
  const { columns, exportsOverlap } = rows;
  const groups = sharingIds(columns.id, submit, order);
  const idsAreShared = !exportsOverlap && groups.some((group) => areTasks(rows, group));
  let hasMoved = false;
  for (const group of groups) {
    const id = cellAt(columns.id, group[0]);
    // sacct marks an id that it has cut with a plus.
    const isUnique = id !== null && !(typeof id === "string" && id.endsWith("+")) && !idsAreShared;
    const kept =
      exportsOverlap && isUnique
        ? byCluster(columns, group).flatMap((clusterRows) => keepMostAdvanced(rows, clusterRows))
        : foldExact(rows, group, isUnique);
    if (isUnique && kept.length > 1 && resubmitAttempts(columns, kept)) hasMoved = true;
  }
  return hasMoved;
}

function sharingIds(ids: Column | undefined, submit: Numbers, order: Uint32Array): number[][] {
  const groups: number[][] = [];
  const keys = ids?.kind === "number" ? ids.values : undefined;
  for (let first = 0, end = 1; first < order.length; first = end++) {
    while (end < order.length && submit[order[end]] === submit[order[first]]) end++;
    if (end - first === 1 || areRising(keys, order, first, end)) continue;
    const byId = new Map<Cell, number[]>();
    for (const row of order.subarray(first, end)) {
      const id = cellAt(ids, row);
      const sharing = byId.get(id);
      if (!sharing) byId.set(id, [row]);
      else if (sharing.push(row) === 2) groups.push(sharing);
    }
  }
  return groups;
}

function areRising(keys: Numbers | undefined, order: Uint32Array, first: number, end: number) {
  for (let i = first + 1; keys && i < end; i++)
    if (!(keys[order[i]] > keys[order[i - 1]])) return false;
  return keys !== undefined;
}

/** When a row's job ran, in seconds from its submission. NaN if it never did. */
function runOf(columns: Record<string, Column>, row: number) {
  const from = Number(cellAt(columns.wait, row) ?? NaN);
  const elapsed = cellAt(columns.runtime, row) ?? cellAt(columns[RUNTIME_SO_FAR], row) ?? NaN;
  return { row, from, to: from + Number(elapsed), status: cellAt(columns.status, row) };
}

const contentOf = (columns: Record<string, Column>, row: number) =>
  JSON.stringify(Object.values(columns).map((column) => cellAt(column, row)));

/** Whether one file has these rows as jobs that ran at once, which means that array tasks share ids. */
function areTasks({ columns, partOf }: Rows, group: number[]): boolean {
  if (cellAt(columns.id, group[0]) === null) return false;
  let equalRows = 1;
  return group.slice(1).some((row, i) => {
    const above = group[i];
    const isEqual = contentOf(columns, row) === contentOf(columns, above);
    const isSameFile = partOf(row) === partOf(above);
    equalRows = isEqual && isSameFile && row === above + 1 ? equalRows + 1 : 1;
    if (isEqual || !isSameFile) return equalRows >= MIN_EQUAL_TASK_ROWS;
    const [a, b] = [runOf(columns, above), runOf(columns, row)];
    const haveEnded = [a, b].every(({ status }) => status !== "pending" && status !== "running");
    return haveEnded && !(a.to <= b.from || b.to <= a.from);
  });
}

/** A row that names no cluster goes with the first that does. */
function byCluster(columns: Record<string, Column>, group: number[]): number[][] {
  const clusters = group.map((row) => cellAt(columns.cluster, row));
  const names = [...new Set(clusters)].filter((name) => name !== null);
  if (names.length < 2) return [group];
  return names.map((name) => group.filter((_, i) => (clusters[i] ?? names[0]) === name));
}

/** Returns the rows to keep: the most advanced, and attempts with another status at another time. */
function keepMostAdvanced(rows: Rows, group: number[]): number[] {
  if (group.length < 2) return group;
  const { columns, fold } = rows;
  const progress = (row: number) => {
    const state = NON_FINAL_STATES.indexOf(cellAt(columns.status, row));
    return [
      state < 0 ? NON_FINAL_STATES.length : state,
      Number(cellAt(columns.runtime, row) ?? cellAt(columns[RUNTIME_SO_FAR], row) ?? -1),
      Object.values(columns).filter((column) => cellAt(column, row) !== null).length,
    ];
  };
  const [best, ...others] = group
    .map((row) => ({ ...runOf(columns, row), progress: progress(row) }))
    .sort((a, b) => b.progress.map((step, i) => step - a.progress[i]).find(Boolean) ?? 0);
  const attempts = others.filter(({ status, from, to }) => {
    if (status === best.status || !(to > from)) return false;
    return status === "running" ? from > best.to : to <= best.from || from >= best.to;
  });
  const same = others.filter((other) => !attempts.includes(other));
  const pieces = same.filter(({ from, to }) => to > from && from !== best.from);
  if (pieces.length > 0) joinPieces(columns, best.row, [best, ...same]);
  for (const other of same) {
    const isPiece = pieces.includes(other);
    fold(
      other.row,
      isPiece
        ? "a piece of a job that sacct -T has cut"
        : "the same job again, or an earlier state of it",
    );
  }
  return [
    best.row,
    ...keepMostAdvanced(
      rows,
      attempts.map(({ row }) => row),
    ),
  ];
}

/**
 * The job starts with its first piece, and its run time is the union of the pieces. Usage is
 * unchanged.
 */
function joinPieces(
  columns: Record<string, Column>,
  row: number,
  all: { from: number; to: number }[],
): void {
  const pieces = all.filter(({ from, to }) => to > from).sort((a, b) => a.from - b.from);
  let [elapsed, reached] = [0, -Infinity];
  for (const { from, to } of pieces) {
    elapsed += Math.max(0, to - Math.max(from, reached));
    reached = Math.max(reached, to);
  }
  setCell(columns.wait, row, pieces[0].from);
  setCell(
    columns[cellAt(columns.status, row) === "running" ? RUNTIME_SO_FAR : "runtime"],
    row,
    elapsed,
  );
}

/** With no id to go by, equal rows of one file are different jobs, and only another file repeats them. */
function foldExact({ columns, partOf, fold }: Rows, group: number[], haveId: boolean): number[] {
  const kept = new Map<string, number>();
  const seenInPart = new Map<string, number>();
  return group.filter((row) => {
    const content = contentOf(columns, row);
    const key = `${partOf(row)}${content}`;
    const occurrence = haveId ? 1 : (seenInPart.get(key) ?? 0) + 1;
    seenInPart.set(key, occurrence);
    const isRepeat = occurrence <= (kept.get(content) ?? 0);
    if (isRepeat) fold(row, "exact repeat of another row");
    else kept.set(content, occurrence);
    return !isRepeat;
  });
}

/** As in Slurm, an attempt is submitted when the one before is preempted, so no run counts as a wait. */
function resubmitAttempts(columns: Record<string, Column>, group: number[]): boolean {
  const runs = group.map((row) => runOf(columns, row));
  const ends = runs.flatMap(({ status, to, row }) => (status === "preempted" ? { to, row } : []));
  let hasMoved = false;
  for (const { row, from } of ends.length > 0 ? runs : []) {
    const before = ends.filter((end) => end.row !== row && end.to <= from);
    const delay = before.reduce((latest, { to }) => Math.max(latest, to), 0);
    if (delay === 0) continue;
    const submit = Number(cellAt(columns.submit, row)) + delay;
    setCell(columns.submit, row, submit);
    setCell(columns.wait, row, from - delay);
    setCell(columns.eligible, row, Math.max(submit, Number(cellAt(columns.eligible, row) ?? NaN)));
    hasMoved = true;
  }
  return hasMoved;
}

function setCell(column: Column | undefined, row: number, value: number): void {
  if (column?.kind !== "number") return;
  const values = widened(column.values);
  values[row] = value;
  column.values = values;
}
