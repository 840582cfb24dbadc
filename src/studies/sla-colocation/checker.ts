import { cross, range } from "d3-array";
import { tightAxis } from "../../figures/charts/axes";
import type { Figure, Layer } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import type { Clock } from "../../math/calendar";
import { counted } from "../../trace/format";
import { type LaneInterval, lanesFigure } from "../charts/lanes";
import { figureBase } from "../charts/timelines";
import type { Assumptions } from "./declaration";
import { hard, rewritesOf, type Sla, slaIn, slaText, starvingSlots, verdictOn } from "./safety";

const GRID_SIDE = 14;

export function checkOf(parameters: Assumptions) {
  const original = slaIn("original", parameters.original);
  const replacement = slaIn("replacement", parameters.replacement);
  const isAligned = parameters.alignment === "aligned";
  return { original, replacement, isAligned, verdict: verdictOn(original, replacement, isAligned) };
}

type Check = ReturnType<typeof checkOf>;

export const slotAxis = (from: number, to: number) =>
  ({ label: "Slot", unit: "count", scale: "linear", from, to }) as const;

export function checkSentences({ original, replacement, isAligned, verdict }: Check): string[] {
  const [was, now] = [original, replacement].map(slaText);
  if (verdict.kind === "safe")
    return [
      `${now} safely replaces ${was}.`,
      "Every schedule that meets it meets the original too.",
    ];
  if (verdict.kind === "missed")
    return [
      `${now} does not safely replace ${was}.`,
      `It may miss ${verdict.misses} of ${counted(original.window, "period")} in a row, where the original allows ${original.misses}.`,
    ];
  const [cheapest] = isAligned ? rewritesOf(original) : [];
  const hint = cheapest
    ? [`The cheapest safe rewrite with another period is ${slaText(cheapest)}.`]
    : [];
  if (verdict.kind === "starved")
    return [
      `${now} does not safely replace ${was}.`,
      `A schedule can meet it and still give the original ${verdict.supply > 0 ? `only ${verdict.supply}` : "none"} of its ${counted(original.slots, "slot")} in the period from slot ${verdict.from}.`,
      ...hint,
    ];
  return [
    `${now} is not proved to replace ${was} safely.`,
    "With tolerated misses the rules can prove safety, but in such a case cannot disprove it.",
    ...hint,
  ];
}

/** A schedule that meets the replacement and breaks the original. */
export function counterExample(check: Check, clock: Clock, viewport: Viewport): Figure {
  const { original, replacement, verdict } = check;
  const { slots, period } = replacement;
  const broken =
    verdict.kind === "starved"
      ? [verdict.from]
      : range(verdict.kind === "missed" ? original.window : 0)
          .filter((i) => i % replacement.window < replacement.misses)
          .map((i) => i * period);
  const served: [from: number, length: number][] =
    verdict.kind === "starved"
      ? starvingSlots(replacement, verdict.from, original.period).map((slot) => [slot, 1])
      : range(0, original.window * period, period)
          .filter((start) => !broken.includes(start))
          .map((start) => [start, slots]);
  const [from, to] =
    verdict.kind === "starved"
      ? [
          verdict.from - (verdict.from % period),
          Math.ceil((verdict.from + original.period) / period) * period,
        ]
      : [0, original.window * period];
  const interval = (lane: number, start: number, length: number, name: string): LaneInterval => ({
    lane,
    kind: lane,
    from: start,
    to: start + length,
    name,
  });
  const figure = lanesFigure(
    {
      id: "counter-example",
      title: "Counter-example",
      hint: `These slots meet ${slaText(replacement)}, and break ${slaText(original)}`,
    },
    clock,
    {
      x: slotAxis(from, to),
      y: { label: "SLA", lanes: ["Replacement", "Served", "Original"] },
      kinds: [
        { name: "Period of the replacement", colour: "all" },
        { name: "Slot served", colour: "selected" },
        { name: "Starved period", colour: "alert" },
      ],
      intervals: [
        ...range(from, to, period).map((start) =>
          interval(0, start, period, `A period of ${slaText(replacement)}`),
        ),
        ...served.map(([start, length]) => interval(1, start, length, "Served")),
        ...broken.map((start) =>
          interval(2, start, original.period, `A period of ${slaText(original)}`),
        ),
      ],
    },
    { ...viewport, zoom: undefined },
  );
  const reason = verdict.kind === "safe" ? "the replacement is safe" : "safety is only unproved";
  return {
    ...figure,
    tip: undefined,
    zoomBounds: undefined,
    missing:
      broken.length > 0
        ? undefined
        : `There is no counter-example: ${reason}. Try another pair of SLAs.`,
  };
}

const VERDICTS = [
  { kind: "safe", name: "Safe", colour: "selected" },
  { kind: "starved", name: "Unsafe", colour: "all" },
  { kind: "not proved", name: "Not proved", colour: 0 },
] as const;

/** Classifies the SLAs that allow no misses and lie near the checked replacement. */
export function safetyGrid({ original, replacement, isAligned }: Check, clock: Clock): Figure {
  const around = (centre: number) =>
    range(GRID_SIDE).map((i) => i + Math.max(1, centre - GRID_SIDE / 2));
  const [periods, counts] = [around(replacement.period), around(replacement.slots)];
  const slas = cross(counts, periods, (slots, period) => hard({ slots, period })).filter(
    ({ slots, period }) => slots <= period,
  );
  const markOf = (sla: Sla) => ({ x: sla.period, y: sla.slots, note: [slaText(sla)] });
  const kinds = slas.map((sla) => verdictOn(original, sla, isAligned).kind);
  const dots = VERDICTS.flatMap(({ kind, ...look }): Layer[] => {
    const marks = slas.filter((_, i) => kinds[i] === kind).map(markOf);
    return marks.length > 0 ? [{ kind: "points", radius: 3.5, ...look, marks }] : [];
  });
  const caption = {
    id: "safe-rewrites",
    title: `Safety of replacements for ${slaText(original)}`,
    hint: "Each point is a candidate SLA that allows no misses",
  };
  return {
    ...figureBase(caption, clock),
    x: tightAxis({ label: "Period (slots)", unit: "count" }, periods),
    y: tightAxis({ label: "Slots per period", unit: "count" }, counts),
    layers: [
      ...dots,
      {
        kind: "points",
        radius: 6,
        ringed: true,
        name: "Checked",
        colour: "alert",
        marks: [markOf(replacement)],
      },
    ],
  };
}
