import type { Figure } from "../../figures/figure";
import type { Stat, Viewport } from "../../figures/presentation";
import type { Table } from "../../figures/table";
import { tally } from "../../math/bins";
import { type Cloud, cloudOf } from "./cloud";
import { elbowFigure } from "./elbow";
import { projections } from "./projections";
import { coloursOf, pickOf, type ShownClusters, sourceOf } from "./shades";
import { spaceFigure } from "./space";
import { timelineFigure } from "./timeline";

/** What one kind of item adds to the figures that all have. */
export interface ClustersPage {
  stats?: Stat[];
  figures: Partial<Record<"elbow" | "space" | "timeline" | "sizes", Figure>> & {
    projections?: Figure[];
  };
  tables?: { centres: Table; members?: Table };
}

interface Particulars extends Pick<Cloud, "rows" | "nameOf"> {
  stats: Stat[];
  sizes?(): Figure;
  members?(): Table;
}

/** Given a camera, it makes the 3-D scatter alone: turning that must not redraw the rest. */
export function presentClusters(
  shown: ShownClusters,
  viewport: Viewport,
  { stats, sizes, members, ...naming }: Particulars,
): ClustersPage {
  const cloud = cloudOf(shown, naming);
  const space = cloud.dimensions.length < 3 ? undefined : spaceFigure(cloud, viewport);
  if (viewport.camera) return { figures: { space } };
  const { k, wss } = shown.result.values;
  return {
    stats: [
      ...stats,
      { label: "Clusters", unit: "count", value: k },
      { label: "Within-cluster sum of squares", unit: "number", value: wss },
      {
        label: "Variance explained",
        unit: "share",
        value: 1 - wss / shown.result.model.solutions[0].wss,
      },
    ],
    figures: {
      elbow: elbowFigure(shown),
      projections: projections(cloud, viewport),
      space,
      timeline: timelineFigure(shown),
      sizes: sizes?.(),
    },
    tables: { centres: linkedCentres(shown), members: members?.() },
  };
}

/** While other charts select jobs, a column says in which clusters those are. */
function linkedCentres(shown: ShownClusters): Table {
  const { tables, model } = shown.result;
  const { columns, rows } = tables[1];
  const source = sourceOf(shown);
  const linked = {
    ...tables[1],
    sortable: true,
    colours: coloursOf(shown),
    picks: { source, expressions: rows.map((_, cluster) => pickOf(shown, cluster)) },
  };
  const mask = shown.selection.ignoring(source);
  if (!mask) return linked;
  const jobsOfItem = tally(model.items.ofJob, model.clusterOf.length, mask);
  const selected = tally(model.clusterOf, rows.length, undefined, jobsOfItem);
  const after = columns.findIndex(({ key }) => key === "jobs") + 1;
  return {
    ...linked,
    columns: columns.toSpliced(after, 0, { key: "selected", label: "Selected", unit: "count" }),
    rows: rows.map((row, cluster) => ({ ...row, selected: selected[cluster] })),
  };
}
