import { range } from "d3-array";
import { tally } from "../../math/bins";
import { seededRandom } from "../../math/random";
import type { Presentation, Shown, Viewport } from "../../result/analysis";
import type { Axis, Colour, Figure, Layer } from "../../result/figure";
import { CATEGORY_COLOURS } from "../../result/figure";
import { counted, inSentence } from "../../result/format";
import { equals } from "../../trace/expression/compose";
import { linearAxis, logAxis } from "../charts/axes";
import { scatterLayers } from "../charts/scatter";
import type { BurstsParameters } from "./declaration";
import type { Bursts } from "./run";

type ShownBursts = Shown<BurstsParameters, Bursts>;

const SOURCE = "cluster";
const JITTER = 0.25;
const FEATURES = {
  submissions: { label: "Submissions", unit: "number", centre: "submissions" },
  meanProcessors: { label: "Mean processors", unit: "number", centre: "processors" },
  meanRuntime: { label: "Mean run time", unit: "duration", centre: "runtime" },
} as const;
type Feature = keyof typeof FEATURES;

const PROJECTIONS: [Feature, Feature][] = [
  ["meanProcessors", "meanRuntime"],
  ["submissions", "meanRuntime"],
  ["submissions", "meanProcessors"],
];

const pickOf = ({ label }: ShownBursts, cluster: number) =>
  equals(`${label}.burstCluster`, cluster + 1);
const colourOf = (cluster: number): Colour => (cluster < CATEGORY_COLOURS ? cluster : "unbrushed");

export function present([shown]: ShownBursts[], viewport: Viewport): Presentation {
  const { values, tables } = shown.result;
  const centres = tables[1];
  const clusters = range(centres.rows.length);
  const shades = clusterShades(shown);
  return {
    stats: [
      { label: "Windows with a job", unit: "count", value: values.windows },
      { label: "Most jobs in a window", unit: "count", value: values.largest },
      { label: "Clusters", unit: "count", value: values.k },
      { label: "Within-cluster sum of squares", unit: "number", value: values.wss },
    ],
    figures: [
      elbowFigure(shown),
      ...PROJECTIONS.map((pair) => projection(shown, pair, shades, viewport)),
    ],
    tables: [
      {
        ...centres,
        colours: clusters.map(colourOf),
        picks: { source: SOURCE, expressions: clusters.map((cluster) => pickOf(shown, cluster)) },
      },
    ],
  };
}

function elbowFigure({ jobs, result }: ShownBursts): Figure {
  const { solutions } = result.model;
  const marks = solutions.map(({ k, wss }) => ({
    x: k,
    y: wss,
    note: [counted(k, "cluster")],
    set: { k },
  }));
  const chosen = marks
    .filter(({ x }) => x === result.values.k)
    .map((mark) => ({ ...mark, text: `k = ${mark.x}` }));
  return {
    id: "elbow",
    source: SOURCE,
    title: "Elbow curve",
    hint: "The error left with k clusters",
    tip: "Click a point to use that k",
    clock: jobs.clock,
    x: linearAxis("Clusters, k", "count", [solutions.length]),
    y: logAxis(
      "Sum of squares",
      "number",
      Float64Array.from(solutions, ({ wss }) => wss),
    ).axis,
    titledAxes: true,
    layers: [
      { kind: "line", name: "Sweep", colour: "selected", marks, guide: true },
      { kind: "points", name: "Sweep", colour: "selected", radius: 2, marks },
      { kind: "points", name: "Chosen", colour: "alert", radius: 4.5, marks: chosen },
    ],
  };
}

/** A window has its cluster's colour while it holds a selected job. The smallest clusters share one. */
function clusterShades(shown: ShownBursts) {
  const { windows, clusterOf } = shown.result.model;
  const selected = tally(windows.ofJob, clusterOf.length, shown.selection.mask);
  const maskOf = (holds: (cluster: number) => boolean) =>
    new Uint8Array(clusterOf.length).map((_, i) => +(selected[i] > 0 && holds(clusterOf[i])));
  const count = shown.result.tables[1].rows.length;
  const rest = {
    name: "Smaller clusters",
    colour: colourOf(count),
    mask: maskOf((cluster) => cluster >= CATEGORY_COLOURS),
  };
  return [
    ...(shown.selection.mask ? [{ name: "All windows", colour: "all" as const }] : []),
    ...(count > CATEGORY_COLOURS ? [rest] : []),
    ...range(Math.min(count, CATEGORY_COLOURS)).map((cluster) => ({
      name: `Cluster ${cluster + 1}`,
      colour: colourOf(cluster),
      mask: maskOf((each) => each === cluster),
      select: pickOf(shown, cluster),
    })),
  ];
}

function projection(
  shown: ShownBursts,
  [across, up]: [Feature, Feature],
  shades: ReturnType<typeof clusterShades>,
  viewport: Viewport,
): Figure {
  const { jobs, result } = shown;
  const { windows } = result.model;
  const [x, y] = [across, up].map((feature): Axis => {
    const { label, unit } = FEATURES[feature];
    const { axis } = jobs.memo(windows[feature], "axis", () =>
      logAxis(label, unit, windows[feature]),
    );
    return { ...axis, from: axis.from * (1 - JITTER) };
  });
  const id = `${FEATURES[up].centre}-by-${FEATURES[across].centre}`;
  const centres: Layer = {
    kind: "points",
    name: "Centres",
    colour: "ink",
    radius: 3,
    marks: result.tables[1].rows.map((row, cluster) => ({
      x: Number(row[FEATURES[across].centre]),
      y: Number(row[FEATURES[up].centre]),
      text: cluster < CATEGORY_COLOURS ? String(cluster + 1) : undefined,
      note: [`Centre of cluster ${cluster + 1}`, counted(Number(row.windows), "window")],
      select: pickOf(shown, cluster),
    })),
  };
  const [xs, ys] = [across, up].map((feature) =>
    feature === "meanRuntime"
      ? windows[feature]
      : jobs.memo(windows[feature], "spread out", () =>
          spreadOut(windows[feature], feature.length),
        ),
  );
  const dots = { id, x, y, xs, ys, exact: { xs: windows[across], ys: windows[up] } };
  return {
    id,
    source: SOURCE,
    title: `${y.label} by ${inSentence(x.label)}`,
    hint: "One dot a window; counts are jittered",
    tip: "Click a cluster to select it",
    clock: jobs.clock,
    x,
    y,
    titledAxes: true,
    layers: [...scatterLayers(jobs, dots, shades, viewport), centres],
  };
}

/** Most windows share a few whole numbers, and their dots would hide each other. */
function spreadOut(counts: Float64Array, seed: number): Float64Array {
  const random = seededRandom(seed);
  return counts.map((count) => count + (2 * random() - 1) * JITTER * Math.min(count, 1));
}
