import type { Selection } from "../../query/selection";
import { inSentence } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import type { Figure } from "../figure";
import type { Viewport } from "../presentation";
import type { Binned } from "./binning";
import { scatterLayers } from "./scatter";
import { type Subset, selectionSubsets } from "./subsets";

type Side = Pick<Binned, "axis" | "brush" | "values">;

/** Every job as a dot, with a box to brush. */
export function jobScatter(
  jobs: Jobs,
  selection: Selection,
  {
    id,
    x,
    y,
    subsets = selectionSubsets(selection, id),
  }: { id: string; x: Side; y: Side; subsets?: Subset[] },
  viewport: Viewport,
): Figure {
  const dots = { id, x: x.axis, y: y.axis, xs: x.values, ys: y.values, rows: "all" as const };
  return {
    id,
    source: id,
    title: `${y.axis.label} against ${inSentence(x.axis.label)}`,
    hint: "One dot per job, or their density if there are many",
    tip: "Drag a box to select",
    clock: jobs.clock,
    x: x.axis,
    y: y.axis,
    layers: scatterLayers(jobs, dots, subsets, viewport),
    brush: { x: x.brush, y: y.brush },
  };
}
