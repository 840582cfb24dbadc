import { range } from "d3-array";
import { bandAxis, linearAxis, quantityName } from "../../figures/charts/axes";
import { binned, uncoveredNote } from "../../figures/charts/binning";
import {
  cdfAxis,
  cdfTitle,
  cumulativeLayers,
  predicateOf,
  sideOf,
  stepsOf,
} from "../../figures/charts/cumulative";
import { stackedSubmissions } from "../../figures/charts/histogram";
import type { Figure, Layer } from "../../figures/figure";
import { valueAtRank } from "../../math/statistics";
import { tallyOf } from "../../query/aggregates";
import { formatValue, inSentence } from "../../trace/format";
import { type CategoricalField, traceWithField } from "./fields";
import type { Side } from "./sides";

const MAX_PERIODS = 120;
const MAX_CATEGORIES = 7;

/** The cumulative distribution of a numeric field on each side. */
export function curvesFigure(sides: Side[], field: string): Figure {
  const { jobs } = sides[0];
  const holder = traceWithField(sides, field);
  const [label, unit] = [holder.label(field), holder.unit(field)];
  const sets = [...new Set(sides.map((side) => side.jobs.values(field)))];
  const steps = stepsOf(jobs, label, unit, sets);
  const samples = sides.map(({ name, jobs, rows }, colour) => ({
    name,
    colour,
    rowSet: rows,
    values: jobs.values(field),
  }));
  const layers = cumulativeLayers(jobs, steps, samples, { predicate: predicateOf(field, label) });
  return {
    ...linkedTo(field, sides),
    title: cdfTitle(quantityName(field, label)),
    hint: "Share of jobs at or below each value",
    tip: "Drag to select",
    x: steps.axis,
    y: cdfAxis(`Jobs ${sideOf(false)}`, layers),
    layers: layers.filter(({ marks }) => marks.length > 0),
    brush: { x: { field, unit, stops: steps.edges } },
  };
}

function linkedTo(field: string, [{ jobs }]: Side[]) {
  return { id: `compared-${field}`, source: field, clock: jobs.clock, uses: [field] };
}

/** How far the sides' shares of each category lie apart, or a lone side's share. */
function gapsBetween(counts: CategoricalField["counts"], categories: number) {
  const [gaps, nonEmpty] = [new Float64Array(categories), [] as number[]];
  for (let name = 0; name < categories; name++) {
    let most = 0;
    let least = counts.length > 1 ? 1 : 0;
    for (const { each, count } of counts) {
      most = Math.max(most, each[name] / count);
      least = Math.min(least, each[name] / count);
    }
    gaps[name] = most - least;
    if (most > 0) nonEmpty.push(name);
  }
  return { gaps, nonEmpty };
}

/** Widest first. A brush asks this of thousands of categories, so only those that can win are sorted. */
function widest(names: number[], gaps: Float64Array): number[] {
  const cut = valueAtRank(gaps.slice(), gaps.length - MAX_CATEGORIES);
  return names
    .filter((name) => gaps[name] >= cut)
    .sort((a, b) => gaps[b] - gaps[a])
    .slice(0, MAX_CATEGORIES);
}

/**
 * A dot for each side's share of each category. With many categories, only those that differ most.
 */
export function sharesFigure(sides: Side[], field: CategoricalField): Figure {
  const { key, label, names, counts } = field;
  const { clock } = sides[0].jobs;
  const known = range(sides.length).filter((side) => counts[side].count > 0);
  const shareOf = (side: number, name: number) => counts[side].each[name] / counts[side].count;
  const { gaps, nonEmpty } = gapsBetween(
    known.map((side) => counts[side]),
    names.length,
  );
  const isTruncated = nonEmpty.length > MAX_CATEGORIES;
  const shown = isTruncated ? widest(nonEmpty, gaps) : nonEmpty;
  const layers = known.map((side): Layer => {
    const marks = shown.map((name, row) => ({
      x: shareOf(side, name),
      y: row + 0.5,
      note: [`${label}: ${names[name]}`],
      values: known.map((colour) => ({
        name: sides[colour].name,
        text: formatValue(shareOf(colour, name), "share", clock),
        colour,
      })),
      select: field.pick(names[name]),
    }));
    const items = { x: Float64Array.from(marks, ({ x }) => x), y: Float64Array.from(marks.keys()) };
    // Each side's dots are smaller than the last's, so that equal shares stay visible.
    const radius = 5 - (2 * side) / (sides.length - 1);
    return { kind: "points", name: sides[side].name, colour: side, radius, marks, items };
  });
  const x = linearAxis(
    "Jobs",
    "share",
    known.flatMap((side) => shown.map((name) => shareOf(side, name))),
  );
  return {
    ...linkedTo(key, sides),
    title: `Jobs by ${inSentence(label)}`,
    hint: isTruncated ? "The shares that differ most" : "Share of jobs in each category",
    tip: "Click to select",
    // With room for a dot at zero.
    x: { ...x, from: -0.025 * x.to },
    y: bandAxis(
      label,
      shown.map((name) => names[name]),
      "down",
    ),
    layers,
    missing:
      shown.length > 0 ? undefined : `None of these jobs has a value for ${inSentence(label)}.`,
  };
}

/** Submissions over time, stacked by side. All sides must come from one trace. */
export function timelineFigure(sides: Side[]): Figure {
  const { jobs } = sides[0];
  const periods = binned(jobs, "submit", { bins: MAX_PERIODS });
  const stacks = sides.map(({ name, rows }, colour) => ({
    name,
    colour,
    values: tallyOf(rows, periods.binOf, periods.bins.length),
  }));
  return {
    ...linkedTo("submit", sides),
    title: "Submissions over time",
    hint: `Jobs per ${periods.period}, stacked${uncoveredNote(jobs)}`,
    ...stackedSubmissions(jobs, periods, stacks),
  };
}
