import { range } from "d3-array";
import type { RunView } from "../../contracts/analysis";
import type { Subset } from "../../figures/charts/subsets";
import { CATEGORY_COLOURS, type Colour } from "../../figures/figure";
import { tally } from "../../math/bins";
import type { Mask } from "../../math/mask";
import { rowSetOf } from "../../query/row-set";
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

/** The items that contain at least one job of `mask`. */
export function itemsWithJobsIn({ jobs, result }: ClustersRun, mask?: Mask): Mask | undefined {
  const { items, clusterOf } = result.model;
  const make = () => new Uint8Array(tally(items.ofJob, clusterOf.length, mask).map(Math.sign));
  return mask && jobs.memo(mask, `held by ${items.column.name}`, make);
}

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

/** For each cluster, how many of its items contain a selected job. */
function selectedSizes(view: ClustersRun): Float64Array {
  const { clusterOf, descriptions } = view.result.model;
  return tally(clusterOf, descriptions.length, itemsWithJobsIn(view, view.selection.mask));
}

/** Each cluster's colour, or grey if it has none. */
export function coloursOf(view: ClustersRun): Colour[] {
  return assignColours(Array.from(selectedSizes(view), Boolean)).map((colour) => colour ?? "all");
}

/**
 * The subsets to draw, back to front. An item has its cluster's colour if it contains a selected
 * job.
 */
export function clusterSubsets(view: ClustersRun): ClusterSubset[] {
  const { clusterOf, items } = view.result.model;
  const selectedItems = itemsWithJobsIn(view, view.selection.mask);
  const colours = coloursOf(view);
  const sizes = selectedSizes(view);
  const drawn = range(sizes.length).filter((cluster) => sizes[cluster] > 0);
  const coloured = drawn
    .filter((cluster) => colours[cluster] !== "all")
    .map((cluster) => ({
      name: `Cluster ${cluster + 1}`,
      colour: colours[cluster],
      mask: new Uint8Array(clusterOf.length),
      cluster,
      select: pickOf(view, cluster),
    }));
  const rest = {
    name: "Smaller clusters",
    // With a selection, grey already marks the unselected items.
    colour: selectedItems ? ("ink" as const) : ("all" as const),
    mask: new Uint8Array(clusterOf.length),
  };
  const masks = colours.map((_, i) => (coloured.find(({ cluster }) => cluster === i) ?? rest).mask);
  for (let item = 0; item < clusterOf.length; item++) {
    if (!selectedItems || selectedItems[item]) masks[clusterOf[item]][item] = 1;
  }
  return [
    ...(selectedItems ? [{ name: `All ${items.noun}s`, colour: "all" as const }] : []),
    ...[...(coloured.length < drawn.length ? [rest] : []), ...coloured].map(
      ({ mask, ...subset }) => ({
        ...subset,
        rowSet: rowSetOf(mask),
      }),
    ),
  ];
}
