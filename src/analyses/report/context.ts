import type { Layer } from "../../figures/figure";
import type { Selection } from "../../query/selection";
import type { ReportScope } from "./scope";

/** What every figure and table is made from. */
export interface ReportContext {
  scope: ReportScope;
  selection: Selection;
}

export const barValues = (layers: Layer[]) =>
  layers.flatMap((layer) => (layer.kind === "bars" ? layer.marks.map(({ value }) => value) : []));
