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
import { coveredArrivals, coveredTime, hoursOf, type Jobs } from "../../../trace/jobs";
import { RESOURCES, type Resource, resourceOf } from "../../../trace/resources";
import { missingCount } from "../../../trace/screening";
import type { TimelineParameters } from "./declaration";

/** The resource, and how many of its units the machine has, or NaN. */
export function machineOf(jobs: Jobs, parameters: TimelineParameters) {
  const resource = resourceOf(jobs, parameters.resource);
  const stated = resource.id === "cores" ? jobs.machineSize : null;
  return { resource, capacity: parameters.capacity ?? stated ?? NaN };
}

export type Machine = ReturnType<typeof machineOf>;

export function run(jobs: Jobs, parameters: TimelineParameters): Result<null> {
  const unplaced = missingCount(jobs, "wait").count;
  return {
    values: {
      ...meansOf(jobs, machineOf(jobs, parameters)),
      busyProcessors: meansOf(jobs, { resource: RESOURCES.cores, capacity: NaN }).busy,
    },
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

/** Over the covered time: the size × seconds held, the seconds waited, and the hours offered. */
const amounts = aggregate((jobs: Jobs, resource: Resource) => {
  const [[submit, sizes], hours] = [
    jobs.valuesOf("submit", resource.size),
    hoursOf(jobs, resource),
  ];
  const [{ start, end }, exits] = [jobIntervals(jobs), queueExits(jobs)];
  const [elapsed, arrivals] = [elapsedWithin(coveredTime(jobs)), coveredArrivals(jobs)];
  return {
    length: jobs.count,
    size: 3,
    add(rows, totals) {
      for (let i = 0; i < rows.length; i++) {
        const job = rows[i];
        totals[0] += sizes[job] * (elapsed(end[job]) - elapsed(start[job])) || 0;
        totals[1] += elapsed(exits[job]) - elapsed(submit[job]);
        if (!Number.isNaN(arrivals[job])) totals[2] += hours[job] || 0;
      }
    },
  };
});

/** Means over the covered time, from the first submission in `rows` to the last. */
export function meansOf(jobs: Jobs, { resource, capacity }: Machine, rows?: RowSet) {
  const [submit, sizes] = jobs.valuesOf("submit", resource.size);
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
  const [held, queued, offered] = amounts(rows, jobs, resource);
  const used = Math.max(0, held - overhang(start, end, sizes)) / resource.unitSize;
  const waited = Math.max(0, queued - overhang(submit, queueExits(jobs)));
  const mean = (seconds: number, field: string) =>
    jobs.has(field) && covered.length > 0 ? seconds / totalLength(covered) : NaN;
  return {
    busy: mean(used, resource.hours),
    utilisation: mean(used, resource.hours) / capacity,
    offeredLoad: mean(HOUR * offered, resource.hours) / capacity,
    queueLength: mean(waited, "wait"),
  };
}
