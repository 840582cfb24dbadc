import { tally } from "../../math/bins";
import type { Chosen } from "../../math/chosen";
import type { Colour } from "../../result/figure";
import type { Jobs } from "../../trace/jobs";
import type { Selection } from "../../trace/selection";
import { versionOf } from "../../trace/version";

export interface Shade {
  name: string;
  colour: Colour;
  /** Absent for all jobs. */
  chosen?: Chosen;
}

/**
 * The layers of a linked chart, from the back: the whole workload, what the other charts select,
 * and what this chart's own brush leaves of that.
 */
export function shadesOf(selection: Selection, source: string): Shade[] {
  const shades = shadesWithin(selection.chosen());
  const chosen = selection.chosen(source);
  if (!chosen || chosen === selection.chosen()) return shades;
  return shades.toSpliced(1, 0, { name: "Without this brush", colour: "unbrushed", chosen });
}

/** For a chart with no brush of its own. */
export function shadesWithin(chosen: Chosen | undefined): Shade[] {
  if (!chosen) return [{ name: "Jobs", colour: "selected" }];
  return [
    { name: "All jobs", colour: "all" },
    { name: "Selected", colour: "selected", chosen },
  ];
}

/** The number, or the total weight, in each bin: of the chosen jobs, or of all. It must not be changed. */
export function tallyOf(
  jobs: Jobs,
  chosen: Chosen | undefined,
  bins: Int32Array,
  binCount: number,
  weights?: Float64Array,
): Float64Array {
  if (chosen) return chosen.tally(bins, binCount, weights);
  const ofAll = () => tally(bins, binCount, undefined, weights);
  return weights
    ? jobs.memo(bins, "weights", ofAll, versionOf(weights))
    : jobs.memo(bins, "counts", ofAll);
}
