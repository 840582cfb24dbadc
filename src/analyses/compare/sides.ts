import { bisectLeft } from "d3-array";
import type { Input } from "../../contracts/analysis";
import { CATEGORY_COLOURS } from "../../figures/figure";
import { cached } from "../../math/cache";
import { calendarOf, DAY } from "../../math/calendar";
import {
  clipped,
  elapsedWithin,
  hullOf,
  overlap,
  type Stretch,
  totalLength,
} from "../../math/stretches";
import { complementOf, type RowSet, rowSetOf, within } from "../../query/row-set";
import type { Selection } from "../../query/selection";
import { rowsWhere } from "../../query/selector";
import { InputError, UsageError } from "../../trace/errors";
import { extentOf } from "../../trace/extent";
import { coveredTime, type Jobs } from "../../trace/jobs";
import type { Seconds } from "../../trace/metrics";
import { datesOf, readPeriod } from "../../trace/period";
import { appliesToBothTraces, selectionInOtherTrace } from "./across-logs";
import type { CompareParameters } from "./declaration";

/** One of the sets of jobs that are compared. */
export interface Side {
  name: string;
  /** Its name inside a sentence. */
  phrase: string;
  jobs: Jobs;
  /** Absent if the side has all the jobs. */
  rows?: RowSet;
  /**
   * For a period or a trace: the time that the log covers, the jobs submitted in that time, and its
   * dates.
   */
  seconds?: Seconds;
  arrivals?: number;
  dates?: string;
  caution?: string;
}

export type ComparisonKind = NonNullable<CompareParameters["between"]>;

/** Everything that determines the sides. */
export interface ComparisonRequest {
  jobs: Jobs;
  title: string;
  inputs: Input[];
  parameters: CompareParameters;
  selection: Selection;
}

/** A log at least this long is halved at midnight. */
const MIN_SPAN_FOR_WHOLE_DAYS = 20 * DAY;
const FOLDERS = /^.*[/\\]/;
const EXTENSIONS = /(?<=.)(\.(swf|gwf|csv|tsv|txt|log|jsonl?|parquet|xlsx|gz|bz2|xz|zst|zip))+$/i;

export function comparisonKindOf({
  inputs,
  parameters,
  selection,
}: ComparisonRequest): ComparisonKind {
  const { between, first, second } = parameters;
  if (between) return between;
  if (inputs.length > 0) return "traces";
  return !first && !second && (parameters.selection || selection.rows()) ? "selection" : "periods";
}

/**
 * Unless the selection is itself a side, it filters every side. The clause `ignored` is not
 * applied.
 */
export function sidesOf(request: ComparisonRequest, between: ComparisonKind, ignored = ""): Side[] {
  const { jobs, parameters, selection } = request;
  const typedIn = (each: Jobs) =>
    parameters.selection ? rowsWhere(each, parameters.selection) : undefined;
  const selected = selection.rows(ignored);
  if (between === "selection") {
    const typed = typedIn(jobs);
    const sides = selectionAndRest(jobs, typed ?? selected ?? rowsWhere(jobs, "false"));
    return typed ? sides.map((side) => narrowed(side, selected)) : sides;
  }
  if (between === "periods") {
    const chosen = within(selected, typedIn(jobs));
    return periods(jobs, parameters.first, parameters.second).map((side) => narrowed(side, chosen));
  }
  return traces(request).map((side, i) => {
    const carried =
      i === 0 ? { selection, isWhole: true } : selectionInOtherTrace(selection, jobs, side.jobs);
    const typedApplies =
      !parameters.selection || appliesToBothTraces(parameters.selection, jobs, side.jobs);
    const caution =
      carried.isWhole && typedApplies
        ? undefined
        : `Part of the selection does not apply to ${side.phrase}, which lacks that field or has its own numbers for it.`;
    try {
      const typed = typedApplies ? typedIn(side.jobs) : undefined;
      return { ...narrowed(side, within(carried.selection.rows(ignored), typed)), caution };
    } catch (error) {
      throw error instanceof UsageError ? new UsageError(`${side.name}: ${error.message}`) : error;
    }
  });
}

/** Drops the side's duration, since the selection may cover a shorter time. */
function narrowed(side: Side, chosen?: RowSet): Side {
  return chosen ? { ...side, rows: within(chosen, side.rows), seconds: undefined } : side;
}

function selectionAndRest(jobs: Jobs, rows: RowSet): Side[] {
  return [
    { name: "Selection", phrase: "the selection", jobs, rows },
    { name: "The rest", phrase: "the rest", jobs, rows: complementOf(rows) },
  ];
}

/** The first row and the end of those that were submitted in a stretch. */
const submittedIn = (jobs: Jobs, { from, to }: Stretch) =>
  [from, to].map((time) => bisectLeft(jobs.values("submit"), time));

/** The covered time within a stretch, and the arrivals in it. */
function timeIn(jobs: Jobs, stretch: Stretch) {
  const covered = clipped(coveredTime(jobs), stretch);
  const [first, end] = submittedIn(jobs, overlap(stretch, hullOf(coveredTime(jobs))));
  const dates = covered.length > 0 ? datesOf(hullOf(covered), jobs.clock) : "";
  return { seconds: totalLength(covered), arrivals: Math.max(0, end - first), dates };
}

const ALL_TIME = { from: -Infinity, to: Infinity };

const periods = cached((jobs: Jobs, first?: string, second?: string): Side[] => {
  const { clock } = jobs;
  function during(name: string, phrase: string, stretch: Stretch): Side {
    const rows = rowSetOf(new Uint8Array(jobs.count).fill(1, ...submittedIn(jobs, stretch)));
    return { name, phrase, jobs, rows, ...timeIn(jobs, stretch) };
  }
  function make(): Side[] {
    const given = [first, second].map((text) => {
      const period = text ? readPeriod(text, clock, extentOf(jobs)) : undefined;
      return period && during(period.name, period.name, period);
    });
    const one = given.find(Boolean);
    if (one?.rows) {
      const { seconds, arrivals } = timeIn(jobs, ALL_TIME);
      const rest = {
        ...selectionAndRest(jobs, one.rows)[1],
        seconds: seconds - (one.seconds ?? 0),
        arrivals: arrivals - (one.arrivals ?? 0),
      };
      return given.map((side) => side ?? rest);
    }
    const [{ from, to }, middle] = [hullOf(coveredTime(jobs)), middleOf(jobs)];
    return [
      during("First half", "the first half", { from, to: middle }),
      during("Second half", "the second half", { from: middle, to }),
    ];
  }
  return withUniqueNames(make());
});

function middleOf(jobs: Jobs): number {
  const covered = coveredTime(jobs);
  const [elapsed, half] = [elapsedWithin(covered), totalLength(covered) / 2];
  const { from } = covered.findLast((stretch) => elapsed(stretch.from) <= half) ?? covered[0];
  const middle = from + half - elapsed(from);
  if (2 * half < MIN_SPAN_FOR_WHOLE_DAYS) return Math.round(middle);
  const calendar = calendarOf(jobs.clock);
  return calendar.fromWall(DAY * Math.round(calendar.toWall(middle) / DAY));
}

function traces({ jobs, title, inputs }: ComparisonRequest): Side[] {
  if (inputs.length === 0)
    throw new UsageError(
      "There is no other trace to compare with. Drop one on the page, or give --input other=FILE.",
    );
  if (inputs.length >= CATEGORY_COLOURS)
    throw new UsageError(`At most ${CATEGORY_COLOURS} traces can be compared at once.`);
  const all = [{ title, jobs }, ...inputs];
  const stems = all.map(({ title }) => title.replace(FOLDERS, "").replace(EXTENSIONS, ""));
  const stemsDiffer = new Set(stems).size === stems.length;
  const sides = all.map(({ title, jobs }, i) => {
    if (!jobs.find("submit")) throw new InputError(`${title} is not a job trace.`);
    const name = stemsDiffer ? stems[i] : title;
    if (jobs.count === 0) return { name, phrase: name, jobs };
    return {
      name,
      phrase: name,
      jobs,
      ...timeIn(jobs, ALL_TIME),
    };
  });
  return withUniqueNames(sides);
}

/** Adds a number to sides that share a name, so that their series are distinct in exported data. */
function withUniqueNames(sides: Side[]): Side[] {
  return sides.map((side, i) => {
    if (sides.filter(({ name }) => name === side.name).length === 1) return side;
    const name = `${side.name} (${i + 1})`;
    return { ...side, name, phrase: name };
  });
}

export const sizeOf = ({ jobs, rows }: Side) => rows?.count ?? jobs.count;
