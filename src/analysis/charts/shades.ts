import type { Mask } from "../../math/mask";
import type { Colour } from "../../result/figure";
import type { Selection } from "../../trace/selection";

export interface Shade {
  name: string;
  colour: Colour;
  /** Absent for all jobs. */
  mask?: Mask;
}

/**
 * The layers of a linked chart, from the back: the whole workload, what the other charts select,
 * and what this chart's own brush leaves of that.
 */
export function shadesOf(selection: Selection, source: string): Shade[] {
  const shades = shadesWithin(selection.mask);
  const others = selection.ignoring(source);
  if (!others || others === selection.mask) return shades;
  return shades.toSpliced(1, 0, { name: "Without this brush", colour: "unbrushed", mask: others });
}

/** For a chart with no brush of its own. */
export function shadesWithin(mask: Mask | undefined): Shade[] {
  if (!mask) return [{ name: "Jobs", colour: "selected" }];
  return [
    { name: "All jobs", colour: "all" },
    { name: "Selected", colour: "selected", mask },
  ];
}
