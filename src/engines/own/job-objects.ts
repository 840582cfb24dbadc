import { type Cell, type Column, cellAt } from "../../trace/columns";
import type { Jobs } from "../../trace/jobs";

/** A job as a user's code sees it. An unknown value is null. */
export interface JobObject {
  id: string;
  [field: string]: Cell | undefined;
}

/**
 * Returns a function that makes a row's object, with those of the fields that the log has. `later` are
 * the properties that the caller will set.
 */
export function jobObjects(jobs: Jobs, fields: string[], later: string[] = []) {
  const ids = jobs.find("id");
  const names = [...new Set(fields)].filter((name) => name !== "id" && jobs.has(name));
  const columns = names.map((name) => jobs.find(name) as Column);
  const properties = [
    ...names.map((name, i) => `${JSON.stringify(name)}: cellAt(columns[${i}], row)`),
    ...later.filter((name) => !names.includes(name)).map((name) => `${name}: undefined`),
  ];
  // A literal gives every job one shape. Objects built key by key make a policy several times slower.
  const make = new Function("id", "row", "columns", "cellAt", `return { id, ${properties} };`);
  return (row: number): JobObject =>
    make(String(cellAt(ids, row) ?? row + 1), row, columns, cellAt);
}
