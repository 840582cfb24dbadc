import type { Row } from "../figures/table";
import { writeCsv } from "../formats/write/csv";
import { cached } from "../math/cache";
import { type Numbers, widened } from "../math/numbers";
import { allIndices, gather, isAscending, sortOrder } from "../math/order";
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

/** Ties keep the trace's order. A key whose column has gone is passed over. */
function sortedRows(jobs: Jobs, sort: JobQuery["sort"] = []): Uint32Array | undefined {
  const keys = sort.flatMap(({ field, descending }) => {
    const column = jobs.find(field);
    return column ? { column, descending } : [];
  });
  return orderBy(keys);
}

// The sort is stable, so sorting by the last key first leaves each key's ties in order.
const orderBy = cached((keys: { column: Column; descending: boolean }[]) =>
  keys.reduceRight<Uint32Array | undefined>((rows, { column, descending }) => {
    const values = ascendingValues(column, descending);
    if (rows) return gather(rows, sortOrder(gather(values, rows)));
    return isAscending(values) ? undefined : sortOrder(values);
  }, undefined),
);

/** Unknown stays NaN, and so comes last in either direction. */
function ascendingValues(column: Column, descending: boolean): Numbers {
  return descending ? widened(sortKeys(column)).map((key) => -key) : sortKeys(column);
}
