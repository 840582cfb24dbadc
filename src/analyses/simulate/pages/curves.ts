import { quantityName } from "../../../figures/charts/axes";
import {
  cdfAxis,
  cdfTitle,
  cumulativeLayers,
  predicateOf,
  sideOf,
  stepsOf,
} from "../../../figures/charts/cumulative";
import type { Figure } from "../../../figures/figure";
import { type ComparedSchedule, countedIn } from "./compared";
import type { SimulatePage } from "./schedules";

const MEASURES = [
  { key: "wait", label: "Wait", unit: "duration" },
  { key: "slowdown", label: "Bounded slowdown", unit: "number" },
] as const;

/** The distributions behind the means, with every schedule on the same axes and the same jobs. */
export const curvesPage: SimulatePage = (all) => {
  const pairs = MEASURES.map((measure) => curvesOf(all, measure));
  return {
    figures: { others: [...pairs.map(([shares]) => shares), ...pairs.map(([, tail]) => tail)] },
  };
};

/** The CDF, and then the CCDF. */
function curvesOf(
  all: ComparedSchedule[],
  { key, label, unit }: (typeof MEASURES)[number],
): Figure[] {
  const [{ jobs, selected }] = all;
  const samples = all.map((each) => ({
    name: each.name,
    colour: each.colour,
    values: each.schedule[key],
    rowSet: countedIn(each),
  }));
  const sets = samples.map(({ values }) => values);
  const steps = stepsOf(jobs, label, unit, sets, "log");
  return [false, true].map((tail) => {
    const layers = cumulativeLayers(jobs, steps, samples, {
      tail,
      predicate: predicateOf(key, label),
    });
    const id = `curves-${key}${tail ? "-tail" : ""}`;
    const side = sideOf(tail);
    return {
      id,
      source: id,
      title: cdfTitle(quantityName(key, label), tail),
      hint: `Share of the ${selected ? "selected " : ""}jobs ${side} each value`,
      tip: "Hover for values",
      clock: jobs.clock,
      x: steps.axis,
      y: cdfAxis(`Jobs ${side}`, layers, tail),
      layers,
      legend: true,
      titledAxes: true,
      missing: samples[0].rowSet.count > 0 ? undefined : "None of the selected jobs was replayed.",
    };
  });
}
