import type { Layer } from "../../figures/figure";
import type { Mask } from "../../math/mask";
import type { Selection } from "../../query/selection";
import type { ReportScope } from "./scope";
import type { ReportStats } from "./stats";

/** What every figure is made from. `statsFor` gives the numbers under any mask. */
export interface ReportContext {
  scope: ReportScope;
  selection: Selection;
  statsFor(mask?: Mask): ReportStats;
}

export const barValues = (layers: Layer[]) =>
  layers.flatMap((layer) => (layer.kind === "bars" ? layer.marks.map(({ value }) => value) : []));
