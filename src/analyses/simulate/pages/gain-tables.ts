import { min } from "d3-array";
import { columnsOf, type Table } from "../../../figures/table";
import { tally } from "../../../math/bins";
import type { Codes } from "../../../math/numbers";
import { gather } from "../../../math/order";
import { totals } from "../../../math/statistics";
import { classesOf, largestFirst } from "../../../trace/classes";
import { DEFAULT_GROUPINGS } from "../../../trace/grouping-names";
import type { Jobs } from "../../../trace/jobs";
import type { ComparedSchedule } from "./compared";

const MAX_USERS = 1000;

/** A schedule's values for the counted jobs. */
export interface AlignedSchedule extends Pick<ComparedSchedule, "name" | "label" | "colour"> {
  wait: Float64Array;
  slowdown: Float64Array;
  /** Each job's wait minus its wait in the baseline. */
  change: Float64Array;
}

export function meansBy(binOf: Codes, bins: number, values: Float64Array): Float64Array {
  const counts = tally(binOf, bins);
  return tally(binOf, bins, undefined, values).map((sum, bin) => sum / counts[bin]);
}

/** Compares each schedule with the baseline `against`, over all the jobs in `rows` and by user. */
export function gainTables(
  jobs: Jobs,
  rows: Uint32Array,
  all: AlignedSchedule[],
  against: string,
): { gains: Table; gainsByUser?: Table } {
  const { clock } = jobs;
  const [{ wait: before }] = all.filter(({ name }) => name === against);
  const others = all.filter(({ name }) => name !== against);
  const users = DEFAULT_GROUPINGS.some((field) => jobs.has(field))
    ? classesOf(jobs, "user")
    : undefined;
  const [userOf, count] = users
    ? [gather(users.column.codes, rows), users.column.texts.length]
    : [new Int32Array(), 0];
  const byUser = others.map(({ change }) => meansBy(userOf, count, change));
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
    rows: others.map(({ name, change }, i) => {
      const { mean, max } = totals(change);
      const signed = (values: Float64Array, sign: number) =>
        values.filter((value) => Math.sign(value) === sign).length;
      return {
        schedule: name,
        gain: signed(change, -1) / change.length,
        lose: signed(change, 1) / change.length,
        change: mean,
        bestGain: Math.max(0, -(min(change) ?? 0)),
        worstLoss: Math.max(0, max),
        usersGain: users ? signed(byUser[i], -1) : null,
        usersLose: users ? signed(byUser[i], 1) : null,
      };
    }),
    colours: others.map(({ colour }) => colour),
  };
  if (!users) return { gains: summary };

  const [counts, waited] = [tally(userOf, count), meansBy(userOf, count, before)];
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
      user: users.column.texts[code],
      jobs: counts[code],
      before: waited[code],
      ...Object.fromEntries(others.map(({ name }, i) => [`${name} change`, byUser[i][code]])),
    })),
    picks: { source: users.by, expressions: listed.map(users.pick) },
  };
  return { gains: summary, gainsByUser: table };
}
