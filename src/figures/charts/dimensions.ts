import { binsOf, recoded, spreadOf } from "../../math/bins";
import { cached } from "../../math/cache";
import type { Codes } from "../../math/numbers";
import { tallyOf } from "../../query/aggregates";
import { groupingOf, isGrouping, largestFirst } from "../../trace/classes";
import { formatValue } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import type { Resource } from "../../trace/resources";
import type { Axis, BrushAxis } from "../figure";
import { bandAxis } from "./axes";
import { type Bin, binned, binsBetween, type ChartOptions } from "./binning";

const MAX_CLASSES = 16;
const DEFAULT_BANDS = 20;
const MAX_BANDS = 60;

/** A field as a row of bands, for a chart whose cells are all the same size. */
export interface Dimension {
  axis: Axis;
  bins: Bin[];
  /** Each job's band, or −1. */
  binOf: Codes;
  brush?: BrushAxis;
  /** How many classes there is no room for. */
  omitted?: number;
}

const inBands = (bins: Bin[]) => bins.map((bin, i) => ({ ...bin, from: i, to: i + 1 }));

/** Bands between the given edges of a field. */
export function bandsBetween(
  jobs: Jobs,
  field: string,
  edges: number[],
  label: string,
  names: string[],
  zeroApart = false,
): Dimension {
  return {
    axis: bandAxis(label, names),
    bins: inBands(binsBetween(jobs, field, edges, zeroApart)),
    binOf: binsOf(jobs.values(field), edges),
    brush: { field, unit: jobs.unit(field), stops: [...edges.keys()], values: edges },
  };
}

/**
 * Job sizes cluster at powers of two. Where they are whole, each band ends on one: 1, 2, 3–4, 5–8, …
 * Bands of memory or of fractions begin on one. Jobs that hold none have a band of their own.
 */
export function sizeClasses(
  jobs: Jobs,
  { size: field }: Resource,
  { most = Infinity, withoutZero = false } = {},
): Dimension {
  const { leastPositive, max, hasZero, allWhole } = spreadOf(jobs.values(field));
  const unit = jobs.unit(field);
  const endsOnPowers = allWhole && unit === "count";
  const first = unit === "count" ? 1 : 2 ** Math.floor(Math.log2(leastPositive));
  const factor = 2 ** Math.max(1, Math.ceil(Math.log2(max / first) / (most - 1)));
  const edges = [
    ...(hasZero && !withoutZero ? [0] : []),
    ...(leastPositive < first ? [leastPositive] : []),
    first,
  ];
  for (let size = first; edges[edges.length - 1] <= max; size *= factor)
    edges.push(endsOnPowers ? size + 1 : size * factor);
  const names = edges.slice(0, -1).map((edge, i) => {
    if (edge > 0 && edge < first) return `<${first}`;
    return formatValue(endsOnPowers ? edges[i + 1] - 1 : edge, unit, jobs.clock);
  });
  const label = `${jobs.label(field)}, ${endsOnPowers ? "up to" : "from"}`;
  return bandsBetween(jobs, field, edges, label, names, true);
}

/** The largest classes of a grouping. Numeric classes, such as hours, stay in numeric order. */
export const classBands = cached(
  (jobs: Jobs, by: string, most: number = MAX_CLASSES): Dimension => {
    const classes = groupingOf(jobs, by);
    const { codes, texts, label } = classes.column;
    const all = largestFirst(tallyOf(undefined, codes, texts.length));
    const shown = classes.ordered
      ? all.slice(0, 2 * most).sort((a, b) => a - b)
      : all.slice(0, most);
    const bandOf = new Int32Array(texts.length + 1).fill(-1);
    for (const [band, code] of shown.entries()) bandOf[code + 1] = band;
    const bins = shown.map((code) => ({
      from: 0,
      to: 0,
      note: [classes.name(code)],
      select: classes.pick(code),
    }));
    return {
      axis: bandAxis(
        label,
        shown.map((code) => texts[code]),
      ),
      bins: inBands(bins),
      binOf: recoded(codes, bandOf, shown.length),
      omitted: all.length - shown.length,
    };
  },
);

export const isCategory = (jobs: Jobs, field: string) =>
  jobs.find(field)?.kind === "number" ? field === "weekday" : isGrouping(jobs, field);

export function dimensionOf(
  jobs: Jobs,
  field: string,
  { scale, bins = DEFAULT_BANDS }: ChartOptions,
): Dimension {
  if (isCategory(jobs, field)) return classBands(jobs, field);
  const { axis, edges } = binned(jobs, field, { scale, bins: Math.min(bins, MAX_BANDS) });
  const written = edges.slice(0, -1).map((edge) => formatValue(edge, axis.unit, jobs.clock));
  const names = new Set(written).size === written.length ? written : edges.slice(0, -1).map(String);
  return bandsBetween(jobs, field, edges, `${axis.label}, from`, names, axis.zero);
}
