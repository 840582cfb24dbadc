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
  if (!selection.mask) return [{ name: "Jobs", colour: "selected" }];
  const others = selection.ignoring(source);
  const unbrushed: Shade = {
    name: "Ignoring this chart's brush",
    colour: "unbrushed",
    mask: others,
  };
  return [
    { name: "All jobs", colour: "all" },
    ...(others && others !== selection.mask ? [unbrushed] : []),
    { name: "Selected", colour: "selected", mask: selection.mask },
  ];
}
