import type { Mask } from "../../math/mask";
import { elapsedWithin, totalLength } from "../../math/stretches";
import { jobIntervals } from "../../trace/job-intervals";
import { sumByGroup } from "./frames";
import { MEASURES, type Measures, ratio } from "./measures";
import { isBarelyCovered, type ReportPeriod, type ReportScope } from "./scope";
import type { Join } from "./side-table";
import { asOneClass, byField, narrowed, type Slice, sumsOf, type Usage, usageOf } from "./usage";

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

export function reportStats(scope: ReportScope, mask?: Mask): ReportStats {
  const { period, before, parts, by, join } = scope;
  const [now, then] = [narrowed(period.slice, mask), before && narrowed(before.slice, mask)];
  // A selection of dates in this period says nothing of the one before.
  const earlier = mask && then?.rows.length === 0 ? undefined : then;
  const inBoth = (usage: (slice: Slice) => Usage[]) => ({
    now: usage(now),
    before: earlier && usage(earlier),
  });
  const usageBy = (field: string) => (slice: Slice) => usageOf(slice, byField(slice, field));
  const classes = by === undefined ? undefined : inBoth(usageBy(by));
  return {
    now: measuresOf(scope, period, now),
    before: before && earlier && measuresOf(scope, before, earlier),
    parts: parts.map((part) => measuresOf(scope, part, narrowed(part.slice, mask))),
    outcomes: usageBy("status")(now),
    classes,
    keys: join && (join.on === by ? classes?.now : usageBy(join.on)(now)),
    groups: join && inBoth((slice) => regrouped(slice, join)),
  };
}

function measuresOf(
  { capacity = NaN, parameters }: ReportScope,
  period: ReportPeriod,
  slice: Slice,
): Measures {
  const { jobs, rows } = slice;
  if (period.slice.rows.length === 0 && isBarelyCovered(period)) return UNKNOWN;
  const [{ present, ...usage }] = usageOf(slice, asOneClass(slice));
  const { inUse } = period.coverage;
  const [elapsed, { start, end }] = [elapsedWithin(inUse), jobIntervals(jobs)];
  const utilisationOf = (field: string, capacity: number) => {
    if (!(capacity > 0) || !jobs.has(field === "gpus" ? field : "coreHours")) return NaN;
    const amounts = jobs.numbers(field);
    let used = 0;
    for (const job of rows) used += amounts[job] * (elapsed(end[job]) - elapsed(start[job])) || 0;
    return ratio(used, capacity * totalLength(inUse));
  };
  const { codes, texts } = jobs.texts("user");
  const isActive = new Uint8Array(texts.length + 1);
  for (let i = 0; i < rows.length; i++) isActive[codes[rows[i]] + 1] = 1;
  return {
    ...usage,
    users: jobs.has("user") ? isActive.subarray(1).filter(Boolean).length : NaN,
    utilisation: utilisationOf("processors", capacity),
    gpuUtilisation: utilisationOf("gpus", parameters.gpuCapacity ?? NaN),
  };
}

/** Usage by group. Sums are added up from the keys' sums, but quantiles must come from the jobs. */
function regrouped(slice: Slice, { on, groups, groupOf }: Join): Usage[] {
  const keys = byField(slice, on);
  const sums = sumsOf(slice, keys);
  const present = [...sums.present.keys()].filter((key) => sums.present[key] > 0);
  const count = groups.length + 1;
  const codes = keys.codes.map((key) => groupOf[key]);
  return usageOf(slice, { codes, count }, sumByGroup(sums, present, groupOf, count));
}
