import { range, sum } from "d3-array";
import { binsOf, tally } from "../../math/bins";
import type { Figure, Layer } from "../../result/figure";
import { arrivalTimes } from "../../trace/jobs";
import { anomalyFlags } from "../charts/anomaly-marks";
import { linearAxis, submitAxis } from "../charts/axes";
import { binsBetween } from "../charts/binning";
import { coloursOf, type ShownClusters } from "./shades";

const MOST_PERIODS = 80;

/** When each cluster's selected jobs were submitted. */
export function timelineFigure(shown: ShownClusters): Figure {
  const { jobs, result, selection } = shown;
  const { items, clusterOf } = result.model;
  const { axis, edges, brush, period } = submitAxis(jobs, MOST_PERIODS);
  const colours = coloursOf(shown);
  const { bins, cellOf } = jobs.memo(clusterOf, "timeline", () => ({
    bins: binsBetween(jobs, "submit", edges),
    cellOf: binsOf(arrivalTimes(jobs), edges).map((bin, job) =>
      bin < 0 || items.ofJob[job] < 0 ? -1 : bin * colours.length + clusterOf[items.ofJob[job]],
    ),
  }));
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
    tip: "Drag to select",
    clock: jobs.clock,
    x: axis,
    y: linearAxis(`Jobs per ${period}`, "count", jobsIn(all)),
    layers: [
      ...stacks.map(
        ({ name, colour, values }): Layer => ({
          kind: "bars",
          along: "x",
          stacked: true,
          name,
          colour,
          marks: bins.map((bin, i) => ({ ...bin, value: values[i] })),
        }),
      ),
      ...anomalyFlags(jobs),
    ],
    brush: { x: brush },
  };
}
