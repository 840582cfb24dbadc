import { bandAxis, linearAxis, signedAxis, tightAxis } from "../../figures/charts/axes";
import { metricFigure } from "../../figures/charts/metric-curves";
import type { Figure, Layer } from "../../figures/figure";
import type { Clock } from "../../math/calendar";
import { capitalised, inSentence } from "../../trace/format";
import { withValues } from "../charts/bars";
import type { Metric, Policy, Scores } from "./scores";
import type { Swept } from "./verdict";

/** Legend groups. Saved figures refer to these when they hide bars. */
const ROLE_GROUPS: Policy["role"][][] = [["method"], ["variant", "ideal"], ["baseline"]];

const directionOf = ({ better }: Metric) => (better ? `; ${better} is better` : "");

/** A bar for each policy, in its own colour, with the interval of its mean. */
export function comparisonFigure(scores: Scores, metric: string, clock: Clock): Figure {
  const { label, unit } = scores.metrics[metric];
  // An empty row would read as 0.
  const known = scores.policies.filter(
    ({ id, role }) => role === "method" || !Number.isNaN(scores.mean(metric, id)),
  );
  const rows = known.map((policy, row) => ({
    ...policy,
    ...scores.interval(metric, policy.id),
    row,
  }));
  const uncertain = rows.filter(({ low, high }) => low < high);
  // Bars cannot go below zero.
  const isSigned = rows.some(({ mean }) => mean < 0);
  const bars = rows
    .filter(({ mean }) => Number.isFinite(mean))
    .map(({ name, colour, role, mean, low, high, row }): Layer => {
      const alike = ROLE_GROUPS.find((roles) => roles.includes(role)) ?? [];
      const present = alike.filter((role) => rows.some((each) => each.role === role));
      const look = { name, colour, group: capitalised(present.join(" or ")) };
      const [from, to] = [low, high].map((end) => scores.format(metric, end));
      const note = [`${name} (${role})`, ...(low < high ? [`95% interval: ${from} to ${to}`] : [])];
      if (!isSigned)
        return {
          kind: "bars",
          along: "y",
          ...look,
          marks: [{ from: row, to: row + 1, value: mean, note }],
        };
      const values = [{ name: label, text: scores.format(metric, mean) }];
      return {
        kind: "points",
        radius: 5,
        ...look,
        marks: [{ x: mean, y: row + 0.5, note, values }],
      };
    });
  const whiskers: Layer = {
    kind: "whiskers",
    name: "95% interval",
    colour: "ink",
    marks: uncertain.map(({ mean, low, high, row }) => ({ x: mean, low, high, row })),
  };
  const id = `compare-${metric}`;
  return {
    id,
    source: id,
    title: label,
    hint: `${uncertain.length > 0 ? "Mean for each policy, with its 95% confidence interval" : "By policy"}${directionOf(scores.metrics[metric])}`,
    clock,
    x: (isSigned ? signedAxis : linearAxis)(
      label,
      unit,
      rows.flatMap(({ mean, low, high }) => [mean, low, high]),
    ),
    y: bandAxis(
      "Policy",
      rows.map(({ name }) => name),
      "down",
    ),
    layers: [...bars, ...(uncertain.length > 0 ? [whiskers] : [])],
    missing: rows.some(({ mean }) => Math.abs(mean) > 0)
      ? undefined
      : "It is zero or unknown under every policy.",
  };
}

/** The comparison, with each policy's value written beside its bar. */
export function answerFigure(scores: Scores, metric: string, clock: Clock): Figure {
  const figure = comparisonFigure(scores, metric, clock);
  const shown = scores.policies.filter(({ name }) => figure.y.bands?.includes(name));
  const rows = shown.map(({ id, name }) => {
    const { mean, high } = scores.interval(metric, id);
    return { name, value: mean, end: Number.isNaN(high) ? mean : high };
  });
  return withValues(figure, rows);
}

/** A line for each policy along a sweep, and the interval of the method's mean. */
export function sweepFigure({ parameter, points }: Swept, metric: string, clock: Clock): Figure {
  const [{ scores: first }] = points;
  const figure = metricFigure(
    {
      id: `sweep-${metric}`,
      hint: `One line per policy${directionOf(first.metrics[metric])}`,
      clock,
      x: tightAxis(
        { label: parameter.label, unit: parameter.unit ?? "number" },
        points.map(({ value }) => value),
      ),
    },
    first.metrics[metric],
    first.policies.map(({ id, name, colour }) => ({
      name,
      colour,
      marks: points.map(({ value, scores }) => ({ x: value, y: scores.mean(metric, id) })),
    })),
  );
  const { from, to } = figure.y;
  const marks = points.map(({ value, scores }) => {
    const { low, high } = scores.interval(metric);
    return { x: value, low: Math.max(low, from), high: Math.min(high, to) };
  });
  const band: Layer[] = marks.some(({ low, high }) => low < high)
    ? [{ kind: "band", name: "95% interval", colour: first.method.colour, marks }]
    : [];
  const title = `${figure.title} against ${inSentence(parameter.label)}`;
  const hint =
    band.length > 0
      ? `${figure.hint}. The band is the 95% confidence interval for ${first.method.name}`
      : figure.hint;
  return { ...figure, title, hint, layers: [...band, ...figure.layers] };
}
