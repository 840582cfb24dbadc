import type { Layer } from "../../figures/figure";
import type { Mask } from "../../math/mask";
import type { Selection } from "../../query/selection";
import type { Account } from "./account";
import type { ReportScope } from "./scope";

/** What every figure is made from. `accountFor` gives the numbers under any mask. */
export interface ReportContext {
  outline: ReportScope;
  selection: Selection;
  accountFor(mask?: Mask): Account;
}

export const tallest = (layers: Layer[]) =>
  layers.flatMap((layer) => (layer.kind === "bars" ? layer.marks.map(({ value }) => value) : []));
