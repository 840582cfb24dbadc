import type { Jobs } from "../trace/jobs";

const TOLERATED_SHARE = 0.05;

/** Jobs that lack a field are left out while they are few. From 5% on, something stands in for it. */
export function lacking(jobs: Jobs, field: string): { count: number; few: boolean } {
  const count = jobs.numbers(field).reduce((sum, value) => sum + Number(Number.isNaN(value)), 0);
  return { count, few: count < TOLERATED_SHARE * jobs.count };
}
