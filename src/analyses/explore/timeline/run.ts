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
      "Means are over the time that the log covers, less what the rules remove; with a selection, from its first submission to its last. A job that crosses a period's edge is split.",
      ...(unplaced > 0
        ? [
            `Those that ran, of the ${counted(unplaced, "job")} with no known wait, count as starting when submitted.`,
          ]
        : []),
    ],
    model: null,
  };
}

/** Over the covered time, from the first of the chosen jobs' submissions to the last. */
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
