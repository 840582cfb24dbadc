import type { Result, RunContext, RunView } from "../../contracts/analysis";
import { Selection } from "../../query/selection";
import type { Jobs } from "../../trace/jobs";
import { comparisonOf, differencesOf, differencesTable } from "./comparison";
import type { CompareParameters } from "./declaration";
import { categoricalField } from "./fields";
import { curvesFigure, sharesFigure, timelineFigure } from "./figures";
import { sideBySideTable, sidesTable } from "./side-by-side";
import { sidesOf } from "./sides";

export function run(
  jobs: Jobs,
  parameters: CompareParameters,
  { title = "This trace", inputs = [] }: RunContext<null>,
): Result<null> {
  const comparison = comparisonOf({ jobs, title, inputs, parameters, selection: new Selection() });
  const { sides, cautions, notes } = comparison;
  const differences = differencesOf(comparison);
  return {
    values: {
      sides: sides.length,
      fields: differences.length,
      largestDistance: differences[0]?.distance ?? NaN,
    },
    tables: [differencesTable(comparison), sidesTable(comparison)],
    columns: {},
    notes: [...cautions, ...notes],
    model: null,
  };
}

/** The figures have a fixed order, so that none moves while it is being brushed. */
export function present([view]: RunView<CompareParameters>[]) {
  const comparison = comparisonOf(view);
  const { between, sides, numeric, categorical, cautions, notes } = comparison;
  const { selection, parameters } = view;
  const selectionIsASide = between === "selection" && !parameters.selection;
  /** A chart ignores its own brush, unless the selection defines the sides. */
  const sidesFor = (field: string) =>
    selectionIsASide || !selection.expressionOf(field) ? sides : sidesOf(view, between, field);
  return {
    figures: {
      timeline: between === "traces" ? undefined : timelineFigure(sidesFor("submit")),
      fields: [
        ...numeric.map(({ key }) => curvesFigure(sidesFor(key), key)),
        ...categorical.map((field) => {
          const fieldSides = sidesFor(field.key);
          return sharesFigure(
            fieldSides,
            fieldSides === sides ? field : categoricalField(fieldSides, field.key),
          );
        }),
      ],
    },
    tables: {
      differences: () => differencesTable(comparison),
      sideBySide: () => sideBySideTable(comparison),
    },
    legend: sides.map(({ name }) => name),
    notes: [...cautions, ...notes],
  };
}
