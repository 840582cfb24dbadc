import { groups, range } from "d3-array";
import { cached } from "../math/cache";
import { calendarOf, WEEK } from "../math/calendar";
import { mapped } from "../math/numbers";
import { gather, indicesWhere, sortOrder } from "../math/order";
import { seededRandom } from "../math/random";
import { hullOf } from "../math/stretches";
import { numberColumn, pickRows } from "./columns";
import { InputError } from "./errors";
import { coveredArrivals, coveredTime, Jobs } from "./jobs";
import type { Seconds } from "./metrics";

/** Fields that describe the recorded schedule, and so do not apply to a varied workload. */
const SCHEDULE_FIELDS = ["wait", "eligible", "precedingJob", "thinkTime"];
const MIN_WEEKS = 2;

/** Moves each submission by up to `maxShift` whole seconds. After Tsafrir, Ouaknine and Feitelson. */
export function shaken(jobs: Jobs, maxShift: Seconds, seed: number): Jobs {
  const random = seededRandom(seed);
  const submit = jobs
    .numbers("submit")
    .map((time) => time + Math.round(maxShift * (2 * random() - 1)));
  return submittedAt(jobs, Uint32Array.from(submit.keys()), submit);
}

/**
 * Redraws each user's weeks from those between their first job and their last, keeping weekday and
 * hour. Jobs outside the whole weeks that the log covers stay as they are. After Zakay and Feitelson.
 */
export function resampled(jobs: Jobs, seed: number): Jobs {
  jobs.requireAny();
  const calendar = calendarOf(jobs.clock);
  const wall = jobs.numbers("submit").map((time) => calendar.toWall(time));
  const { from, to } = hullOf(coveredTime(jobs));
  const weekOf = (time: number) => Math.max(0, Math.floor((time - calendar.toWall(from)) / WEEK));
  const wholeWeeks = weekOf(calendar.toWall(to - 1));
  const week = mapped(coveredArrivals(jobs), (time, job) =>
    Number.isNaN(time) ? Infinity : weekOf(wall[job]),
  );
  if (wholeWeeks < MIN_WEEKS)
    throw new InputError(
      `Resampling redraws whole weeks, and needs ${MIN_WEEKS}. Shake so short a log instead.`,
    );

  const random = seededRandom(seed);
  const { codes } = jobs.texts("user");
  const all = range(jobs.count);
  const rows = all.filter((job) => week[job] >= wholeWeeks);
  const submit = rows.map((job) => jobs.numbers("submit")[job]);
  for (const [, userJobs] of groups(
    all.filter((job) => week[job] < wholeWeeks),
    (job) => codes[job],
  )) {
    const byWeek = new Map(groups(userJobs, (job) => week[job]));
    const [first, last] = [week[userJobs[0]], week[userJobs[userJobs.length - 1]]];
    for (let target = first; target <= last; target++) {
      const source = first + Math.floor(random() * (last - first + 1));
      for (const job of byWeek.get(source) ?? []) {
        rows.push(job);
        submit.push(calendar.fromWall(wall[job] + (target - source) * WEEK));
      }
    }
  }
  return submittedAt(jobs, Uint32Array.from(rows), Float64Array.from(submit));
}

/** Each job is submitted when it became eligible, and no longer names the jobs that it depends on. */
export const submittedWhenEligible = cached((jobs: Jobs): Jobs => {
  const eligible = jobs.values("eligible");
  const isKept = (job: number) =>
    !jobs.has("eligible") || eligible[job] >= 0 || jobs.values("runtime")[job] >= 0;
  const rows = indicesWhere(jobs.count, isKept);
  const submit = mapped(jobs.values("submit"), (time, job) =>
    Math.max(time, eligible[job] || time),
  );
  const varied = submittedAt(jobs, rows, gather(submit, rows));
  varied.detach("submitline");
  return varied;
});

function submittedAt(jobs: Jobs, rows: Uint32Array, submit: Float64Array): Jobs {
  const order = sortOrder(submit);
  const sources = gather(rows, order);
  const data = jobs.pack(jobs.names().filter((name) => !SCHEDULE_FIELDS.includes(name)));
  const columns = {
    ...Object.fromEntries(
      Object.entries(data.columns).map(([name, column]) => [name, pickRows(column, sources)]),
    ),
    id: numberColumn(
      jobs.label("id"),
      "identifier",
      submit.map((_, job) => job + 1),
    ),
    submit: numberColumn(jobs.label("submit"), "time", gather(submit, order)),
  };
  return new Jobs({ ...data, count: rows.length, columns });
}
