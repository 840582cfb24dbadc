import { least, range, rollup } from "d3-array";
import { binsOf, spreadOf } from "../../math/bins";
import { cached } from "../../math/cache";
import type { Clock } from "../../math/calendar";
import type { Numbers } from "../../math/numbers";
import { runningSum } from "../../math/random";
import { type Part, tallyOf, tallyOfPart } from "../../query/aggregates";
import type { RowSet } from "../../query/row-set";
import type { Selection } from "../../query/selection";
import { formatValue, inSentence } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import type { Axis, Colour, Figure, LayerOf, Point } from "../figure";
import { quantityName } from "./axes";
import { type ChartOptions, cutAxis, fineSteps, type Scale, weighting } from "./binning";
import { missingNote } from "./histogram";
import { type Subset, subsetsWithin } from "./subsets";

const LINEAR_STEPS = 200;
/** Values are sampled to find those that many jobs share, such as a common size or limit. */
const SAMPLED = { values: 2000, leastRepeats: 4, mostDistinct: 300 };
const AROUND_POWERS_OF_TWO = range(40).flatMap((power) => [2 ** power, 2 ** power + 1]);

export interface Sample {
  name: string;
  colour: Colour;
  values: Numbers;
  rowSet?: RowSet;
  /** Narrows `rowSet`. Its jobs count once each. */
  part?: Part;
  weights?: Numbers;
  /** What the weights are, as in "Core-hours". */
  measure?: string;
  /** How many jobs each value stands for, if not one. */
  repeats?: Numbers;
}

export interface Steps {
  axis: Axis;
  /** Round values, which a brush snaps to. */
  edges: number[];
  /** Where the exact share is computed: at the edges, and wherever a curve jumps. */
  places: number[];
}

/** `sampled` has a sample of each set, if the set's own values at `sampledRows` would not do. */
export const stepsOf = cached(
  (
    jobs: Jobs,
    label: string,
    unit: Axis["unit"],
    sets: Numbers[],
    scale?: Scale,
    sampled: number[][] = sets.map((values) =>
      sampledRows(values.length).map((row) => values[row]),
    ),
  ): Steps => {
    const cut = cutAxis(jobs, label, unit, sets, { scale, bins: LINEAR_STEPS });
    const { axis } = cut;
    const whole = spreadOf(...sets).allWhole;
    const withPlaces = (edges: number[]) => {
      const jumps = sampled
        .flatMap(commonValues)
        .filter((value) => value >= edges[0] && value <= axis.to);
      return { axis, edges, places: [...new Set([...edges, ...jumps])].sort((a, b) => a - b) };
    };
    if (axis.scale === "linear") return withPlaces(cut.edges);
    const sizes =
      unit === "count"
        ? AROUND_POWERS_OF_TWO.filter((edge) => edge > axis.from && edge < axis.to)
        : [];
    const inner = [...fineSteps(axis, whole), ...sizes];
    const edges = [...new Set([...(axis.zero ? [0] : []), axis.from, ...inner, axis.to])];
    return withPlaces(edges.sort((a, b) => a - b));
  },
);

export const sampledRows = (count: number) => range(0, count, Math.ceil(count / SAMPLED.values));

/** The values that recur in a sample, or all sampled values if few are distinct. */
function commonValues(sample: number[]): number[] {
  const counts = [
    ...rollup(
      sample.filter(Number.isFinite),
      ({ length }) => length,
      (value) => value,
    ),
  ];
  const least = counts.length <= SAMPLED.mostDistinct ? 1 : SAMPLED.leastRepeats;
  return counts.flatMap(([value, count]) => (count >= least ? value : []));
}

/** The share of a sample at or below each place or, for a `tail`, at or above it. All NaN for an empty one. */
function sharesAt(
  { places }: Steps,
  { values, rowSet, part, repeats, weights = repeats }: Omit<Sample, "name" | "colour">,
  tail = false,
): number[] {
  // Bins exclude their upper edge, so a bin that must include a value ends just above it.
  const justAbove = (place: number) =>
    place + (Math.abs(place) * Number.EPSILON || Number.MIN_VALUE);
  const edges = [places[0], ...(tail ? places.slice(1) : places.map(justAbove)), Infinity];
  const [binOf, bins] = [binsOf(values, edges), edges.length - 1];
  const sums = runningSum(
    part ? tallyOfPart(rowSet, binOf, bins, part) : tallyOf(rowSet, binOf, bins, weights),
  );
  const total = sums[sums.length - 1];
  return places.map((_, i) => (tail ? total - (sums[i - 1] ?? 0) : sums[i]) / total);
}

export const cdfTitle = (quantity: string, tail?: boolean) =>
  `${quantity} (${tail ? "CCDF" : "CDF"})`;

export const sideOf = (tail?: boolean) => (tail ? "at or above" : "at or below");

/** Finishes "70% …", given a comparison and a value, such as "at most 10 s". */
export type Predicate = (bound: string) => string;

const PREDICATES: Record<string, Predicate> = {
  wait: (bound) => `wait ${bound}`,
  runtime: (bound) => `run for ${bound}`,
  requestedTime: (bound) => `ask for ${bound}`,
  processors: (bound) => `use ${bound} processor${bound.endsWith(" 1") ? "" : "s"}`,
  gpus: (bound) => `use ${bound} GPU${bound.endsWith(" 1") ? "" : "s"}`,
  nodes: (bound) => `use ${bound} node${bound.endsWith(" 1") ? "" : "s"}`,
  requestedMemory: (bound) => `ask for ${bound} of memory`,
};

export function predicateOf(field: string, label: string): Predicate {
  const noun = inSentence(label);
  return Object.hasOwn(PREDICATES, field)
    ? PREDICATES[field]
    : (bound) => `have ${noun} of ${bound}`;
}

interface Wording {
  /** The share at or above each value, in place of the share at or below it. */
  tail?: boolean;
  predicate: Predicate;
}

/** A curve for each sample. Its points read as "70% wait at most 10 s". */
export function cumulativeLayers(
  { clock }: Jobs,
  steps: Steps,
  samples: Sample[],
  { tail, predicate }: Wording,
): LayerOf<"line">[] {
  const { axis, places } = steps;
  const bounds = written(places, axis.unit, clock);
  return samples.map((sample) => {
    const { name, colour, weights, measure = "" } = sample;
    const subject = `${weights ? ` of ${inSentence(measure)} go to jobs that` : ""} `;
    const marks = sharesAt(steps, sample, tail).flatMap((y, i): Point[] => {
      if (Number.isNaN(y) || (tail && y < 1e-12)) return [];
      const percent = formatValue(y, "share", clock);
      const sentence =
        percent + subject + predicate(`${tail ? "at least" : "at most"} ${bounds[i]}`);
      return [{ x: places[i], y, note: [sentence, ...(samples.length > 1 ? [name] : [])] }];
    });
    return { kind: "line", name, colour, marks, plain: true, steps: tail ? "pre" : "post" };
  });
}

const written = cached((places: number[], unit: Axis["unit"], clock: Clock) =>
  places.map((place) => formatValue(place, unit, clock)),
);

/** From 0 to 100%, or for tails a log axis down to the least share. */
export function cdfAxis(label: string, layers: LayerOf<"line">[], logarithmic = false): Axis {
  if (!logarithmic) return { label, unit: "share", scale: "linear", from: 0, to: 1 };
  const smallest = Math.min(0.1, ...layers.flatMap(({ marks }) => marks.map(({ y }) => y)));
  return {
    label,
    unit: "share",
    scale: "log",
    from: 10 ** Math.floor(Math.log10(smallest)),
    to: 1,
  };
}

/** Adds the y axis, and a hint that reads the top curve near its median (near 10% for a CCDF). */
export function cdfParts(
  layers: LayerOf<"line">[],
  measure: string,
  tail?: boolean,
): Pick<Figure, "layers" | "y" | "hint" | "hintOf"> {
  const { name, marks = [] } = layers.at(-1) ?? {};
  const targetShare = tail ? 0.1 : 0.5;
  const interior = marks.filter(({ y }) => y > 0 && y < 1);
  const all = tail ? marks.findLast(({ y }) => y === 1) : marks.find(({ y }) => y === 1);
  const sentence = (least(interior, ({ y }) => Math.abs(y - targetShare)) ?? all)?.note?.[0];
  const y = cdfAxis(`${measure} ${sideOf(tail)}`, layers, tail);
  return {
    layers: name === "Jobs" ? [{ ...layers[0], name: y.label }] : layers,
    y,
    hintOf: name,
    hint: `${layers.length > 1 ? `Of ${name === "Selected" ? "the selected jobs" : name}, ` : ""}${sentence ?? "No job has a value"}`,
  };
}

/** The brushable CDF or CCDF of a field, with a curve for each subset. */
export function cumulativeFigure(
  jobs: Jobs,
  selection: Selection,
  field: string,
  { scale, weight, tail }: ChartOptions & { tail?: boolean },
  subsets: (Subset & Pick<Sample, "part">)[] = subsetsWithin(selection.rows(field)),
): Figure {
  const steps = stepsOf(jobs, jobs.label(field), jobs.unit(field), [jobs.values(field)], scale);
  const { axis, edges } = steps;
  const { label, weights } = weighting(jobs, weight);
  const samples = subsets.map((subset) => ({
    ...subset,
    weights,
    measure: label,
    values: jobs.values(field),
  }));
  const layers = cumulativeLayers(jobs, steps, samples, {
    tail,
    predicate: predicateOf(field, axis.label),
  });
  return {
    id: field,
    source: field,
    title: cdfTitle(quantityName(field, axis.label), tail),
    tip: "Hover for values; drag to select",
    clock: jobs.clock,
    x: axis,
    ...cdfParts(layers, label, tail),
    brush: { x: { field, unit: axis.unit, stops: edges } },
    titledAxes: true,
    missing: missingNote(jobs, field),
  };
}
