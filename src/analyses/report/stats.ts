import { recoded } from "../../math/bins";
import { cached } from "../../math/cache";
import { elapsedWithin, type Stretch, totalLength } from "../../math/stretches";
import { tallyOf } from "../../query/aggregates";
import type { RowSet } from "../../query/row-set";
import { jobIntervals } from "../../trace/job-intervals";
import { sumByGroup } from "./frames";
import { MEASURES, type Measures, ratio } from "./measures";
import { isBarelyCovered, type ReportPeriod, type ReportScope } from "./scope";
import type { Join } from "./side-table";
import {
  asOneClass,
  byField,
  type ClassCodes,
  narrowed,
  type Slice,
  sumsOf,
  type Usage,
  usageOf,
} from "./usage";

/** Each class's usage. The last entry is for the jobs with no class. */
export interface UsageByClass {
  now: Usage[];
  before?: Usage[];
}

/** A report's numbers, for all the workload or for a selection. */
export interface ReportStats {
  now: Measures;
  before?: Measures;
  parts: Measures[];
  outcomes: Usage[];
  classes?: UsageByClass;
  /** Usage by the field that the side table is joined on, and by the side table's groups. */
  keys?: Usage[];
  groups?: UsageByClass;
}

const UNKNOWN = Object.fromEntries(Object.keys(MEASURES).map((name) => [name, NaN])) as Measures;

export const reportStats = (scope: ReportScope, selected?: RowSet) => statsUnder(selected, scope);

const statsUnder = cached((selected: RowSet | undefined, scope: ReportScope): ReportStats => {
  const { period, before, parts, by, join } = scope;
  const [now, then] = [
    narrowed(selected, period.slice),
    before && narrowed(selected, before.slice),
  ];
  // A selection of dates in this period says nothing of the one before.
  const earlier = selected && then?.rows.length === 0 ? undefined : then;
  const inBoth = (usage: (slice: Slice) => Usage[]) => ({
    now: usage(now),
    before: earlier && usage(earlier),
  });
  const usageBy = (field: string) => (slice: Slice) => usageOf(slice, byField(slice, field));
  const classes = by === undefined ? undefined : inBoth(usageBy(by));
  return {
    now: measuresOf(scope, period, now),
    before: before && earlier && measuresOf(scope, before, earlier),
    parts: parts.map((part) => measuresOf(scope, part, narrowed(selected, part.slice))),
    outcomes: usageBy("status")(now),
    classes,
    keys: join && (join.on === by ? classes?.now : usageBy(join.on)(now)),
    groups: join && inBoth((slice) => regrouped(slice, join)),
  };
});

function measuresOf(
  { capacity = NaN, parameters }: ReportScope,
  period: ReportPeriod,
  slice: Slice,
): Measures {
  const { jobs } = slice;
  if (period.slice.rows.length === 0 && isBarelyCovered(period)) return UNKNOWN;
  const [{ present, ...usage }] = usageOf(slice, asOneClass(slice));
  const { inUse } = period.coverage;
  const utilisationOf = (field: string, capacity: number) =>
    capacity > 0 && jobs.has(field === "gpus" ? field : "coreHours")
      ? ratio(secondsHeld(slice, field, inUse), capacity * totalLength(inUse))
      : NaN;
  const { codes, count } = byField(slice, "user");
  return {
    ...usage,
    users: jobs.has("user")
      ? tallyOf(undefined, codes, count).subarray(0, -1).filter(Boolean).length
      : NaN,
    utilisation: utilisationOf("processors", capacity),
    gpuUtilisation: utilisationOf("gpus", parameters.gpuCapacity ?? NaN),
  };
}

/** The sum of `field` × the time that a job ran within some stretches. */
const secondsHeld = cached(({ jobs, rows }: Slice, field: string, stretches: Stretch[]) => {
  const [elapsed, { start, end }, amounts] = [
    elapsedWithin(stretches),
    jobIntervals(jobs),
    jobs.values(field),
  ];
  let held = 0;
  for (let i = 0; i < rows.length; i++)
    held += amounts[rows[i]] * (elapsed(end[rows[i]]) - elapsed(start[rows[i]])) || 0;
  return held;
});

/** Usage by group. Sums are added up from the keys' sums, but quantiles must come from the jobs. */
function regrouped(slice: Slice, join: Join): Usage[] {
  const sums = sumsOf(slice, byField(slice, join.on));
  const present = [...sums.present.keys()].filter((key) => sums.present[key] > 0);
  const groups = byGroup(slice, join);
  return usageOf(slice, groups, sumByGroup(sums, present, join.groupOf, groups.count));
}

/** A class for each of the side table's groups, and a last one for the jobs that are in none. */
export const byGroup = cached((slice: Slice, { on, groups, groupOf }: Join): ClassCodes => {
  const count = groups.length + 1;
  return { codes: recoded(byField(slice, on).codes, [-1, ...groupOf], count), count };
});
