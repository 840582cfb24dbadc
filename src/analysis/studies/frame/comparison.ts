import type { Clock, Colour, Figure, Layer } from "../../../result/figure";
import { capitalised, inSentence } from "../../../result/format";
import { bandAxis, linearAxis, signedAxis, snugAxis } from "../../charts/axes";
import { metricFigure } from "../../experiments/curves";
import type { Scores } from "./scores";
import type { Metric, Policy } from "./study";
import type { Swept } from "./verdict";

const BARS: { roles: Policy["role"][]; colour: Colour }[] = [
  { roles: ["method"], colour: "selected" },
  { roles: ["variant", "ideal"], colour: "unbrushed" },
  { roles: ["baseline"], colour: "all" },
];

const directionOf = ({ better = "lower" }: Metric) => `${better} is better`;

/** A bar for each policy, with the interval of its mean. */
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
  const bars = BARS.flatMap(({ roles, colour }): Layer[] => {
    const present = roles.filter((role) => rows.some((each) => each.role === role));
    const look = { name: capitalised(present.join(" or ")), colour };
    const marks = rows
      .filter((each) => roles.includes(each.role) && Number.isFinite(each.mean))
      .map(({ name, mean, low, high, row }) => ({
        from: row,
        to: row + 1,
        value: mean,
        note: [
          name,
          ...(low < high
            ? [`95% interval: ${scores.format(metric, low)} to ${scores.format(metric, high)}`]
            : []),
        ],
      }));
    if (marks.length === 0) return [];
    if (!isSigned) return [{ kind: "bars", along: "y", ...look, marks }];
    const dots = marks.map(({ from, value, note }) => ({
      x: value,
      y: from + 0.5,
      note,
      values: [{ name: label, text: scores.format(metric, value) }],
    }));
    return [{ kind: "points", radius: 5, ...look, marks: dots }];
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
    hint: `${capitalised(directionOf(scores.metrics[metric]))}${uncertain.length > 0 ? "; with 95% intervals" : ""}`,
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
    missing: rows.some(({ mean }) => Math.abs(mean) > 0) ? undefined : "No policy has any.",
  };
}

/** A line for each policy along a sweep, and the interval of the method's mean. */
export function sweepFigure({ parameter, points }: Swept, metric: string, clock: Clock): Figure {
  const [{ scores: first }] = points;
  const figure = metricFigure(
    {
      id: `sweep-${metric}`,
      hint: `By ${inSentence(parameter.label)}; ${directionOf(first.metrics[metric])}`,
      clock,
      x: snugAxis(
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
  const title = `${figure.title} by ${inSentence(parameter.label)}`;
  return { ...figure, title, layers: [...band, ...figure.layers] };
}
