import { range, sum } from "d3-array";
import { binned } from "../../figures/charts/binning";
import { stackedSubmissions } from "../../figures/charts/stacked-submissions";
import type { Figure } from "../../figures/figure";
import { tally } from "../../math/bins";
import { coloursOf, type ShownClusters } from "./shades";

const MOST_PERIODS = 80;

/** When each cluster's selected jobs were submitted. */
export function timelineFigure(shown: ShownClusters): Figure {
  const { jobs, result, selection } = shown;
  const { items, clusterOf } = result.model;
  const periods = binned(jobs, "submit", { bins: MOST_PERIODS }, "cluster periods");
  const { bins, binOf, period } = periods;
  const colours = coloursOf(shown);
  const cellOf = jobs.memo(clusterOf, "timeline", () =>
    binOf.map((bin, job) =>
      bin < 0 || items.ofJob[job] < 0 ? -1 : bin * colours.length + clusterOf[items.ofJob[job]],
    ),
  );
  const counts = tally(cellOf, bins.length * colours.length, selection.ignoring("submit"));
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
