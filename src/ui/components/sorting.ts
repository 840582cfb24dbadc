import type { Row, TableColumn } from "../../figures/table";
import type { Cell } from "../../trace/columns";

export interface Sort {
  key: string;
  order: "ascending" | "descending";
}

const { compare } = new Intl.Collator("en", { numeric: true });
const isUnknown = (cell: Cell) => cell === null || Number.isNaN(cell);

/** Numbers start with the largest, and a second click turns the order round. */
export function nextSort(sort: Sort | undefined, key: string, unit: TableColumn["unit"]): Sort {
  const ascends =
    sort?.key === key ? sort.order === "descending" : unit === "text" || unit === "identifier";
  return { key, order: ascends ? "ascending" : "descending" };
}

/** Each row with its place in the table. Unknown comes last in either direction. */
export function sortedRows(rows: Row[], sort?: Sort): [number, Row][] {
  const placed = [...rows.entries()];
  if (!sort) return placed;
  const sign = sort.order === "ascending" ? 1 : -1;
  return placed.sort(([, { [sort.key]: a }], [, { [sort.key]: b }]) => {
    if (isUnknown(a) || isUnknown(b)) return +isUnknown(a) - +isUnknown(b);
    return sign * (typeof a === "number" ? a - Number(b) : compare(String(a), String(b)));
  });
}
