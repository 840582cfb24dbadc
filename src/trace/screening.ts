import { spreadOf } from "../math/bins";
import { indicesWhere } from "../math/order";
import { InputError } from "./errors";
import { counted } from "./format";
import type { ColumnName, Jobs } from "./jobs";

/** Each key completes "Left out 8 jobs …", and its function tests whether it applies to a job. */
export type Exclusions = Record<string, (job: number) => boolean>;

/** What a run made of one log, for a methods paragraph. */
export interface LogUse {
  jobs: number;
  /** As in "100 processors". */
  machine?: string;
  excluded: { reason: string; count: number }[];
  /** How many jobs were cut to their request, and how many took their run time as one. */
  cut?: number;
  standIns?: number;
  /** Further sentences that a reader needs. */
  remarks?: string[];
}

/** The jobs that no exclusion applies to, and a note for each that left some out. */
export function screenJobs(count: number, exclusions: Exclusions, purpose: string) {
  const tests = Object.values(exclusions);
  const counts = tests.map(() => 0);
  const rows = indicesWhere(count, (job) => {
    for (let reason = 0; reason < tests.length; reason++)
      if (tests[reason](job)) {
        counts[reason]++;
        return false;
      }
    return true;
  });
  const excluded = Object.keys(exclusions).flatMap((reason, i) =>
    counts[i] > 0 ? { reason, count: counts[i] } : [],
  );
  const notes = excluded.map(({ reason, count }) => `Left out ${counted(count, "job")} ${reason}.`);
  if (rows.length === 0)
    throw new InputError([`No job is left to ${purpose}.`, ...notes].join(" "));
  return { rows, notes, excluded };
}

const TOLERATED_SHARE = 0.05;

/** Callers leave out the jobs that lack a field if they are `few`, and otherwise use a substitute. */
export function missingCount(jobs: Jobs, field: ColumnName): { count: number; few: boolean } {
  const count = jobs.count - spreadOf(jobs.values(field)).known;
  return { count, few: count < TOLERATED_SHARE * jobs.count };
}
