import { sum } from "d3-array";
import type { Result } from "../../../contracts/analysis";
import { HOUR } from "../../../math/calendar";
import type { Numbers } from "../../../math/numbers";
import { spansOf } from "../../../math/spans";
import { clipped, elapsedWithin, totalLength } from "../../../math/stretches";
import { aggregate } from "../../../query/aggregates";
import { endsOf, type RowSet } from "../../../query/row-set";
import { counted } from "../../../trace/format";
import { jobIntervals, queueExits } from "../../../trace/job-intervals";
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

/** Over the covered time: the processor-seconds used, the seconds waited, and the core-hours offered. */
const amounts = aggregate((jobs: Jobs) => {
  const [submit, processors, coreHours] = jobs.valuesOf("submit", "processors", "coreHours");
  const [{ start, end }, exits] = [jobIntervals(jobs), queueExits(jobs)];
  const [elapsed, arrivals] = [elapsedWithin(coveredTime(jobs)), coveredArrivals(jobs)];
  return {
    length: jobs.count,
    size: 3,
    add(rows, totals) {
      for (let i = 0; i < rows.length; i++) {
        const job = rows[i];
        totals[0] += processors[job] * (elapsed(end[job]) - elapsed(start[job])) || 0;
        totals[1] += elapsed(exits[job]) - elapsed(submit[job]);
        if (!Number.isNaN(arrivals[job])) totals[2] += coreHours[job] || 0;
      }
    },
  };
});

/** Means over the covered time, from the first submission in `rows` to the last. */
export function meansOf(jobs: Jobs, rows?: RowSet) {
  const [submit, processors] = jobs.valuesOf("submit", "processors");
  const [first, last] = endsOf(rows, jobs.count);
  const to = submit[last] + 1;
  const covered = clipped(coveredTime(jobs), { from: submit[first], to });
  const elapsed = elapsedWithin(coveredTime(jobs));
  /** The part of the jobs' time between two moments that lies after the last submission. */
  const overhang = (since: Numbers, until: Numbers, weights?: Numbers) =>
    sum(spansOf(submit, until).within({ from: to, to }), (job) =>
      rows && !rows.has(job)
        ? 0
        : (weights?.[job] ?? 1) * (elapsed(until[job]) - elapsed(Math.max(since[job], to))),
    );
  const { start, end } = jobIntervals(jobs);
  const [held, queued, offered] = amounts(rows, jobs);
  const used = Math.max(0, held - overhang(start, end, processors));
  const waited = Math.max(0, queued - overhang(submit, queueExits(jobs)));
  const mean = (seconds: number, field: string) =>
    jobs.has(field) && covered.length > 0 ? seconds / totalLength(covered) : NaN;
  const capacity = jobs.machineSize ?? NaN;
  return {
    busyProcessors: mean(used, "coreHours"),
    utilisation: mean(used, "coreHours") / capacity,
    offeredLoad: mean(HOUR * offered, "coreHours") / capacity,
    queueLength: mean(waited, "wait"),
  };
}
