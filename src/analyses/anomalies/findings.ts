import { findGaps } from "../../engines/detection/gaps";
import { findChanges, findOutliers } from "../../engines/detection/shifts";
import { findFlurries, mostWithin } from "../../engines/detection/surges";
import type { Row } from "../../figures/table";
import { HOUR } from "../../math/calendar";
import { widened } from "../../math/numbers";
import { countAtMost, gather } from "../../math/order";
import { type Classes, classesOf } from "../../trace/classes";
import { cellAt } from "../../trace/columns";
import { allOf } from "../../trace/expression/compose";
import { writeLiteral } from "../../trace/expression/literals";
import { counted, formatDay, formatDuration, formatNumber, formatTime } from "../../trace/format";
import { coveredArrivals, gaplessArrivals, type Jobs } from "../../trace/jobs";
import type { Kind } from "./kinds";

/** An anomaly of any kind. */
export interface Finding {
  kind: Kind;
  /** Who, when and what, as a sentence with no full stop. */
  what: string;
  /** It orders the table of its kind. */
  strength: number;
  /** When it began and ended. */
  from: number;
  to: number;
  /** The rows of its jobs, ascending. For a gap, the first job after it. */
  rows: Uint32Array;
  /** For a shift, the jobs after it. They are `rows`, unless it is the earlier ones that are unusual. */
  newLevel?: Uint32Array;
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

export const dayOf = (jobs: Jobs, row: number) =>
  formatDay(jobs.numbers("submit")[row], jobs.clock);

/** As in "in 2 h from 1997-03-01 14:05". */
export const lasting = (from: number, to: number, { clock }: Jobs) =>
  `${to > from ? `in ${formatDuration(to - from)} from` : "at"} ${formatTime(from, clock)}`;

export function submittedBetween(jobs: Jobs, first: number, last: number): string {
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
  const when = { from: submit[first], to: submit[last] };
  if (to - from === rows.length) return { rows, ...when, select, isExact: true };
  const ran = peers.subarray(from, to).filter((row) => runtime[row] > 0);
  const isExact = ran.length === rows.length;
  return { rows, ...when, select: isExact ? `${select} && runtime > 0` : select, isExact };
}

export function shiftsAndOutliers(
  jobs: Jobs,
  classes: Classes,
  wanted: "lasting" | "any",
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
    const { shifts: changes, segments } = findChanges(runtimes, wanted, strictness);
    const name = classes.name(code);
    const whose = classes.by === "user" ? `${name}'s jobs` : `the jobs of ${name}`;
    const first = (row: number) => ({
      class: classes.column.texts[code],
      submit: submit[row],
      id: cellAt(jobs.find("id"), row),
    });
    const shifts = changes.map((shift): Finding => {
      const { since, from, to, medianBefore, medianAfter, strength } = shift;
      const [before, after] = [medianBefore, medianAfter].map(formatDuration);
      const day = dayOf(jobs, rows[from]);
      const newLevel = rows.slice(from, to);
      // Where a class settles into its usual run time, as after some trials, the odd jobs came first.
      const lastsLonger =
        submit[rows[to - 1]] - submit[rows[from]] > submit[rows[from - 1]] - submit[rows[since]];
      const settles =
        2 * (to - from) > rows.length && to - from >= 3 * (from - since) && lastsLonger;
      const earlier = settles
        ? selectionOf(jobs, classes, code, rows.slice(since, from))
        : undefined;
      return {
        kind: "shift",
        strength,
        ...(earlier?.isExact
          ? {
              ...earlier,
              what: `The median run time of ${whose} was ${before} for ${counted(from - since, "job")}, and went to the usual ${after} on ${day}`,
            }
          : {
              ...selectionOf(jobs, classes, code, newLevel),
              what: `The median run time of ${whose} went from ${before} to ${after} on ${day}, for the next ${counted(to - from, "job")}`,
            }),
        newLevel,
        facts: {
          ...first(rows[from]),
          medianBefore,
          medianAfter,
          factor: medianAfter / medianBefore,
          jobs: to - from,
        },
        code,
      };
    });
    const outliers = findOutliers(runtimes, segments, strictness).map(
      ({ at, median, strength }): Finding => ({
        kind: "outlier",
        what: `A job of ${name} ran for ${formatDuration(runtimes[at])} on ${dayOf(jobs, rows[at])}, when ${formatDuration(median)} was usual`,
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
      what: `No job was submitted for ${formatDuration(length)} from ${dayOf(jobs, row - 1)}`,
      strength,
      from: submit[row - 1],
      to: submit[row],
      rows: Uint32Array.of(row),
      select: submittedBetween(jobs, row, row),
      isExact: submit[row + 1] !== submit[row],
      facts: { from: submit[row - 1], to: submit[row], length },
    }),
  );
  if (!jobs.has("user")) return gaps;
  const users = classesOf(jobs, "user");
  const flurries = findFlurries(submit, users.members, strictness).map(
    ({ user, rows }): Finding => {
      const [from, to] = [submit[rows[0]], submit[rows[rows.length - 1]]];
      const peak = mostWithin(gather(submit, rows), 2 * HOUR);
      const crowded = peak < rows.length && peak >= rows.length / 4 && to - from > 4 * HOUR;
      return {
        kind: "flurry",
        what: `${users.name(user)} submitted ${counted(rows.length, "job")} ${lasting(from, to, jobs)}${crowded ? `, ${formatNumber(peak)} of them within two hours` : ""}`,
        strength: rows.length,
        ...selectionOf(jobs, users, user, rows),
        facts: {
          user: users.column.texts[user],
          from,
          to,
          jobs: rows.length,
          share: rows.length / jobs.count,
        },
      };
    },
  );
  return [...flurries, ...gaps];
}
