import { findFlurries, findGaps } from "../../engines/detection/flurries-and-gaps";
import { findOutliers, findShifts, segmentsOf } from "../../engines/detection/shifts";
import type { Row } from "../../figures/table";
import { widened } from "../../math/numbers";
import { countAtMost, gather } from "../../math/order";
import { type Classes, classesOf } from "../../trace/classes";
import { cellAt } from "../../trace/columns";
import { allOf } from "../../trace/expression/compose";
import { writeLiteral } from "../../trace/expression/literals";
import { counted, formatDay, formatDuration, formatNumber } from "../../trace/format";
import { coveredArrivals, gaplessArrivals, type Jobs } from "../../trace/jobs";

export type Kind = "shift" | "flurry" | "outlier" | "gap";

/** An anomaly of any kind. */
export interface Finding {
  kind: Kind;
  sentence: string;
  /** ln(factor from the typical value) × √(number of jobs). */
  strength: number;
  /** The rows of its jobs. For a gap, the first job after it. */
  rows: Uint32Array;
  /**
   * An expression for its class and submission times. `isExact` says that it selects no other job.
   */
  select: string;
  isExact: boolean;
  /** Its row in the table of its kind. */
  facts: Row;
  /** For a shift or an outlier, the code of its class. */
  code?: number;
}

const dayOf = (jobs: Jobs, row: number) => formatDay(jobs.numbers("submit")[row], jobs.clock);

function submittedBetween(jobs: Jobs, first: number, last: number): string {
  const [from, to] = [first, last].map((row) =>
    writeLiteral(jobs.numbers("submit")[row], "time", jobs.clock),
  );
  return from === to ? `submit == ${from}` : `submit >= ${from} && submit <= ${to}`;
}

/**
 * Builds the expression for consecutive jobs of one class. `rows` may skip jobs with no positive
 * run time.
 */
function selectionOf(jobs: Jobs, { members, pick }: Classes, code: number, rows: Uint32Array) {
  const [submit, runtime] = [jobs.numbers("submit"), jobs.numbers("runtime")];
  const [peers, first, last] = [members[code], rows[0], rows[rows.length - 1]];
  let [from, to] = [countAtMost(peers, first) - 1, countAtMost(peers, last)];
  while (submit[peers[from - 1]] === submit[first]) from--;
  while (submit[peers[to]] === submit[last]) to++;
  const select = allOf([pick(code), submittedBetween(jobs, first, last)]);
  if (to - from === rows.length) return { rows, select, isExact: true };
  const ran = peers.subarray(from, to).filter((row) => runtime[row] > 0);
  const isExact = ran.length === rows.length;
  return { rows, select: isExact ? `${select} && runtime > 0` : select, isExact };
}

export function shiftsAndOutliers(
  jobs: Jobs,
  classes: Classes,
  strictness: number,
  onProgress?: (share: number) => void,
): Finding[] {
  const [runtime, submit] = [jobs.numbers("runtime"), jobs.numbers("submit")];
  let done = 0;
  return classes.members.flatMap((all, code) => {
    onProgress?.(done / jobs.count);
    done += all.length;
    const rows = all.filter((row) => runtime[row] > 0);
    const runtimes = gather(runtime, rows);
    const segments = segmentsOf(runtimes, strictness);
    const name = classes.name(code);
    const subject = classes.by === "user" ? `${name}'s jobs` : `The jobs of ${name}`;
    const first = (row: number) => ({
      class: classes.column.texts[code],
      submit: submit[row],
      id: cellAt(jobs.find("id"), row),
    });
    const shifts = findShifts(segments, strictness).map(
      ({ from, to, medianBefore, medianAfter, strength }): Finding => ({
        kind: "shift",
        sentence: `${subject} went from ${formatDuration(medianBefore)} to ${formatDuration(medianAfter)} on ${dayOf(jobs, rows[from])}`,
        strength,
        ...selectionOf(jobs, classes, code, rows.slice(from, to)),
        facts: {
          ...first(rows[from]),
          medianBefore,
          medianAfter,
          factor: medianAfter / medianBefore,
          jobs: to - from,
        },
        code,
      }),
    );
    const outliers = findOutliers(runtimes, segments, strictness).map(
      ({ at, median, strength }): Finding => ({
        kind: "outlier",
        sentence: `A job of ${name} ran for ${formatDuration(runtimes[at])} on ${dayOf(jobs, rows[at])}, when ${formatDuration(median)} was usual`,
        strength,
        ...selectionOf(jobs, classes, code, rows.slice(at, at + 1)),
        facts: { ...first(rows[at]), runtime: runtimes[at], median },
        code,
      }),
    );
    return [...shifts, ...outliers];
  });
}

export function flurriesAndGaps(jobs: Jobs, strictness: number): Finding[] {
  const submit = widened(coveredArrivals(jobs));
  const gaps = findGaps(widened(gaplessArrivals(jobs)), strictness).map(
    ({ row, length, strength }): Finding => ({
      kind: "gap",
      sentence: `No job was submitted for ${formatDuration(length)} from ${dayOf(jobs, row - 1)}`,
      strength,
      rows: Uint32Array.of(row),
      select: submittedBetween(jobs, row, row),
      isExact: submit[row + 1] !== submit[row],
      facts: { from: submit[row - 1], to: submit[row], length },
    }),
  );
  if (!jobs.has("user")) return gaps;
  const users = classesOf(jobs, "user");
  const flurries = findFlurries(submit, users.members, strictness).map(
    ({ user, rows, days, factor }): Finding => ({
      kind: "flurry",
      sentence: `${users.name(user)} submitted ${counted(rows.length, "job")} in ${counted(days, "day")} from ${dayOf(jobs, rows[0])}, ${formatNumber(Math.round(factor))} times everyone's usual rate`,
      strength: Math.log(factor) * Math.sqrt(rows.length),
      ...selectionOf(jobs, users, user, rows.slice()),
      facts: {
        user: users.column.texts[user],
        from: submit[rows[0]],
        to: submit[rows[rows.length - 1]],
        jobs: rows.length,
        share: rows.length / jobs.count,
      },
    }),
  );
  return [...flurries, ...gaps];
}
