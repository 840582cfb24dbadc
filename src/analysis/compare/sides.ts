import { calendarOf, DAY } from "../../math/calendar";
import { complement, intersection, type Mask } from "../../math/mask";
import type { Input } from "../../result/analysis";
import { CATEGORY_COLOURS } from "../../result/figure";
import { InputError, UsageError } from "../../trace/errors";
import { matching } from "../../trace/expression/evaluate";
import type { Jobs } from "../../trace/jobs";
import type { Seconds } from "../../trace/metrics";
import type { Selection } from "../../trace/selection";
import { extentOf, lengthOf, overlap, type Stretch } from "../report/extent";
import { datesOf, readPeriod } from "../report/period";
import { carriedOver } from "./carried";
import type { CompareParameters } from "./declaration";

/** One of the sets of jobs that are compared. */
export interface Side {
  name: string;
  /** Its name inside a sentence. */
  phrase: string;
  jobs: Jobs;
  /** Absent for all of them. */
  mask?: Mask;
  /** For a period or a trace: how long it is, and when. */
  seconds?: Seconds;
  dates?: string;
  caution?: string;
}

export type Between = NonNullable<CompareParameters["between"]>;

/** All that decides the sides. */
export interface Question {
  jobs: Jobs;
  title: string;
  inputs: Input[];
  parameters: CompareParameters;
  selection: Selection;
}

/** Halves of a longer log meet at midnight. */
const LEAST_FOR_WHOLE_DAYS = 20 * DAY;
const FOLDERS = /^.*[/\\]/;
const ENDINGS = /(?<=.)(\.(swf|gwf|csv|tsv|txt|log|jsonl?|parquet|xlsx|gz|bz2|xz|zst|zip))+$/i;

export function betweenOf({ inputs, parameters, selection }: Question): Between {
  const { between, first, second } = parameters;
  if (between) return between;
  if (inputs.length > 0) return "traces";
  return !first && !second && (parameters.selection || selection.mask) ? "selection" : "periods";
}

/** Unless the selection is one of the sides, it narrows them all, but for the clause that is `ignored`. */
export function sidesOf(question: Question, between: Between, ignored = ""): Side[] {
  const { jobs, parameters, selection } = question;
  const typedIn = (each: Jobs) =>
    parameters.selection ? matching(parameters.selection, each) : undefined;
  const selected = selection.ignoring(ignored);
  if (between === "selection") {
    const typed = typedIn(jobs);
    const sides = selectionAndRest(jobs, typed ?? selected ?? new Uint8Array(jobs.count));
    return typed ? sides.map((side) => narrowed(side, selected)) : sides;
  }
  if (between === "periods") {
    const within = intersection([typedIn(jobs), selected]);
    return periods(question).map((side) => narrowed(side, within));
  }
  return traces(question).map((side, i) => {
    const carried = i === 0 ? { selection, isWhole: true } : carriedOver(selection, side.jobs);
    const caution = carried.isWhole
      ? undefined
      : `Part of the selection does not apply to ${side.phrase}.`;
    try {
      const within = intersection([typedIn(side.jobs), carried.selection.ignoring(ignored)]);
      return { ...narrowed(side, within), caution };
    } catch (error) {
      throw error instanceof UsageError ? new UsageError(`${side.name}: ${error.message}`) : error;
    }
  });
}

/** It loses its length, since a selection may well be of a shorter time. */
function narrowed(side: Side, within?: Mask): Side {
  return within ? { ...side, mask: intersection([side.mask, within]), seconds: undefined } : side;
}

function selectionAndRest(jobs: Jobs, mask: Mask): Side[] {
  return [
    { name: "Selection", phrase: "the selection", jobs, mask },
    { name: "The rest", phrase: "the rest", jobs, mask: complement(mask) },
  ];
}

/** From the first submission to just after the last. */
function spanOf(jobs: Jobs): Stretch {
  const submit = jobs.numbers("submit");
  const last = submit[jobs.count - 1];
  return { from: Math.min(Math.max(submit[0], jobs.opensAt ?? -Infinity), last), to: last + 1 };
}

function periods({ jobs, parameters: { first, second } }: Question): Side[] {
  const { clock } = jobs;
  const span = spanOf(jobs);
  function during(name: string, phrase: string, stretch: Stretch): Side {
    const [submit, covered] = [jobs.numbers("submit"), overlap(stretch, span)];
    const mask = new Uint8Array(jobs.count);
    for (let job = 0; job < jobs.count; job++)
      mask[job] = +(submit[job] >= stretch.from && submit[job] < stretch.to);
    const seconds = lengthOf(covered);
    return { name, phrase, jobs, mask, seconds, dates: seconds > 0 ? datesOf(covered, clock) : "" };
  }
  function make(): Side[] {
    const given = [first, second].map((text) => {
      const period = text ? readPeriod(text, clock, extentOf(jobs)) : undefined;
      return period && during(period.name, period.name, period);
    });
    const one = given.find(Boolean);
    if (one?.mask) {
      const seconds = lengthOf(span) - (one.seconds ?? 0);
      const rest = { ...selectionAndRest(jobs, one.mask)[1], seconds };
      return given.map((side) => side ?? rest);
    }
    const middle = middleOf(span, jobs);
    return [
      during("First half", "the first half", { from: -Infinity, to: middle }),
      during("Second half", "the second half", { from: middle, to: Infinity }),
    ];
  }
  return jobs.memo(
    jobs,
    "compared periods",
    () => toldApart(make()),
    JSON.stringify([first, second]),
  );
}

function middleOf(span: Stretch, { clock }: Jobs): number {
  const middle = (span.from + span.to) / 2;
  if (lengthOf(span) < LEAST_FOR_WHOLE_DAYS) return Math.round(middle);
  const calendar = calendarOf(clock);
  return calendar.fromWall(DAY * Math.round(calendar.toWall(middle) / DAY));
}

function traces({ jobs, title, inputs }: Question): Side[] {
  if (inputs.length === 0)
    throw new UsageError(
      "There is no other trace to compare with. Drop one on the page, or give --input other=FILE.",
    );
  if (inputs.length >= CATEGORY_COLOURS)
    throw new UsageError(`At most ${CATEGORY_COLOURS} traces can be compared at once.`);
  const all = [{ title, jobs }, ...inputs];
  const stems = all.map(({ title }) => title.replace(FOLDERS, "").replace(ENDINGS, ""));
  const stemsDiffer = new Set(stems).size === stems.length;
  const sides = all.map(({ title, jobs }, i) => {
    if (!jobs.find("submit")) throw new InputError(`${title} is not a job trace.`);
    const name = stemsDiffer ? stems[i] : title;
    if (jobs.count === 0) return { name, phrase: name, jobs };
    const span = spanOf(jobs);
    return { name, phrase: name, jobs, seconds: lengthOf(span), dates: datesOf(span, jobs.clock) };
  });
  return toldApart(sides);
}

/** Numbers the sides that share a name, which a figure's data could not tell apart. */
function toldApart(sides: Side[]): Side[] {
  return sides.map((side, i) => {
    if (sides.filter(({ name }) => name === side.name).length === 1) return side;
    const name = `${side.name} (${i + 1})`;
    return { ...side, name, phrase: name };
  });
}
