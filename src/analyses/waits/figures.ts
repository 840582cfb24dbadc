import { sum } from "d3-array";
import { bandAxis, linearAxis } from "../../figures/charts/axes";
import { type Bin, uncoveredNote } from "../../figures/charts/binning";
import type { Colour, Figure, Layer } from "../../figures/figure";
import { HOUR } from "../../math/calendar";
import type { Codes } from "../../math/numbers";
import { sumsBy } from "../../query/aggregates";
import type { RowSet } from "../../query/row-set";
import { counted, inSentence, shortened } from "../../trace/format";
import {
  basisOf,
  longestFirst,
  periodsOf,
  type Scope,
  SHOWN_CAUSES,
  type Split,
  splitsBy,
} from "./causes";

const MAX_BARS = 10;

type Bar = Pick<Split, "jobs" | "hours" | "total">;

/** What the bars are stacked from. */
interface Stacking {
  series: { name: string; colour: Colour }[];
  barsBy(binOf: Codes, bins: number): Bar[];
  basis: string;
}

export const byCause = (scope: Scope, rows?: RowSet): Stacking => ({
  series: SHOWN_CAUSES,
  barsBy: (binOf, bins) => splitsBy(scope, rows, binOf, bins),
  basis: basisOf(scope, rows),
});

/** Whole waits, which need no sweep. A large log shows them until the causes are known. */
export function unsplit({ jobs, classes }: Scope): Stacking {
  const barsBy = (binOf: Codes, bins: number) =>
    sumsBy(undefined, binOf, bins, jobs.values("wait")).map(({ count, sum: seconds }) => {
      const total = seconds / HOUR || 0;
      return { jobs: count, hours: [total], total };
    });
  const known = sum(barsBy(classes.codes, classes.texts.length), (bar) => bar.jobs);
  return {
    series: [{ name: "All causes", colour: "all" }],
    barsBy,
    basis: `${counted(known, "job")} with a known wait, whose causes will follow`,
  };
}

const stacked = (along: "x" | "y", { series }: Stacking, bins: Bin[], bars: Bar[]) =>
  series.map(({ name, colour }, cause): Layer => {
    const marks = bins.map((bin, i) => ({ ...bin, value: bars[i].hours[cause] }));
    return { kind: "bars", along, stacked: true, name, colour, marks };
  });

const hoursAxis = (label: string, bars: Bar[]) =>
  linearAxis(
    label,
    "number",
    bars.map(({ total }) => total),
  );

export function byClassFigure({ jobs, classes }: Scope, stacking: Stacking): Figure {
  const all = longestFirst(stacking.barsBy(classes.codes, classes.texts.length));
  const top = all.slice(0, MAX_BARS);
  const bins = top.map(({ code }, i) => ({
    from: i,
    to: i + 1,
    note: [classes.name(code)],
    select: classes.pick(code) || undefined,
  }));
  const names = bins.map(({ note }) => shortened(note[0]));
  return {
    id: "causes-by-class",
    source: classes.by,
    title: `Hours waited, by ${inSentence(classes.label)} and cause`,
    hint: `${all.length > MAX_BARS ? `The top ${MAX_BARS}, from` : "From"} ${stacking.basis}`,
    tip: "Click to select",
    clock: jobs.clock,
    x: hoursAxis("Hours waited", top),
    y: { ...bandAxis(classes.label, names, "down"), from: Math.max(MAX_BARS / 2, top.length) },
    layers: stacked("y", stacking, bins, top),
    legend: true,
    missing: top.length > 0 ? undefined : "None of these jobs has a known wait.",
  };
}

export function overTimeFigure({ jobs }: Scope, stacking: Stacking): Figure {
  const { axis, bins, binOf, brush, period } = periodsOf(jobs);
  const bars = stacking.barsBy(binOf, bins.length);
  return {
    id: "causes-over-time",
    source: "submit",
    title: "Hours waited, by time of submission and cause",
    hint: `From ${stacking.basis}${uncoveredNote(jobs)}`,
    tip: "Drag to select",
    clock: jobs.clock,
    x: axis,
    y: hoursAxis(`Hours waited per ${period}`, bars),
    layers: stacked("x", stacking, bins, bars),
    brush: { x: brush },
    legend: true,
  };
}
