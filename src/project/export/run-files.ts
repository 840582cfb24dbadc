import { columnsUsed } from "../../figures/figure";
import { DEFAULT_STYLE } from "../../figures/style";
import { tableCsv } from "../../figures/table";
import { writeCsv, writeJobsCsv } from "../../formats/write/csv";
import type { NamedContent } from "../../formats/write/zip";
import { fileStem } from "../../trace/format";
import { computeHere } from "../execution";
import { allPages, drawnFigures, tablesOf } from "../presenting";
import { figureRecipe } from "../recipes";
import type { Run } from "../runs";
import type { Workspace } from "../workspace";
import { FigureBuilder } from "./figure-builder";
import { filesOf } from "./files";
import { noticeFiles } from "./notices";
import { REPORT_FORMATS, reportFile } from "./report";

/** Every figure with its data, every table as CSV, the jobs with their new columns, and any report. */
export async function* runFiles(
  workspace: Workspace,
  run: Run,
  others: Workspace[],
  {
    format = "svg",
    onWarning = () => {},
  }: { format?: "svg" | "pdf"; onWarning?(message: string): void },
): AsyncIterable<NamedContent> {
  const { jobs } = workspace;
  const hasJobs = workspace.info.kind === "jobs";
  const bareNames = jobs.names().filter((name) => !name.startsWith(`${run.label}.`));
  yield {
    name: hasJobs ? "jobs.csv" : "rows.csv",
    content: (hasJobs ? writeJobsCsv : writeCsv)(jobs, bareNames),
  };
  const pages = await allPages(workspace, run);
  for (const [id, table] of tablesOf(pages, run)) {
    const content = tableCsv({ ...table, columns: table.allColumns ?? table.columns });
    yield { name: `${fileStem(id)}.csv`, content };
  }

  const inputs = run.inputs.map(({ recipe }) => recipe);
  const workspaceOf = (source: string) =>
    source ? others[inputs.findIndex((input) => input.source === source)] : workspace;
  const builder = new FigureBuilder(workspaceOf);
  const { analysis, parameters } = run;
  const request = { source: "", analysis: analysis.id, parameters, selection: [], inputs };
  for (const format of pages[0]?.report ? REPORT_FORMATS : []) {
    const recipe = figureRecipe(workspace, { ...request, figure: "" });
    const { content } = await reportFile(builder, workspaceOf, { recipe, format, warn: onWarning });
    yield { name: `report.${format}`, content };
  }
  if (pages[0]?.report && parameters.notices) {
    const recipe = figureRecipe(workspace, { ...request, figure: "" });
    yield* noticeFiles(workspaceOf, recipe, String(parameters.notices));
  }
  for (const [id, figure] of drawnFigures(pages)) {
    const recipe = figureRecipe(workspace, { ...request, figure: id, uses: columnsUsed(figure) });
    const layout = await builder.layOut(
      { name: figure.title, panels: [{ recipe, edits: {} }], style: DEFAULT_STYLE },
      computeHere,
    );
    const warn = (message: string) => onWarning(`${id}: ${message}`);
    for await (const file of filesOf(builder, computeHere, {
      layout,
      stem: fileStem(id),
      kinds: [format, "data"],
      warn,
    })) {
      // A table may have the same name as a figure.
      yield { ...file, name: file.name.replace(/\.csv$/, ".data.csv") };
    }
  }
}
