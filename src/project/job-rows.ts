import { writeCsv } from "../formats/write/csv";
import { chosenIn, type Mask } from "../math/mask";
import { gather, indicesWhere, sortOrder } from "../math/order";
import type { Row } from "../result/table";
import { cellAt, sortKeys } from "../trace/columns";
import type { Jobs } from "../trace/jobs";

export interface JobQuery {
  fields: string[];
  sort?: { field: string; descending: boolean };
}

export interface JobPage {
  total: number;
  offset: number;
  rows: Row[];
}

export function jobPage(
  jobs: Jobs,
  selected: Mask | undefined,
  query: JobQuery,
  offset: number,
  count: number,
): JobPage {
  const order = orderedRows(jobs, selected, query);
  const first = Math.max(0, Math.min(offset, order.length - count));
  const columns = query.fields.map((field) => [field, jobs.find(field)] as const);
  const rows = Array.from(order.subarray(first, first + count), (row) =>
    Object.fromEntries(columns.map(([field, column]) => [field, cellAt(column, row)])),
  );
  return { total: order.length, offset: first, rows };
}

export function jobsCsv(jobs: Jobs, selected: Mask | undefined, query: JobQuery): Iterable<string> {
  return writeCsv(jobs, query.fields, orderedRows(jobs, selected, query));
}

/** Scrolling asks again and again for the same order, so it is kept for as long as the selection. */
function orderedRows(jobs: Jobs, mask: Mask | undefined, { sort }: JobQuery): Uint32Array {
  if (!mask) return sortedRows(jobs, sort);
  if (!sort) return chosenIn(mask);
  const order = sortedRows(jobs, sort);
  const keep = () => gather(order, chosenIn(gather(mask, order)));
  return jobs.memo(mask, "rows", keep, JSON.stringify(sort));
}

/** Unknown comes last in either direction. */
function sortedRows(jobs: Jobs, sort: JobQuery["sort"]): Uint32Array {
  const column = sort && jobs.find(sort.field);
  if (!column) return jobs.memo(jobs, "rows", () => indicesWhere(jobs.count, () => true));
  const order = () =>
    sortOrder(sort.descending ? sortKeys(column).map((key) => -key) : sortKeys(column));
  return jobs.memo(column, "order", order, String(sort.descending));
}
