import { range, sum } from "d3-array";
import { PATTERNS, patternCodes, WASTE_UNITS } from "../../engines/resources/patterns";
import { bandAxis, linearAxis } from "../../figures/charts/axes";
import { binned, uncoveredNote } from "../../figures/charts/binning";
import { type Split, stackedBars } from "../../figures/charts/categories";
import type { Figure, Layer } from "../../figures/figure";
import { recoded } from "../../math/bins";
import { cached } from "../../math/cache";
import { tallyOf } from "../../query/aggregates";
import type { Selection } from "../../query/selection";
import { largestFirst } from "../../trace/classes";
import { idleHoursOf, type MeasuredResource } from "../../trace/efficiency";
import { capitalised, inSentence, shortened } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { basisOf } from "./findings";
import { idleByClass, patternsByClass, type Scope } from "./measures";

const MAX_BARS = 10;
const PERIODS = 60;
/** For the patterns of one resource, in their order. */
const COLOURS = [5, 0, 1, 3];

const colourOf = (code: number) =>
  COLOURS[PATTERNS.slice(0, code).filter(({ of }) => of === PATTERNS[code].of).length];

/** The patterns of a resource that the log has, and then all other jobs. */
const splitOf = cached((jobs: Jobs, of: MeasuredResource): Split & { patterns: number[] } => {
  const codes = patternCodes(jobs, of);
  const counts = tallyOf(undefined, codes, PATTERNS.length);
  const patterns = range(PATTERNS.length).filter((code) => counts[code] > 0);
  const places = PATTERNS.map((_, code) => patterns.indexOf(code));
  return {
    label: "Pattern",
    patterns,
    categories: [
      ...patterns.map((code) => ({ name: PATTERNS[code].name, colour: colourOf(code) })),
      { name: "No pattern", colour: "all" },
    ],
    categoryOf: recoded(codes, [patterns.length, ...places], patterns.length + 1),
  };
});

export function rankingFigure(scope: Scope, selection: Selection): Figure {
  const { jobs, classes, shown } = scope;
  const rows = selection.rows(classes.by);
  const [idle, inClass] = [
    idleByClass(scope, shown, rows),
    patternsByClass(scope, shown, "idle", rows),
  ];
  const top = largestFirst(idle).slice(0, MAX_BARS);
  const { categories, patterns } = splitOf(jobs, shown);
  const layers = categories.map(({ name, colour }, place): Layer => {
    const marks = top.map((code, i) => ({
      from: i,
      to: i + 1,
      value:
        place < patterns.length
          ? inClass(code)[patterns[place]]
          : Math.max(0, idle[code] - sum(inClass(code))),
      note: [classes.name(code)],
      select: classes.pick(code) || undefined,
    }));
    return { kind: "bars", along: "y", stacked: true, name, colour, marks };
  });
  const measure = capitalised(WASTE_UNITS[shown]);
  const names = top.map((code) => shortened(classes.name(code)));
  return {
    id: "idle-by-class",
    source: classes.by,
    title: `${measure} by ${inSentence(classes.label)}`,
    hint: `${top.length < MAX_BARS ? "From" : `The worst ${MAX_BARS}, from`} ${basisOf(jobs, shown, rows)}`,
    tip: "Click to select",
    clock: jobs.clock,
    x: linearAxis(measure, "number", idle),
    y: { ...bandAxis(classes.label, names, "down"), from: Math.max(MAX_BARS / 2, top.length) },
    layers,
    legend: true,
    missing:
      top.length > 0 ? undefined : "These jobs left nothing idle, as far as the log records.",
  };
}

export function overTimeFigure({ jobs, shown }: Scope, selection: Selection): Figure {
  const [periods, rows] = [binned(jobs, "submit", { bins: PERIODS }), selection.rows("submit")];
  const idle = idleHoursOf(jobs, shown);
  const { layers, heights } = stackedBars(splitOf(jobs, shown), periods, rows, idle);
  const measure = capitalised(WASTE_UNITS[shown]);
  return {
    id: "idle-over-time",
    source: "submit",
    title: `${measure} by time of submission`,
    hint: `From ${basisOf(jobs, shown, rows)}${uncoveredNote(jobs)}`,
    tip: "Drag to select",
    clock: jobs.clock,
    x: periods.axis,
    y: linearAxis(`${measure} per ${periods.period}`, "number", heights),
    layers,
    brush: { x: periods.brush },
    legend: true,
  };
}
