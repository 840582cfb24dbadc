import { binsOf, tally } from "../../math/bins";
import { DAY, HOUR, MINUTE } from "../../math/calendar";
import type { Mask } from "../../math/mask";
import { gather } from "../../math/order";
import type { Figure, Layer } from "../../result/figure";
import { formatRange, inSentence } from "../../result/format";
import { writeRange } from "../../trace/expression/ranges";
import { arrivalTimes } from "../../trace/jobs";
import type { Selection } from "../../trace/selection";
import { bandAxis, linearAxis, timeAxis } from "../charts/axes";
import { barLayers, missingNote } from "../charts/histogram";
import { shadesOf } from "../charts/shades";
import type { Account } from "./account";
import { lengthOf } from "./extent";
import { OVERFULL } from "./measures";
import { type Outline, stepsThrough } from "./outline";
import { datesOf } from "./period";
import { termName } from "./remarks";
import { type Breakdown, breakdownsOf, ranked } from "./tables";
import { hoursBetween, narrowed, waitsOf } from "./usage";

const MOST_STEPS = 100;
const FEWEST_DAYS_AS_STEPS = 14;
const MOST_BARS = 8;
const LONGEST_NAME = 28;
const WAIT_EDGES = [0, MINUTE, 10 * MINUTE, HOUR, 6 * HOUR, DAY, Infinity];

/** What every figure is made from. `accountFor` gives the numbers under any mask. */
export interface Scene {
  outline: Outline;
  selection: Selection;
  accountFor(mask?: Mask): Account;
}

const tallest = (layers: Layer[]) =>
  layers.flatMap((layer) => (layer.kind === "bars" ? layer.marks.map(({ value }) => value) : []));

/** Bars through the period, whose brush selects by the time in `field`. */
function timeline(
  { outline, selection }: Scene,
  {
    id,
    title,
    field,
    unit,
  }: { id: string; title: string; field: string; unit: "count" | "number" },
  valuesOf: (edges: number[], mask?: Mask) => Float64Array,
) {
  const { term, jobs } = outline;
  const days = Math.ceil(lengthOf(term) / DAY);
  const most = days < FEWEST_DAYS_AS_STEPS ? MOST_STEPS : Math.min(days, MOST_STEPS);
  const { step, edges } = stepsThrough(term, jobs, most);
  const bins = edges.slice(1).map((to, i) => {
    const range = { field, unit: "time" as const, from: edges[i], to };
    return {
      from: range.from,
      to,
      note: [datesOf(range, jobs.clock)],
      select: writeRange(range, jobs.clock),
    };
  });
  const layers: Layer[] = barLayers(shadesOf(selection, field), "x", bins, ({ mask }) =>
    mask ? valuesOf(edges, mask) : jobs.memo(outline, id, () => valuesOf(edges)),
  );
  const label = `${title} per ${step.count === 1 ? step.unit : `${step.count} ${step.unit}s`}`;
  const figure: Figure = {
    id,
    source: field,
    title,
    hint: `${label} in ${termName(term)}`,
    tip: `Drag to select the jobs ${field === "start" ? "started" : "submitted"} then`,
    clock: jobs.clock,
    x: timeAxis("Time", term.from, term.to),
    y: linearAxis(label, unit, tallest(layers)),
    layers,
    brush: { x: { field, unit: "time", stops: edges } },
  };
  return { figure, edges };
}

function hoursFigure(
  scene: Scene,
  id: string,
  title: string,
  amount: string,
  capacity?: number,
): Figure {
  const { jobs, term } = scene.outline;
  const field = jobs.has("wait") ? "start" : "submit";
  const { figure, edges } = timeline(scene, { id, title, field, unit: "number" }, (edges, mask) =>
    hoursBetween(narrowed(term.slice, mask), amount, edges),
  );
  const missing = missingNote(jobs, amount) ?? missingNote(jobs, "coreHours");
  if (capacity === undefined) return { ...figure, missing };
  const marks = edges.slice(1).flatMap((to, i) => {
    const y = (capacity * (to - edges[i])) / HOUR;
    return [edges[i], to].map((x) => ({ x, y }));
  });
  const isPassed = tallest(figure.layers.slice(0, 1)).some(
    (hours, i) => hours > OVERFULL * marks[2 * i].y,
  );
  return {
    ...figure,
    hint: `${figure.hint}. The line is the capacity${isPassed ? ", which the log's jobs at times exceed" : ""}`,
    y: linearAxis(figure.y.label, "number", [
      ...tallest(figure.layers),
      ...marks.map(({ y }) => y),
    ]),
    layers: [
      ...figure.layers,
      { kind: "line", name: "Capacity", colour: "ink", guide: true, marks },
    ],
    missing,
  };
}

function submissionsFigure(scene: Scene): Figure {
  const { jobs, term } = scene.outline;
  const about = {
    id: "submitted",
    title: "Jobs submitted",
    field: "submit",
    unit: "count",
  } as const;
  return timeline(scene, about, (edges, mask) => {
    const { rows } = term.slice;
    const binOf = jobs.memo(term.slice, "submit bins", () =>
      binsOf(gather(arrivalTimes(jobs), rows), edges),
    );
    return tally(binOf, edges.length - 1, mask && gather(mask, rows));
  }).figure;
}

function waitsFigure({ outline: { jobs, term }, selection }: Scene): Figure {
  const bands = WAIT_EDGES.slice(1).map((to, i) =>
    formatRange(WAIT_EDGES[i] || -Infinity, to, "duration", jobs.clock),
  );
  const bins = bands.map((band, i) => ({
    from: i,
    to: i + 1,
    note: [band],
    select: writeRange(
      { field: "wait", unit: "duration", from: WAIT_EDGES[i], to: WAIT_EDGES[i + 1] },
      jobs.clock,
    ),
  }));
  const binOf = jobs.memo(term.slice, "wait bins", () =>
    binsOf(waitsOf(term.slice).waits, WAIT_EDGES),
  );
  const layers = barLayers(shadesOf(selection, "wait"), "y", bins, ({ mask }) =>
    tally(binOf, bins.length, mask && gather(mask, term.slice.rows)),
  );
  return {
    id: "waits",
    source: "wait",
    title: "Waits",
    hint: `Jobs started in ${termName(term)}, by their wait from submission`,
    tip: "Click to select",
    clock: jobs.clock,
    x: linearAxis("Jobs", "count", tallest(layers)),
    y: bandAxis("Wait", bands, "down"),
    layers,
    missing: missingNote(jobs, "wait"),
  };
}

function largestFigure(
  scene: Scene,
  id: string,
  choose: (all: ReturnType<typeof breakdownsOf>) => Breakdown | undefined,
): Figure[] {
  const { outline, selection, accountFor } = scene;
  const { jobs, term } = outline;
  const under = (mask?: Mask) => choose(breakdownsOf(outline, accountFor(mask)));
  const whole = under();
  if (!whole) return [];
  const { label, source, names, pick } = whole;
  const [measure, words] = jobs.has("coreHours")
    ? (["coreHours", "Core-hours"] as const)
    : (["jobs", "Jobs"] as const);
  const all = ranked({ now: (under(selection.ignoring(source)) ?? whole).now });
  const top = all.slice(0, MOST_BARS);
  const bins = top.map((code, i) => ({
    from: i,
    to: i + 1,
    note: [names[code]],
    select: pick(code) || undefined,
  }));
  const layers = barLayers(shadesOf(selection, source), "y", bins, ({ mask }) => {
    const { now } = under(mask) ?? whole;
    return top.map((code) => now[code][measure]);
  });
  const bands = top.map((code) =>
    names[code].length > LONGEST_NAME ? `${names[code].slice(0, LONGEST_NAME - 1)}…` : names[code],
  );
  return [
    {
      id,
      source,
      title: `${words} by ${inSentence(label)}`,
      hint: `In ${termName(term)}${all.length > top.length ? `; the ${top.length} largest of ${all.length}` : ""}`,
      tip: "Click to select",
      clock: jobs.clock,
      x: linearAxis(words, "number", tallest(layers)),
      y: { ...bandAxis(label, bands, "down"), from: Math.max(top.length, MOST_BARS / 2) },
      layers,
      missing: top.length > 0 ? undefined : "No job of the period is selected.",
    },
  ];
}

export function figuresOf(scene: Scene): Figure[] {
  const { jobs, term, capacity, parameters } = scene.outline;
  const hasGpus = scene.accountFor().now.gpuHours > 0;
  const figures = [
    hoursFigure(scene, "core-hours", "Core-hours", "processors", capacity),
    ...(hasGpus
      ? [hoursFigure(scene, "gpu-hours", "GPU-hours", "gpus", parameters.gpuCapacity)]
      : []),
    submissionsFigure(scene),
    ...largestFigure(scene, "largest-groups", ({ groups }) => groups),
    ...largestFigure(scene, "largest", ({ classes }) => classes),
    waitsFigure(scene),
    ...largestFigure(scene, "by-outcome", ({ outcomes }) =>
      jobs.has("status") ? outcomes : undefined,
    ),
  ];
  if (term.slice.rows.length > 0) return figures;
  return figures.map((figure) => ({ ...figure, missing: `No job falls in ${term.name}.` }));
}
