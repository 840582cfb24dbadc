import { sumsOf } from "../../../engines/scheduling/schedule";
import { columnsOf, type Table } from "../../../figures/table";
import { cached } from "../../../math/cache";
import type { Codes } from "../../../math/numbers";
import { sumOf, sumsBy, tallyOf } from "../../../query/aggregates";
import { quantilesOf } from "../../../query/quantiles";
import { gathered, type RowSet } from "../../../query/row-set";
import { classesOf, largestFirst } from "../../../trace/classes";
import { DEFAULT_GROUPINGS } from "../../../trace/grouping-names";
import type { Jobs } from "../../../trace/jobs";
import type { ComparedSchedule } from "./compared";

const MAX_USERS = 1000;

/** The jobs that every schedule scores. */
export interface CountedJobs {
  /** The workload's row for each. */
  rows: Uint32Array;
  selected?: RowSet;
}

/** A schedule's values for those jobs. */
export interface AlignedSchedule extends Pick<ComparedSchedule, "name" | "label" | "colour"> {
  wait: Float64Array;
  slowdown: Float64Array;
}

/** `binOf` runs over the workload. */
export const meansBy = (
  { rows, selected }: CountedJobs,
  binOf: Codes,
  bins: number,
  values: Float64Array,
) => Float64Array.from(sumsBy(selected, gathered(binOf, rows), bins, values), ({ mean }) => mean);

/** Each job's wait minus its wait before, and whether that is less (0), the same (1) or more (2). */
const changesOf = cached((wait: Float64Array, before: Float64Array) => {
  const change = sumsOf(wait, before, -1);
  const direction = new Int8Array(change.length);
  for (let job = 0; job < change.length; job++) direction[job] = Math.sign(change[job]) + 1;
  return { change, direction };
});

/** Compares each schedule with the baseline `against`, over all the selected jobs and by user. */
export function gainTables(
  jobs: Jobs,
  counted: CountedJobs,
  all: AlignedSchedule[],
  against: string,
): { gains: Table; gainsByUser?: Table } {
  const { clock } = jobs;
  const { rows, selected } = counted;
  const [{ wait: before }] = all.filter(({ name }) => name === against);
  const others = all
    .filter(({ name }) => name !== against)
    .map((each) => ({ ...each, ...changesOf(each.wait, before) }));
  const users = DEFAULT_GROUPINGS.some((field) => jobs.has(field))
    ? classesOf(jobs, "user")
    : undefined;
  const { codes, texts } = users?.column ?? jobs.texts("user");
  const byUser = others.map(({ change }) => meansBy(counted, codes, texts.length, change));
  const summary: Table = {
    id: "gains",
    title: `Change in wait from ${against}`,
    hint: "Jobs gain if they wait less, and users if their mean wait falls",
    clock,
    columns: columnsOf({
      schedule: ["Schedule", "text"],
      gain: ["Jobs that gain", "share"],
      lose: ["Jobs that lose", "share"],
      change: ["Change in mean wait", "duration"],
      bestGain: ["Greatest gain", "duration"],
      worstLoss: ["Greatest loss", "duration"],
      usersGain: ["Users who gain", "count"],
      usersLose: ["Users who lose", "count"],
    }),
    rows: others.map(({ name, change, direction }, i) => {
      const { mean, count } = sumOf(selected, change);
      const [least, most] = quantilesOf(selected, change, 0, 1);
      const [gain, , lose] = tallyOf(selected, direction, 3);
      const usersWith = (sign: number) =>
        byUser[i].filter((each) => Math.sign(each) === sign).length;
      return {
        schedule: name,
        gain: gain / count,
        lose: lose / count,
        change: mean,
        bestGain: Math.max(0, -least),
        worstLoss: Math.max(0, most),
        usersGain: users ? usersWith(-1) : null,
        usersLose: users ? usersWith(1) : null,
      };
    }),
    colours: others.map(({ colour }) => colour),
  };
  if (!users) return { gains: summary };

  const counts = tallyOf(selected, gathered(codes, rows), texts.length);
  const waited = meansBy(counted, codes, texts.length, before);
  const listed = largestFirst(counts).slice(0, MAX_USERS);
  const table: Table = {
    id: "gains-by-user",
    title: `Change in mean wait, by ${users.by}`,
    hint: `Mean wait under each schedule minus the mean wait under ${against}`,
    tip: "Click a row to select its jobs",
    clock,
    sortable: true,
    columns: [
      ...columnsOf({
        user: [users.column.label, "text"],
        jobs: ["Jobs", "count"],
        before: [`Mean wait (${against})`, "duration"],
      }),
      ...others.map(({ name }) => ({
        key: `${name} change`,
        label: name,
        unit: "duration" as const,
      })),
    ],
    rows: listed.map((code) => ({
      user: texts[code],
      jobs: counts[code],
      before: waited[code],
      ...Object.fromEntries(others.map(({ name }, i) => [`${name} change`, byUser[i][code]])),
    })),
    picks: { source: users.by, expressions: listed.map(users.pick) },
  };
  return { gains: summary, gainsByUser: table };
}
