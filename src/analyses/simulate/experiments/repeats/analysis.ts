import type { RunView } from "../../../../contracts/analysis";
import { ratioFigure } from "../../../../figures/across-logs";
import { bandAxis, signedAxis, tightAxis } from "../../../../figures/charts/axes";
import { metricFigure } from "../../../../figures/charts/metric-curves";
import type { Figure, Layer } from "../../../../figures/figure";
import { findingsAndOthers } from "../../../../figures/findings";
import type { Clock } from "../../../../math/calendar";
import { formatValue, inSentence } from "../../../../trace/format";
import { METRICS } from "../../values";
import type { Trials } from "../trials";
import type { RepeatsParameters } from "./declaration";
import { differencesOf, Outcomes } from "./outcomes";

export { parts, run } from "./run";

/** Half the thickness of an interval's bar, as a share of its row's height. */
const BAR = 0.16;
/** The metrics that are drawn across logs, after the one that is compared. */
const ACROSS_LOGS = ["meanBoundedSlowdown", "meanWait", "p95Wait", "maxWait"] as const;

export function present([run]: RunView<RepeatsParameters, Trials>[]) {
  const { jobs, parameters, result } = run;
  const outcomes = new Outcomes(jobs, parameters, run, result.model);
  const { metric } = parameters;
  const all =
    outcomes.logs.length > 1
      ? [...new Set([metric, ...ACROSS_LOGS])]
          .slice(0, ACROSS_LOGS.length)
          .map((each) => ratioFigure(outcomes.on(each), `ratios-${each}`))
      : [intervalsFigure(outcomes, jobs.clock), byRepeatFigure(outcomes, jobs.clock)];
  return { tables: findingsAndOthers(result.tables), figures: { all } };
}

function byRepeatFigure(outcomes: Outcomes, clock: Clock): Figure {
  const { metric, repeats } = outcomes.parameters;
  return metricFigure(
    {
      id: "by-repeat",
      title: `${METRICS[metric].label} by repeat`,
      hint: "One point per workload. Where lines cross, or vary by more than the gap between them, the ranking is uncertain",
      clock,
      x: tightAxis({ label: "Repeat", unit: "count" }, [1, repeats]),
    },
    METRICS[metric],
    outcomes.policies.map((each, policy) => ({
      ...each,
      marks: outcomes.samples(metric, 0, policy).map((y, i) => ({ x: i + 1, y })),
    })),
  );
}

function intervalsFigure(outcomes: Outcomes, clock: Clock): Figure {
  const { parameters, policies } = outcomes;
  const { label, unit } = METRICS[parameters.metric];
  const shown = differencesOf(outcomes)
    .filter(({ against, pairs }) => against === 0 && pairs > 1)
    .map((each) => ({ ...each, policy: policies[each.policy] }));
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
    title: `Difference from ${policies[0].name}`,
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
