import { range, sum } from "d3-array";
import { linearAxis, logAxis } from "../../figures/charts/axes";
import { binned } from "../../figures/charts/binning";
import { stackedSubmissions } from "../../figures/charts/histogram";
import type { Figure } from "../../figures/figure";
import {
  type Deferrable,
  deferredIfSelected,
  type Stat,
  type Viewport,
} from "../../figures/presentation";
import type { Table } from "../../figures/table";
import { crossed } from "../../math/bins";
import { cached } from "../../math/cache";
import { tallyOf } from "../../query/aggregates";
import { counted, inSentence } from "../../trace/format";
import type { Clusters } from "./clustering";
import {
  centresLayer,
  type Dimension,
  dimensionOf,
  dotLayers,
  hintOf,
  type Scatter,
  scatterOf,
} from "./scatter";
import { scatter3dFigure } from "./scatter-3d";
import {
  type ClustersRun,
  clusterOfJobs,
  coloursOf,
  jobsByCluster,
  pickOf,
  sourceOf,
} from "./subsets";

/** Each pair of the first three features, and then any other against the first. */
function pairFigures(scatter: Scatter, viewport: Viewport): Figure[] {
  const [first, second, third, ...others] = scatter.dimensions;
  const pairs = third
    ? [[second, third], [first, third], [first, second], ...others.map((other) => [first, other])]
    : [second ? [first, second] : [clusterNumbers(scatter.view.result.model), first]];
  return pairs.map(([across, up]) => pairFigure(scatter, across, up, viewport));
}

/** With only one feature, the cluster number serves as the second axis. */
const clusterNumbers = cached(({ clusterOf, descriptions }: Clusters): Dimension => {
  const values = Float64Array.from(clusterOf, (cluster) => cluster + 1);
  const centres = Float64Array.from(descriptions, (_, cluster) => cluster + 1);
  const names = { key: "cluster", label: "Cluster", noun: "cluster" };
  const dimension = dimensionOf({ ...names, unit: "identifier", values }, centres, 1);
  return { ...dimension, axis: { ...dimension.axis, unit: "count" } };
});

function pairFigure(
  scatter: Scatter,
  across: Dimension,
  up: Dimension,
  viewport: Viewport,
): Figure {
  const { view } = scatter;
  const id = `${view.result.model.items.prefix}${up.feature.key}-by-${across.feature.key}`;
  const [x, y] = [across.axis, up.axis];
  const exact = { xs: across.feature.values, ys: up.feature.values };
  return {
    id,
    source: sourceOf(view),
    title: `${y.label} vs ${inSentence(x.label)}`,
    hint: hintOf(scatter, [across, up]),
    tip: "Click to select",
    clock: view.jobs.clock,
    x,
    y,
    titledAxes: true,
    layers: [
      ...dotLayers(scatter, { id, x, y, xs: across.places, ys: up.places, exact }, viewport),
      centresLayer(scatter, across.centres, up.centres),
    ],
  };
}

const MAX_PERIODS = 80;

/** When each cluster's selected jobs were submitted. */
function timelineFigure(view: ClustersRun): Figure {
  const { jobs, result, selection } = view;
  const { items } = result.model;
  const periods = binned(jobs, "submit", { bins: MAX_PERIODS });
  const { bins, binOf, period } = periods;
  const colours = coloursOf(view);
  const cellOf = crossed(binOf, bins.length, clusterOfJobs(view), colours.length);
  const counts = tallyOf(selection.rows("submit"), cellOf, bins.length * colours.length);
  const jobsIn = (clusters: number[]) =>
    bins.map((_, bin) => sum(clusters, (cluster) => counts[bin * colours.length + cluster]));
  const all = range(colours.length);
  const stacks = [
    ...all
      .filter((cluster) => colours[cluster] !== "all")
      .map((cluster) => ({
        name: `Cluster ${cluster + 1}`,
        colour: colours[cluster],
        values: jobsIn([cluster]),
      })),
    {
      name: "Smaller clusters",
      colour: "all" as const,
      values: jobsIn(all.filter((cluster) => colours[cluster] === "all")),
    },
  ].filter(({ values }) => values.some(Boolean));
  return {
    id: `${items.prefix}clusters-over-time`,
    source: "submit",
    title: "Clusters over time",
    hint: `Jobs per ${period}, stacked by cluster`,
    clock: jobs.clock,
    ...stackedSubmissions(jobs, periods, stacks),
  };
}

/**
 * Below this share of the error at k = 1, an error is rounding noise that would stretch the log
 * axis.
 */
const NEGLIGIBLE = 1e-14;

function elbowFigure(view: ClustersRun): Figure {
  const { jobs, result } = view;
  const { solutions, items } = result.model;
  const errors = Float64Array.from(solutions, ({ wss }) =>
    wss > NEGLIGIBLE * solutions[0].wss ? wss : 0,
  );
  const marks = solutions.map(({ k }, i) => ({
    x: k,
    y: errors[i],
    note: [counted(k, "cluster")],
    set: { k },
  }));
  const chosen = marks
    .filter(({ x }) => x === result.values.k)
    .map((mark) => ({ ...mark, text: `k = ${mark.x}` }));
  return {
    id: `${items.prefix}elbow`,
    source: sourceOf(view),
    title: "Elbow curve",
    hint: "Within-cluster sum of squares for each k",
    tip: "Click a point to use that k",
    clock: jobs.clock,
    x: linearAxis("Number of clusters, k", "count", [solutions.length]),
    y: logAxis("Sum of squares", "number", errors).axis,
    titledAxes: true,
    layers: [
      { kind: "line", name: "Sweep", colour: "selected", marks, guide: true },
      { kind: "points", name: "Sweep", colour: "selected", radius: 2, marks },
      { kind: "points", name: "Chosen", colour: "alert", radius: 4.5, marks: chosen },
    ],
  };
}

export interface ClustersPage {
  stats?: Stat[];
  figures: Partial<Record<"elbow" | "space" | "timeline" | "sizes", Deferrable<Figure>>> & {
    projections?: Deferrable<Figure[]>;
  };
  tables?: { centres: Table; members?: Deferrable<Table> };
}

/** What windows, jobs or users add to the figures that all three share. */
interface PageExtras extends Pick<Scatter, "rows" | "nameOf"> {
  stats: Stat[];
  sizes?(): Figure;
  members?(): Table;
}

/**
 * With a camera in the viewport, makes only the 3-D plot, so that rotating does not redraw the
 * rest.
 */
export function presentClusters(
  view: ClustersRun,
  viewport: Viewport,
  { stats, sizes, members, ...naming }: PageExtras,
): ClustersPage {
  const { selection, result } = view;
  const space =
    result.model.items.features.length < 3
      ? undefined
      : deferredIfSelected(selection, () => scatter3dFigure(scatterOf(view, naming), viewport));
  if (viewport.camera) return { figures: { space } };
  const { k, wss } = view.result.values;
  return {
    stats: [
      ...stats,
      { label: "Clusters", unit: "count", value: k },
      { label: "Within-cluster sum of squares", unit: "number", value: wss },
      {
        label: "Variance explained",
        unit: "share",
        value: 1 - wss / view.result.model.solutions[0].wss,
      },
    ],
    figures: {
      elbow: elbowFigure(view),
      projections: deferredIfSelected(selection, () =>
        pairFigures(scatterOf(view, naming), viewport),
      ),
      space,
      timeline: timelineFigure(view),
      sizes: sizes && deferredIfSelected(selection, sizes),
    },
    tables: {
      centres: linkedCentres(view),
      members: members && deferredIfSelected(selection, members),
    },
  };
}

/**
 * The table of centres. While other charts select jobs, a column counts those jobs in each cluster.
 */
function linkedCentres(view: ClustersRun): Table {
  const { tables } = view.result;
  const { columns, rows } = tables[1];
  const source = sourceOf(view);
  const linked = {
    ...tables[1],
    sortable: true,
    colours: coloursOf(view),
    picks: { source, expressions: rows.map((_, cluster) => pickOf(view, cluster)) },
  };
  const others = view.selection.rows(source);
  if (!others) return linked;
  const selected = jobsByCluster(view, others);
  const after = columns.findIndex(({ key }) => key === "jobs") + 1;
  return {
    ...linked,
    columns: columns.toSpliced(after, 0, { key: "selected", label: "Selected", unit: "count" }),
    rows: rows.map((row, cluster) => ({ ...row, selected: selected[cluster] })),
  };
}
