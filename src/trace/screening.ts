import { spreadOf } from "../math/bins";
import { indicesWhere } from "../math/order";
import { InputError } from "./errors";
import { counted } from "./format";
import type { ColumnName, Jobs } from "./jobs";

/** Each key completes "Left out 8 jobs …", and its function tests whether it applies to a job. */
export type Exclusions = Record<string, (job: number) => boolean>;

/** The jobs that no exclusion applies to, and a note for each that left some out. */
export function screenJobs(count: number, exclusions: Exclusions, purpose: string) {
  const tests = Object.values(exclusions);
  const counts = tests.map(() => 0);
  const rows = indicesWhere(count, (job) => {
    const reason = tests.findIndex((applies) => applies(job));
    if (reason >= 0) counts[reason]++;
    return reason < 0;
  });
  const notes = Object.keys(exclusions).flatMap((reason, i) =>
    counts[i] > 0 ? [`Left out ${counted(counts[i], "job")} ${reason}.`] : [],
  );
  if (rows.length === 0)
    throw new InputError([`No job is left to ${purpose}.`, ...notes].join(" "));
  return { rows, notes };
}

const TOLERATED_SHARE = 0.05;

/** Callers leave out the jobs that lack a field if they are `few`, and otherwise use a substitute. */
export function missingCount(jobs: Jobs, field: ColumnName): { count: number; few: boolean } {
  const count = jobs.count - spreadOf(jobs.values(field)).known;
  return { count, few: count < TOLERATED_SHARE * jobs.count };
}
