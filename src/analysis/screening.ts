import { indicesWhere } from "../math/order";
import { counted } from "../result/format";
import { InputError } from "../trace/errors";

/** Finishes "Left out 8 jobs …", with a test of whether that is so for a job. */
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
