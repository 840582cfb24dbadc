import type { RunView } from "../../../../contracts/analysis";
import { bandAxis, signedAxis, tightAxis } from "../../../../figures/charts/axes";
import { metricFigure } from "../../../../figures/charts/metric-curves";
import type { Figure, Layer } from "../../../../figures/figure";
import { findingsAndOthers } from "../../../../figures/findings";
import type { Clock } from "../../../../math/calendar";
import { formatValue, inSentence } from "../../../../trace/format";
import { METRICS } from "../../values";
import type { Trials } from "../trials";
import type { RepeatsParameters } from "./declaration";
import { differencesOf, outcomesOf } from "./run";

export { parts, run } from "./run";

/** Half the thickness of an interval's bar, as a share of its row's height. */
const BAR = 0.16;

export function present([{ jobs, parameters, result }]: RunView<RepeatsParameters, Trials>[]) {
  const { clock } = jobs;
  const byRepeat = metricFigure(
    {
      id: "by-repeat",
      title: `${METRICS[parameters.metric].label} by repeat`,
      hint: "One point per workload. Where lines cross, or vary by more than the gap between them, the ranking is uncertain",
      clock,
      x: tightAxis({ label: "Repeat", unit: "count" }, [1, parameters.repeats]),
    },
    METRICS[parameters.metric],
    outcomesOf(parameters, result.model).map((each) => ({
      ...each,
      marks: each.values.map((y, i) => ({ x: i + 1, y })),
    })),
  );
  return {
    tables: findingsAndOthers(result.tables),
    figures: { all: [intervalsFigure(parameters, result.model, clock), byRepeat] },
  };
}

function intervalsFigure(parameters: RepeatsParameters, trials: Trials, clock: Clock): Figure {
  const { label, unit } = METRICS[parameters.metric];
  const all = differencesOf(parameters, trials);
  const shown = all.filter(({ against, pairs }) => against === all[0].against && pairs > 1);
  const baseline = all[0]?.against.name;
  const written = (value: number) => formatValue(value, unit, clock);
  const intervals = shown.map(({ policy: { name, colour }, difference, low, high }, row): Layer => {
    const note = [name, `${written(difference)}, from ${written(low)} to ${written(high)}`];
    return {
      kind: "boxes",
      name,
      colour,
      marks: [{ left: low, right: high, bottom: row + 0.5 + BAR, top: row + 0.5 - BAR, note }],
      items: {
        x: Float64Array.of(low),
        xTo: Float64Array.of(high),
        y: Float64Array.of(row),
        more: [{ label: "Mean difference", unit, values: Float64Array.of(difference) }],
      },
    };
  });
  const dots = shown.flatMap(({ differences }, row) =>
    differences.map((x) => ({ x, y: row + 0.5 })),
  );
  const ends = shown.flatMap(({ low, high, differences }) => [low, high, ...differences]);
  const margin = Math.max(0, ...ends.map(Math.abs)) / 20;
  return {
    id: "intervals",
    source: "intervals",
    title: `Difference from ${baseline ?? "the first policy"}`,
    hint: "Dots are workloads, and bars are 95% confidence intervals of the mean. An interval that includes zero is inconclusive",
    clock,
    x: signedAxis(`Difference in ${inSentence(label)}`, unit, [...ends, margin, -margin]),
    y: bandAxis(
      "Policy",
      shown.map(({ policy }) => policy.name),
      "down",
    ),
    layers: [
      ...intervals,
      { kind: "points", name: "One workload", colour: "ink", radius: 1.5, marks: dots },
      { kind: "markers", name: "No difference", colour: "ink", marks: [{ x: 0 }] },
    ],
    titledAxes: true,
    missing: shown.length > 0 ? undefined : "This needs two policies, with at least two runs each.",
  };
}
