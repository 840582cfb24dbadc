import type { Result, RunContext } from "../../result/analysis";
import type { Jobs } from "../../trace/jobs";
import { Selection } from "../../trace/selection";
import { comparisonOf, differencesTable } from "./comparison";
import type { CompareParameters } from "./declaration";
import { sidesTable } from "./side-by-side";

export function run(
  jobs: Jobs,
  parameters: CompareParameters,
  { title = "This trace", inputs = [] }: RunContext<null>,
): Result<null> {
  const comparison = comparisonOf({ jobs, title, inputs, parameters, selection: new Selection() });
  const { sides, differences, cautions, notes } = comparison;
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
