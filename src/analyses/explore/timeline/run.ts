import type { Result } from "../../../contracts/analysis";
import { HOUR } from "../../../math/calendar";
import { type Mask, rowsInMask } from "../../../math/mask";
import { allIndices } from "../../../math/order";
import { clipped, elapsedWithin, totalLength } from "../../../math/stretches";
import { counted } from "../../../trace/format";
import { jobIntervals } from "../../../trace/job-intervals";
import { coveredArrivals, coveredTime, type Jobs } from "../../../trace/jobs";
import { missingCount } from "../../../trace/screening";

export function run(jobs: Jobs): Result<null> {
  const unplaced = missingCount(jobs, "wait").count;
  return {
    values: meansOf(jobs),
    tables: [],
    columns: {},
    notes: [
      "Means are over the time that the log covers, excluding time that the rules remove; with a selection, from its first submission to its last. A job that spans several periods is split between them.",
      ...(unplaced > 0
        ? [
            `Of the ${counted(unplaced, "job")} with no known wait, any that ran count as starting when submitted.`,
          ]
        : []),
    ],
    model: null,
  };
}

/** Means over the covered time, from the first submission in `mask` to the last. */
export function meansOf(jobs: Jobs, mask?: Mask) {
  const rows = mask ? rowsInMask(mask) : allIndices(jobs.count);
  const [submit, processors, coreHours] = jobs.numbersOf("submit", "processors", "coreHours");
  const { start, end, leftQueue } = jobIntervals(jobs);
  const covered = clipped(coveredTime(jobs), {
    from: submit[rows[0]],
    to: submit[rows[rows.length - 1]] + 1,
  });
  const [elapsed, arrivals] = [elapsedWithin(covered), coveredArrivals(jobs)];
  let [used, waited, offered] = [0, 0, 0];
  for (const job of rows) {
    used += processors[job] * (elapsed(end[job]) - elapsed(start[job])) || 0;
    waited += elapsed(leftQueue[job]) - elapsed(submit[job]);
    if (!Number.isNaN(arrivals[job])) offered += coreHours[job] || 0;
  }
  const mean = (seconds: number, field: string) =>
    jobs.has(field) ? seconds / totalLength(covered) : NaN;
  const capacity = jobs.machineSize ?? NaN;
  return {
    busyProcessors: mean(used, "coreHours"),
    utilisation: mean(used, "coreHours") / capacity,
    offeredLoad: mean(HOUR * offered, "coreHours") / capacity,
    queueLength: mean(waited, "wait"),
  };
}
