import type { Row } from "../figures/table";
import { writeCsv } from "../formats/write/csv";
import { cached } from "../math/cache";
import { mapped, type Numbers } from "../math/numbers";
import { allIndices, gather, isAscending, sortInSteps } from "../math/order";
import { takingTurns } from "../math/turns";
import type { RowSet } from "../query/row-set";
import { type Column, cellAt, sortKeys } from "../trace/columns";
import type { Jobs } from "../trace/jobs";

const FEW_ROWS = 100;

export interface JobQuery {
  fields: string[];
  /** Each key breaks the ties of those before it. */
  sort?: { field: string; descending: boolean }[];
}

export interface JobPage {
  total: number;
  offset: number;
  rows: Row[];
}

export function jobPage(
  jobs: Jobs,
  selected: RowSet | undefined,
  query: JobQuery,
  offset: number,
  count: number,
): JobPage {
  const total = selected?.count ?? jobs.count;
  const first = Math.max(0, Math.min(offset, total - count));
  const order = leadingRows(jobs, selected, query, Math.min(total, first + count));
  const columns = query.fields.map((field) => [field, jobs.find(field)] as const);
  const rows = Array.from(order.subarray(first, first + count), (row) =>
    Object.fromEntries(columns.map(([field, column]) => [field, cellAt(column, row)])),
  );
  return { total, offset: first, rows };
}

export function jobsCsv(
  jobs: Jobs,
  selected: RowSet | undefined,
  query: JobQuery,
): Iterable<string> {
  const rows = leadingRows(jobs, selected, query, selected?.count ?? jobs.count);
  return writeCsv(jobs, query.fields, rows);
}

/**
 * At least the first `count` rows. A brush needs only a few; for scrolling, the full order is
 * cached.
 */
function leadingRows(
  jobs: Jobs,
  selected: RowSet | undefined,
  { sort }: JobQuery,
  count: number,
): Uint32Array {
  const order = sortedRows(jobs, sort);
  if (!selected) return order ?? allIndices(count);
  return count <= FEW_ROWS ? selected.first(count, order) : allRows(selected, order);
}

const allRows = cached((selected: RowSet, order?: Uint32Array) => selected.first(Infinity, order));

/** Sorts the jobs for a query while other requests are answered, so that `jobPage` is then quick. */
export async function prepareOrder(jobs: Jobs, { sort }: JobQuery): Promise<void> {
  const takeTurn = takingTurns();
  for (const _ of sortingBy(jobs, sort)?.steps ?? []) await takeTurn();
}

function sortedRows(jobs: Jobs, sort: JobQuery["sort"]): Uint32Array | undefined {
  const sorting = sortingBy(jobs, sort);
  for (const _ of sorting?.steps ?? []);
  return sorting?.order;
}

/** Ties keep the trace's order. A key whose column has gone is passed over. */
function sortingBy(jobs: Jobs, sort: JobQuery["sort"] = []) {
  const keys = sort.flatMap(({ field, descending }) => {
    const column = jobs.find(field);
    return column ? { column, descending } : [];
  });
  return keys.length > 0 ? sortingOf(keys, jobs.count) : undefined;
}

/** Its `order` is right once its `steps` have all been taken. Undefined if no job would move. */
const sortingOf = cached((keys: { column: Column; descending: boolean }[], count: number) => {
  const isInOrder = keys.every(
    ({ column, descending }) => !descending && isAscending(sortKeys(column)),
  );
  if (isInOrder) return undefined;
  const order = new Uint32Array(count);
  function* steps() {
    // The sort is stable, so sorting by the last key first leaves each key's ties in order.
    for (const [i, { column, descending }] of keys.toReversed().entries()) {
      const values = ascendingValues(column, descending);
      const moved = yield* sortInSteps(i === 0 ? values : gather(values, order));
      order.set(i === 0 ? moved : gather(order, moved));
    }
  }
  return { order, steps: steps() };
});

/** Unknown stays NaN, and so comes last in either direction. */
function ascendingValues(column: Column, descending: boolean): Numbers {
  return descending ? mapped(sortKeys(column), (key) => -key) : sortKeys(column);
}
