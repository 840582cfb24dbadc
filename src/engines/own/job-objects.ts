import { type Cell, type Column, cellAt } from "../../trace/columns";
import type { Jobs } from "../../trace/jobs";

/** A job as a user's code sees it. An unknown value is null. */
export interface JobObject {
  id: string;
  [field: string]: Cell | undefined;
}

/** Returns a function that makes a row's object, with those of the fields that the log has. */
export function jobObjects(jobs: Jobs, fields: string[]): (row: number) => JobObject {
  const ids = jobs.find("id");
  const names = [...new Set(fields)].filter((name) => name !== "id" && jobs.has(name));
  const columns = names.map((name) => jobs.find(name) as Column);
  // Copies of one object share its shape, which keeps the user's code fast.
  const blank = Object.fromEntries(["id", ...names].map((name) => [name, null]));
  return (row) => {
    const job = { ...blank } as unknown as JobObject;
    job.id = String(cellAt(ids, row) ?? row + 1);
    for (let i = 0; i < names.length; i++) job[names[i]] = cellAt(columns[i], row);
    return job;
  };
}
