import { bandAxis, linearAxis } from "../../figures/charts/axes";
import { type Bin, uncoveredNote } from "../../figures/charts/binning";
import type { Figure, Layer } from "../../figures/figure";
import type { RowSet } from "../../query/row-set";
import { inSentence, shortened } from "../../trace/format";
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

const stacked = (along: "x" | "y", bins: Bin[], splits: Split[]) =>
  SHOWN_CAUSES.map(({ name, colour }, cause): Layer => {
    const marks = bins.map((bin, i) => ({ ...bin, value: splits[i].hours[cause] }));
    return { kind: "bars", along, stacked: true, name, colour, marks };
  });

const hoursAxis = (label: string, splits: Split[]) =>
  linearAxis(
    label,
    "number",
    splits.map(({ total }) => total),
  );

export function byClassFigure(scope: Scope, rows?: RowSet): Figure {
  const { jobs, classes } = scope;
  const all = longestFirst(scope, rows);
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
    hint: `${all.length > MAX_BARS ? `The top ${MAX_BARS}, from` : "From"} ${basisOf(scope, rows)}`,
    tip: "Click to select",
    clock: jobs.clock,
    x: hoursAxis("Hours waited", top),
    y: { ...bandAxis(classes.label, names, "down"), from: Math.max(MAX_BARS / 2, top.length) },
    layers: stacked("y", bins, top),
    legend: true,
    missing: top.length > 0 ? undefined : "None of these jobs has a known wait.",
  };
}

export function overTimeFigure(scope: Scope, rows?: RowSet): Figure {
  const { jobs } = scope;
  const { axis, bins, binOf, brush, period } = periodsOf(jobs);
  const splits = splitsBy(scope, rows, binOf, bins.length);
  return {
    id: "causes-over-time",
    source: "submit",
    title: "Hours waited, by time of submission and cause",
    hint: `From ${basisOf(scope, rows)}${uncoveredNote(jobs)}`,
    tip: "Drag to select",
    clock: jobs.clock,
    x: axis,
    y: hoursAxis(`Hours waited per ${period}`, splits),
    layers: stacked("x", bins, splits),
    brush: { x: brush },
    legend: true,
  };
}
