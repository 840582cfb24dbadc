import type { Analysis } from "../contracts/analysis";
import { acceptedValues, parametersOf } from "../contracts/parameters";
import { analysisById, CATALOGUE } from "../project/catalogue";
import { aligned } from "./text";

export function list(analysisId?: string): void {
  const overview = () => aligned(CATALOGUE.map(({ id, question }) => [id, question]));
  console.log(analysisId ? details(analysisById(analysisId)) : overview());
}

function details(analysis: Analysis): string {
  const parameters = parametersOf(analysis).map(
    (each) =>
      `  ${each.name} (${acceptedValues(each)}; default ${each.default ?? "unset"})\n      ${each.help}`,
  );
  const section = (title: string, rows: string[][]) =>
    rows.length > 0 ? [`${title}\n${aligned(rows)}`] : [];
  return [
    `${analysis.id}: ${analysis.question}`,
    ...section("Inputs", Object.entries(analysis.inputs)),
    `Parameters\n${parameters.join("\n")}`,
    ...section(
      "Values",
      Object.entries(analysis.values).map(([name, { label }]) => [name, label]),
    ),
    ...section("Job columns", Object.entries(analysis.columns)),
  ].join("\n\n");
}
