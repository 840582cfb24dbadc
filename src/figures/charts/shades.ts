import type { Chosen } from "../../query/row-set";
import type { Selection } from "../../query/selection";
import type { Colour } from "../figure";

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
