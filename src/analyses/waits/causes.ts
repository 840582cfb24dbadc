import { maxIndex, sum } from "d3-array";
import { type AllClasses, allClassesOf } from "../../engines/resources/all-classes";
import {
  contendedResources,
  contentionOf,
  peakCapacities,
} from "../../engines/resources/contention";
import { CAUSES, type Cause, splitWaits } from "../../engines/resources/wait-causes";
import { binned } from "../../figures/charts/binning";
import { cached } from "../../math/cache";
import { HOUR } from "../../math/calendar";
import type { Codes, Numbers } from "../../math/numbers";
import { aggregate } from "../../query/aggregates";
import type { RowSet } from "../../query/row-set";
import { counted, formatValue } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { VALUES, type WaitsParameters } from "./declaration";

const DETAILS: Record<Cause, { value: keyof typeof VALUES; colour: number }> = {
  held: { value: "heldShare", colour: 3 },
  "own-jobs": { value: "ownJobsShare", colour: 0 },
  full: { value: "fullShare", colour: 5 },
  idle: { value: "idleShare", colour: 1 },
};

/** `CAUSES` as they are shown. */
export const SHOWN_CAUSES = CAUSES.map((id) => ({
  id,
  ...DETAILS[id],
  name: VALUES[DETAILS[id].value].label,
}));

const DEFAULT_GROUPINGS = ["partition", "queue", "cluster"];
const PERIODS = 60;

/** What a page is about. */
export interface Scope {
  jobs: Jobs;
  /** The log before the rules, all of whose jobs take up room. */
  whole: Jobs;
  classes: AllClasses;
  /** Each job's seconds under each cause. The first use sweeps through the whole log. */
  parts: Numbers[];
}

export function scopeOf(jobs: Jobs, whole: Jobs, { by }: WaitsParameters): Scope {
  jobs.require("wait", "the view of waits");
  whole.require("runtime", "a measure of room");
  if (contendedResources(whole).length === 0) whole.require("processors", "a measure of room");
  const grouping = by === "partition" ? DEFAULT_GROUPINGS.find((field) => jobs.has(field)) : by;
  const classes = allClassesOf(jobs, grouping);
  return {
    jobs,
    whole,
    classes,
    get parts() {
      return splitWaits(contentionOf(jobs, whole), peakCapacities(whole));
    },
  };
}

/** Some jobs' hours under each cause, and in all. */
export interface Split {
  /** Those whose wait is split. */
  jobs: number;
  hours: number[];
  total: number;
  /** The place of the cause with the most. */
  main: number;
}

const TOTALS = 1 + CAUSES.length;

/** For each bin, its jobs and then their seconds under each cause. */
const causeTotals = aggregate(([held, own, full, idle]: Numbers[], binOf: Codes, bins: number) => ({
  length: binOf.length,
  size: TOTALS * bins,
  add(rows, totals) {
    for (let i = 0; i < rows.length; i++) {
      const job = rows[i];
      const at = TOTALS * binOf[job];
      if (at < 0 || Number.isNaN(idle[job])) continue;
      totals[at]++;
      totals[at + 1] += held[job];
      totals[at + 2] += own[job];
      totals[at + 3] += full[job];
      totals[at + 4] += idle[job];
    }
  },
}));

const splitOf = ([jobs, ...seconds]: Iterable<number>): Split => ({
  jobs,
  hours: seconds.map((each) => each / HOUR),
  total: sum(seconds) / HOUR,
  main: maxIndex(seconds),
});

/** From the classes' totals, which a page has anyway. */
export function splitAmong({ parts, classes: { codes, texts } }: Scope, rows?: RowSet): Split {
  const all = new Float64Array(TOTALS);
  for (const [at, total] of causeTotals(rows, parts, codes, texts.length).entries())
    all[at % TOTALS] += total;
  return splitOf(all);
}

export function splitsBy({ parts }: Scope, rows: RowSet | undefined, binOf: Codes, bins: number) {
  const totals = causeTotals(rows, parts, binOf, bins);
  return Array.from({ length: bins }, (_, bin) =>
    splitOf(totals.subarray(TOTALS * bin, TOTALS * (bin + 1))),
  );
}

/** The number of jobs that waited but have no size, so that their wait is not split. */
export const unsizedCount = cached((jobs: Jobs, whole: Jobs) => {
  const wait = jobs.values("wait");
  const sizes = contendedResources(whole).map(({ size }) => jobs.values(size));
  let count = 0;
  for (let job = 0; job < wait.length; job++) {
    let resource = 0;
    while (resource < sizes.length && !(sizes[resource][job] > 0)) resource++;
    if (resource === sizes.length && wait[job] > 0) count++;
  }
  return count;
});

export const sharesOf = ({ hours, total }: Split) =>
  Object.fromEntries(SHOWN_CAUSES.map(({ value }, cause) => [value, hours[cause] / total]));

export const valuesOf = (split: Split) => ({ waitHours: split.total, ...sharesOf(split) });

/** The classes that have a job, given the totals of all. */
export const longestFirst = <Totals extends Pick<Split, "jobs" | "total">>(all: Totals[]) =>
  all
    .map((totals, code) => ({ ...totals, code }))
    .filter(({ jobs }) => jobs > 0)
    .sort((a, b) => b.total - a.total);

export const classSplits = (scope: Scope, rows?: RowSet) =>
  splitsBy(scope, rows, scope.classes.codes, scope.classes.texts.length);

export const periodsOf = (jobs: Jobs) => binned(jobs, "submit", { bins: PERIODS });

/** For a hint: the jobs that a figure rests on. */
export const basisOf = (scope: Scope, rows?: RowSet) =>
  `${counted(splitAmong(scope, rows).jobs, rows ? "selected job" : "job")} with a known wait`;

export const percent = ({ clock }: Jobs, share: number) => formatValue(share, "share", clock);
