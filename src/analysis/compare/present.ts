import type { Presentation, Shown } from "../../result/analysis";
import { comparisonOf, differencesTable } from "./comparison";
import type { CompareParameters } from "./declaration";
import { categoricalField } from "./fields";
import { curvesFigure, sharesFigure, timelineFigure } from "./figures";
import { sideBySideTable } from "./side-by-side";
import { sidesOf } from "./sides";

/** The figures keep one order, so that none moves away from under a brush. */
export function present([shown]: Shown<CompareParameters>[]): Presentation {
  const comparison = comparisonOf(shown);
  const { between, sides, numeric, categorical, cautions, notes } = comparison;
  const { selection, parameters } = shown;
  const selectionIsASide = between === "selection" && !parameters.selection;
  /** A chart is not narrowed by its own brush, unless that makes the sides. */
  const sidesFor = (field: string) =>
    selectionIsASide || !selection.expressionOf(field) ? sides : sidesOf(shown, between, field);
  return {
    stats: [],
    figures: [
      ...(between === "traces" ? [] : [timelineFigure(sidesFor("submit"))]),
      ...numeric.map(({ key }) => curvesFigure(sidesFor(key), key)),
      ...categorical.map((field) => {
        const own = sidesFor(field.key);
        return sharesFigure(own, own === sides ? field : categoricalField(own, field.key));
      }),
    ],
    tables: [differencesTable(comparison), sideBySideTable(comparison)],
    notes: [...cautions, ...notes],
  };
}
