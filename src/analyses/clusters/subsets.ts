import { range } from "d3-array";
import type { RunView } from "../../contracts/analysis";
import type { Subset } from "../../figures/charts/subsets";
import { CATEGORY_COLOURS, type Colour } from "../../figures/figure";
import { recoded } from "../../math/bins";
import { cached } from "../../math/cache";
import type { Codes } from "../../math/numbers";
import { tallyOf } from "../../query/aggregates";
import { eachBlock, inClasses, type RowSet, rowSetOf, unsliced, within } from "../../query/row-set";
import { equals } from "../../trace/expression/compose";
import type { Clusters } from "./clustering";

export type ClustersRun = RunView<unknown, Clusters>;

export interface ClusterSubset extends Subset {
  /** Set if the subset is a single cluster. */
  cluster?: number;
  select?: string;
}

/** The clause that a click on a cluster replaces. */
export const sourceOf = ({ result }: ClustersRun) => result.model.items.column.name;

export const pickOf = (view: ClustersRun, cluster: number) =>
  equals(`${view.label}.${sourceOf(view)}`, cluster + 1);

/** The items that contain at least one of these jobs. */
export const itemsWithJobsIn = ({ result: { model } }: ClustersRun, rows?: RowSet) =>
  rows && holding(rows, model.items.ofJob, model.clusterOf.length);

const holding = cached((rows: RowSet, itemOf: Codes, items: number) => {
  const mask = new Uint8Array(items);
  eachBlock(rows, itemOf.length, (block) => {
    for (let i = 0; i < block.length; i++) if (itemOf[block[i]] >= 0) mask[itemOf[block[i]]] = 1;
  });
  return rowSetOf(mask);
});

/** Each job's cluster, or −1. */
export const clusterOfJobs = ({ result: { model } }: ClustersRun) =>
  throughItems(model.clusterOf, model.items.ofJob, model.descriptions.length);

const throughItems = cached((clusterOf: Codes, itemOf: Codes, clusters: number) => {
  const table = new Int32Array(clusterOf.length + 1).fill(-1);
  table.set(clusterOf, 1);
  return recoded(itemOf, table, clusters);
});

/** How many of these jobs each cluster has. */
export const jobsByCluster = (view: ClustersRun, rows?: RowSet) =>
  tallyOf(rows, clusterOfJobs(view), view.result.model.descriptions.length);

/**
 * Ten clusters get a colour: the largest selected ones, and then the largest others. Clusters 1 to
 * 10 have a fixed colour or none. Any other takes the colour of the smallest of those that has
 * none.
 */
export function assignColours(isChosen: boolean[]): (number | undefined)[] {
  const coloured = [...isChosen.keys()]
    .sort((a, b) => Number(isChosen[b]) - Number(isChosen[a]))
    .slice(0, CATEGORY_COLOURS);
  const free = range(CATEGORY_COLOURS).filter((colour) => !coloured.includes(colour));
  return isChosen.map((_, cluster) => {
    if (!coloured.includes(cluster)) return undefined;
    return cluster < CATEGORY_COLOURS ? cluster : free.pop();
  });
}

/** Each cluster's colour, or grey if it has none. */
export function coloursOf(view: ClustersRun): Colour[] {
  return assignColours(Array.from(jobsByCluster(view, view.selection.rows()), Boolean)).map(
    (colour) => colour ?? "all",
  );
}

/**
 * The subsets to draw, back to front. An item has its cluster's colour if it contains a selected
 * job.
 */
export function clusterSubsets(view: ClustersRun): ClusterSubset[] {
  const { clusterOf, items } = view.result.model;
  const selectedItems = itemsWithJobsIn(view, view.selection.rows());
  const colours = coloursOf(view);
  const sizes = jobsByCluster(view, view.selection.rows());
  const itemsOf = (clusters: number[]) =>
    within(unsliced(inClasses(clusterOf, sizes.length, clusters)), selectedItems);
  const drawn = range(sizes.length).filter((cluster) => sizes[cluster] > 0);
  const coloured = drawn
    .filter((cluster) => colours[cluster] !== "all")
    .map((cluster) => ({
      name: `Cluster ${cluster + 1}`,
      colour: colours[cluster],
      rowSet: itemsOf([cluster]),
      cluster,
      select: pickOf(view, cluster),
    }));
  const smaller = drawn.filter((cluster) => colours[cluster] === "all");
  // With a selection, grey already marks the unselected items.
  const colour = selectedItems ? ("ink" as const) : ("all" as const);
  return [
    ...(selectedItems ? [{ name: `All ${items.noun}s`, colour: "all" as const }] : []),
    ...(smaller.length > 0 ? [{ name: "Smaller clusters", colour, rowSet: itemsOf(smaller) }] : []),
    ...coloured,
  ];
}
