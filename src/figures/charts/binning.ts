import { least, range, tickStep } from "d3-array";
import { binsOf, spreadOf } from "../../math/bins";
import { cached } from "../../math/cache";
import { calendarOf, DAY, HOUR, MINUTE } from "../../math/calendar";
import { type Codes, mapped, type Numbers } from "../../math/numbers";
import { cutIntoPeriods, roundLength } from "../../math/periods";
import type { Measure, Unit } from "../../trace/columns";
import { writeRange } from "../../trace/expression/ranges";
import { counted, formatRange, inSentence } from "../../trace/format";
import { coveredArrivals, hoursOf, type Jobs } from "../../trace/jobs";
import { ALL_RESOURCES, type Resource } from "../../trace/resources";
import type { Axis, Bar, BrushAxis } from "../figure";
import { type BinnedAxis, logAxis, periodName, timeAxis } from "./axes";

const tenths = (from: number, to: number, step: number) => range(from, to, step).map((n) => n / 10);
const FINE_STEPS = [...tenths(10, 20, 1), ...tenths(20, 50, 2), ...tenths(50, 100, 5)];
const decades = (from: number, to: number) =>
  range(from, to).flatMap((power) => FINE_STEPS.map((step) => Number(`${step}e${power}`)));
const inUnit = (seconds: number, most: number) =>
  decades(0, 5).flatMap((step) => (step < most ? Math.round(step * seconds) : []));
const DURATIONS = [
  ...decades(-3, 2).filter((seconds) => seconds < MINUTE),
  ...inUnit(MINUTE, 60),
  ...inUnit(HOUR, 24),
  ...inUnit(DAY, Infinity),
];
const NUMBERS = decades(-9, 18);

/** The values inside a log axis that have two significant digits in their unit, about 35 to a decade. */
export function fineSteps({ unit, from, to }: Axis, whole: boolean): number[] {
  const steps = unit === "duration" ? DURATIONS : NUMBERS;
  return [...new Set(whole ? steps.map(Math.ceil) : steps)].filter(
    (step) => step > from && step < to,
  );
}

export type Scale = "auto" | "log" | "linear";

export type Weight = "jobs" | Resource["hours"];

export interface ChartOptions {
  scale?: Scale;
  bins?: number;
  weight?: Weight;
}

export function weighting(jobs: Jobs, weight?: Weight): Measure & { weights?: Numbers } {
  const resource = ALL_RESOURCES.find(({ hours }) => hours === weight);
  if (!resource) return { label: "Jobs", unit: "count" };
  jobs.require(resource.hours, `weighting by ${inSentence(resource.hoursLabel)}`);
  return { label: resource.hoursLabel, unit: "number", weights: hoursOf(jobs, resource) };
}

export type Bin = Omit<Bar, "value">;

const DEFAULT_BINS = 40;
const DEFAULT_PERIODS = 120;
const WIDE_SPAN = 100;

/** A numeric field cut into bins, each of which a click or a brush selects. */
export interface Binned extends BinnedAxis {
  values: Numbers;
  brush: BrushAxis;
  bins: Bin[];
  /** Each job's bin, or −1. */
  binOf: Codes;
  /** For a time field, the length of a bin, such as "2 weeks". */
  period?: string;
}

export const binned = (jobs: Jobs, field: string, { scale, bins }: ChartOptions = {}) =>
  binnedOn(jobs, field, scale ?? "auto", bins);

const binnedOn = cached((jobs: Jobs, field: string, scale: Scale, bins?: number): Binned => {
  const [values, unit] = [plotted(jobs, field), jobs.unit(field)];
  const cut = cutAxis(jobs, jobs.label(field), unit, [values], { scale, bins });
  const { edges, axis } = cut;
  return {
    ...cut,
    values,
    brush: { field, unit, stops: edges },
    bins: binsBetween(jobs, field, edges, axis.zero),
    binOf: binsOf(values, edges),
  };
});

/**
 * A field's values. For a time field, jobs from outside the time that the log covers become NaN.
 */
const plotted = cached((jobs: Jobs, field: string): Numbers => {
  const values = jobs.values(field);
  if (jobs.unit(field) !== "time" || !jobs.has("submit")) return values;
  const arrivals = coveredArrivals(jobs);
  if (field === "submit") return arrivals;
  if (arrivals === jobs.values("submit")) return values;
  return mapped(values, (time, job) => (Number.isNaN(arrivals[job]) ? NaN : time));
});

/** A suffix for the hint of a chart over time, which counts the jobs that it omits. */
export function uncoveredNote(jobs: Jobs): string {
  const others = jobs.count - spreadOf(coveredArrivals(jobs)).known;
  return others > 0
    ? `; excludes ${counted(others, "job")} from outside the time that the log covers`
    : "";
}

export const binsBetween = cached(
  (jobs: Jobs, field: string, edges: number[], zeroApart: boolean = true): Bin[] => {
    const unit = jobs.unit(field);
    return edges.slice(1).map((to, i) => {
      const from = edges[i];
      const onlyZero = from === 0 && zeroApart && unit !== "time";
      return {
        from,
        to,
        note: [onlyZero ? "0" : formatRange(from, to, unit, jobs.clock)],
        select: onlyZero ? `${field} == 0` : writeRange({ field, unit, from, to }, jobs.clock),
      };
    });
  },
);

/** An axis that covers some sets of values. Times, and values below zero, are always on a linear one. */
export function cutAxis(
  { clock }: Jobs,
  label: string,
  unit: Unit,
  sets: Numbers[],
  { scale = "auto", bins }: ChartOptions,
): BinnedAxis & { period?: string } {
  const spread = spreadOf(...sets);
  const { lowest, highest: most } = spread;
  if (unit === "time") {
    const { period, edges } = cutIntoPeriods(
      calendarOf(clock),
      lowest,
      most,
      bins ?? DEFAULT_PERIODS,
    );
    return {
      axis: timeAxis(label, edges[0], edges[edges.length - 1]),
      edges,
      period: periodName(period),
    };
  }
  if (lowest >= 0 && isLogarithmic(scale, unit, spread.max / spread.leastPositive)) {
    const log = logAxis(label, unit, ...sets);
    const edges = bins ? logEdges(log.axis, bins, spread.allWhole) : log.edges;
    return { axis: { ...log.axis, zero: Boolean(log.axis.zero) }, edges };
  }
  const edges = linearEdges(lowest, most, unit, bins ?? DEFAULT_BINS, spread.allWhole);
  return {
    axis: {
      label,
      unit,
      scale: "linear",
      from: edges[0],
      to: edges[edges.length - 1],
      zero: false,
    },
    edges,
  };
}

function isLogarithmic(scale: Scale, unit: Unit, span: number): boolean {
  return scale === "auto"
    ? span >= WIDE_SPAN && unit !== "identifier" && unit !== "share"
    : scale === "log";
}

/** Even steps on a log axis, each moved to a round value if there is one nearer than the next step. */
function logEdges(axis: Axis, count: number, whole: boolean): number[] {
  const { from, to, zero } = axis;
  const round = fineSteps(axis, whole);
  const factor = (to / from) ** (1 / count);
  const inner = range(1, count).map((i) => {
    const edge = from * factor ** i;
    const distance = (step: number) => Math.abs(Math.log(step / edge));
    const nearest = least(round, distance) ?? edge;
    if (distance(nearest) <= Math.log(factor) / 2) return nearest;
    return whole ? Math.round(edge) : Number(edge.toPrecision(4));
  });
  return [
    ...new Set([
      ...(zero ? [0] : []),
      from,
      ...inner.filter((edge) => edge > from && edge < to),
      to,
    ]),
  ];
}

function linearEdges(
  lowest: number,
  most: number,
  unit: Unit,
  count: number,
  whole: boolean,
): number[] {
  const span = Math.max(most - lowest, 1e-9 * Math.abs(most)) || 1;
  const round =
    unit === "duration" && span > count ? roundLength(span / count) : tickStep(0, span, count);
  const step = whole ? Math.max(1, round) : round;
  // One more at each end, in case rounding has put a value outside.
  const edges = range(Math.floor(lowest / step) - 1, Math.floor(most / step) + 3).map((i) =>
    Number((i * step).toPrecision(15)),
  );
  return edges.filter((_, i) => !(edges[i + 1] <= lowest || edges[i - 1] > most));
}
