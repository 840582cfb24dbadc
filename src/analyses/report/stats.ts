import { recoded } from "../../math/bins";
import { cached } from "../../math/cache";
import { totalLength } from "../../math/stretches";
import { tallyOf } from "../../query/aggregates";
import type { RowSet } from "../../query/row-set";
import { hasHours } from "../../trace/jobs";
import { RESOURCES, type Resource } from "../../trace/resources";
import type { Sum } from "./amounts";
import { sumByGroup } from "./frames";
import { type Measures, NOTABLE_SHARE, ratio, UNKNOWN_MEASURES } from "./measures";
import { isBarelyCovered, type ReportPeriod, type ReportScope } from "./scope";
import type { Join } from "./side-table";
import { narrowed, type Slice } from "./slice";
import {
  asOneClass,
  byField,
  type ClassCodes,
  countsOf,
  totalsOf,
  type Usage,
  usageOf,
} from "./usage";
import { secondsHeld } from "./utilisation";

/** Each class's usage. The last entry is for the jobs with no class. */
export interface UsageByClass {
  now: Usage[];
  before?: Usage[];
}

/** A report's numbers, for all the workload or for a selection. */
export interface ReportStats {
  now: Measures;
  before?: Measures;
  /** The jobs that the share completed rests on, if many others have no known outcome. */
  withOutcome?: number;
  /** Usage by the field that the side table is joined on. */
  keys?: Usage[];
}

/** Those that only its tables need. */
export interface TableStats {
  parts: Measures[];
  outcomes: Usage[];
  classes?: UsageByClass;
  /** By the side table's groups. */
  groups?: UsageByClass;
}

function slicesUnder(selected: RowSet | undefined, { period, before }: ReportScope) {
  const then = before && narrowed(selected, before.slice);
  // A selection of dates in this period says nothing of the one before.
  const earlier = selected && then?.rows.length === 0 ? undefined : then;
  return { now: narrowed(selected, period.slice), earlier };
}

const usageBy = (field: string, sums: Sum[]) => (slice: Slice) =>
  usageOf(slice, byField(slice, field), sums);

export const reportStats = (scope: ReportScope, selected?: RowSet) => statsUnder(selected, scope);

const statsUnder = cached((selected: RowSet | undefined, scope: ReportScope): ReportStats => {
  const { period, before, join, sums } = scope;
  const { now, earlier } = slicesUnder(selected, scope);
  const { jobs, ended, noOutcome } = countsOf(now, asOneClass(now));
  return {
    now: measuresOf(scope, period, now),
    before: before && earlier && measuresOf(scope, before, earlier),
    withOutcome: noOutcome[0] > NOTABLE_SHARE * jobs[0] ? ended[0] : undefined,
    keys: join && usageBy(join.on, sums)(now),
  };
});

export const tableStats = cached((selected: RowSet | undefined, scope: ReportScope): TableStats => {
  const { parts, by, join, sums } = scope;
  const { now, earlier } = slicesUnder(selected, scope);
  const inBoth = (usage: (slice: Slice) => Usage[]) => ({
    now: usage(now),
    before: earlier && usage(earlier),
  });
  return {
    parts: parts.map((part) => measuresOf(scope, part, narrowed(selected, part.slice))),
    outcomes: usageBy("status", sums)(now),
    classes: by === undefined ? undefined : inBoth(usageBy(by, sums)),
    groups: join && inBoth((slice) => regrouped(slice, join, sums)),
  };
});

function measuresOf(
  { capacities, sums }: ReportScope,
  period: ReportPeriod,
  slice: Slice,
): Measures {
  const { jobs } = slice;
  if (period.slice.rows.length === 0 && isBarelyCovered(period))
    return { ...UNKNOWN_MEASURES, ...Object.fromEntries(sums.map(({ key }) => [key, NaN])) };
  const [{ present, ...usage }] = usageOf(slice, asOneClass(slice), sums);
  const { inUse } = period.coverage;
  function utilisationOf(resource: Resource) {
    const capacity = capacities[resource.id];
    return capacity && hasHours(jobs, resource)
      ? ratio(secondsHeld(slice, resource, inUse), capacity * totalLength(inUse))
      : NaN;
  }
  const { codes, count } = byField(slice, "user");
  return {
    ...usage,
    users: jobs.has("user")
      ? tallyOf(undefined, codes, count).subarray(0, -1).filter(Boolean).length
      : NaN,
    utilisation: utilisationOf(RESOURCES.cores),
    gpuUtilisation: utilisationOf(RESOURCES.gpus),
    memoryUtilisation: utilisationOf(RESOURCES.memory),
    nodeUtilisation: utilisationOf(RESOURCES.nodes),
  };
}

/** Usage by group. Sums are added up from the keys' sums, but quantiles must come from the jobs. */
function regrouped(slice: Slice, join: Join, sums: Sum[]): Usage[] {
  const totals = totalsOf(slice, byField(slice, join.on), sums);
  const present = [...totals.present.keys()].filter((key) => totals.present[key] > 0);
  const groups = byGroup(slice, join);
  return usageOf(slice, groups, sums, sumByGroup(totals, present, join.groupOf, groups.count));
}

/** A class for each of the side table's groups, and a last one for the jobs that are in none. */
export const byGroup = cached((slice: Slice, { on, groups, groupOf }: Join): ClassCodes => {
  const count = groups.length + 1;
  return { codes: recoded(byField(slice, on).codes, [-1, ...groupOf], count), count };
});
