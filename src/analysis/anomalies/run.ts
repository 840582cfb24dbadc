import { gather } from "../../math/order";
import type { Result, RunContext } from "../../result/analysis";
import { inSentence } from "../../result/format";
import { columnsOf, type Table } from "../../result/table";
import { cellAt, numberColumn } from "../../trace/columns";
import { arrivalTimes, type Jobs } from "../../trace/jobs";
import { type Classes, classesOf } from "../groups/classes";
import type { AnomaliesParameters } from "./declaration";
import { findFlurries } from "./flurries";
import { findShifts } from "./shifts";

export interface Anomalies {
  /** The class of each shift, strongest first. */
  shiftClasses: number[];
}

export function run(
  jobs: Jobs,
  { by }: AnomaliesParameters,
  context: RunContext<Anomalies>,
): Result<Anomalies> {
  const classes = classesOf(jobs, by);
  jobs.require("runtime", "the search for shifts");
  const shifts = rankedShifts(jobs, classes, context.onProgress);
  const flurries = rankedFlurries(jobs);
  const shift = new Float64Array(jobs.count).fill(NaN);
  for (const { rows, factor } of shifts) shift[rows[0]] = factor;
  const noun = inSentence(classes.column.label);
  return {
    values: { shifts: shifts.length, flurries: jobs.has("user") ? flurries.length : NaN },
    tables: [shiftsTable(jobs, classes, shifts), flurriesTable(jobs, flurries)],
    columns: {
      shift: { ...numberColumn("Shift", "ratio", shift), within: by },
      afterShift: numberColumn("After shift", "identifier", ranksOf(jobs, shifts)),
      flurry: numberColumn("Flurry", "identifier", ranksOf(jobs, flurries)),
    },
    notes: [
      `Shifts are sought for each ${noun} with at least 30 positive run times (PELT, after Killick et al.), and kept where the median changes by a factor of two or more.`,
      "A flurry is a run of days on each of which one user submits at least 100 jobs, and five times the workload's median day (after Tsafrir and Feitelson).",
    ],
    model: { shiftClasses: shifts.map(({ code }) => code) },
  };
}

function rankedShifts(jobs: Jobs, { members }: Classes, onProgress?: (share: number) => void) {
  const runtime = jobs.numbers("runtime");
  let done = 0;
  return members
    .flatMap((all, code) => {
      onProgress?.(done / jobs.count);
      done += all.length;
      const rows = all.filter((row) => runtime[row] > 0);
      return findShifts(gather(runtime, rows)).map((shift) => ({
        ...shift,
        code,
        rows: rows.subarray(shift.from, shift.to),
        factor: shift.medianAfter / shift.medianBefore,
      }));
    })
    .sort((a, b) => b.strength - a.strength);
}

function rankedFlurries(jobs: Jobs) {
  if (!jobs.has("user")) return [];
  const flurries = findFlurries(arrivalTimes(jobs), classesOf(jobs, "user").members);
  return flurries.sort((a, b) => b.rows.length - a.rows.length);
}

function ranksOf(jobs: Jobs, ranked: { rows: Uint32Array }[]): Float64Array {
  const ranks = new Float64Array(jobs.count).fill(NaN);
  ranked.forEach(({ rows }, i) => {
    for (const row of rows) ranks[row] = i + 1;
  });
  return ranks;
}

function shiftsTable(
  jobs: Jobs,
  { column }: Classes,
  shifts: ReturnType<typeof rankedShifts>,
): Table {
  return {
    id: "shifts",
    title: "Shifts",
    hint: "Median run time before and after, strongest first",
    tip: "Click to select the jobs after",
    clock: jobs.clock,
    columns: columnsOf({
      rank: ["Rank", "identifier"],
      class: [column.label, "text"],
      submit: ["From", "time"],
      id: ["First job", "identifier"],
      medianBefore: ["Before", "duration"],
      medianAfter: ["After", "duration"],
      factor: ["Factor", "ratio"],
      jobs: ["Jobs", "count"],
    }),
    rows: shifts.map(({ code, rows, medianBefore, medianAfter, factor }, i) => ({
      rank: i + 1,
      class: column.texts[code],
      submit: jobs.numbers("submit")[rows[0]],
      id: cellAt(jobs.find("id"), rows[0]),
      medianBefore,
      medianAfter,
      factor,
      jobs: rows.length,
    })),
  };
}

function flurriesTable(jobs: Jobs, flurries: ReturnType<typeof rankedFlurries>): Table {
  const submit = jobs.numbers("submit");
  return {
    id: "flurries",
    title: "Flurries",
    hint: "Surges of jobs from one user, largest first",
    tip: "Click to select them",
    clock: jobs.clock,
    columns: columnsOf({
      rank: ["Rank", "identifier"],
      user: ["User", "text"],
      from: ["From", "time"],
      to: ["To", "time"],
      jobs: ["Jobs", "count"],
      share: ["Of all", "share"],
    }),
    rows: flurries.map(({ user, rows }, i) => ({
      rank: i + 1,
      user: jobs.texts("user").texts[user],
      from: submit[rows[0]],
      to: submit[rows[rows.length - 1]],
      jobs: rows.length,
      share: rows.length / jobs.count,
    })),
  };
}
