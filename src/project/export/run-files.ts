import { columnsUsed } from "../../figures/figure";
import { DEFAULT_STYLE, forVenue } from "../../figures/style";
import { editedTable, firstEdits } from "../../figures/table-edits";
import { writeCsv, writeJobsCsv } from "../../formats/write/csv";
import { writeJobsParquet, writeParquet } from "../../formats/write/parquet";
import { blobOf, type NamedContent } from "../../formats/write/zip";
import { TABLE_FORMATS } from "../../render/table-files";
import { fileStem } from "../../trace/format";
import { computeHere } from "../execution";
import { allPages, drawnFigures, tablesOf } from "../presenting";
import { figureRecipe } from "../recipes";
import type { Run } from "../runs";
import type { Workspace } from "../workspace";
import { FigureBuilder } from "./figure-builder";
import { tableFiles } from "./files";
import { noticeFiles } from "./notices";
import { filesOfPin } from "./paper";
import { REPORT_FORMATS, reportFile } from "./report";

export interface FileOptions {
  /** The format of the figures. Their LaTeX includes a PDF, which is written in any case. */
  format?: "svg" | "pdf";
  /** The format of the jobs and the tables. */
  data?: "csv" | "parquet";
  /** The page that figures and tables are sized for, such as `acm-column`. */
  venue?: string;
  onWarning?(message: string): void;
}

/** Every figure and table with its data, caption and LaTeX, the jobs with their new columns, and any report. */
export async function* runFiles(
  workspace: Workspace,
  run: Run,
  others: Workspace[],
  { format = "svg", data = "csv", venue = "ieee", onWarning = () => {} }: FileOptions,
): AsyncIterable<NamedContent> {
  const { jobs } = workspace;
  const hasJobs = workspace.info.kind === "jobs";
  const bareNames = jobs.names().filter((name) => !name.startsWith(`${run.label}.`));
  yield {
    name: `${hasJobs ? "jobs" : "rows"}.${data}`,
    content:
      data === "csv"
        ? (hasJobs ? writeJobsCsv : writeCsv)(jobs, bareNames)
        : await blobOf((hasJobs ? writeJobsParquet : writeParquet)(jobs, bareNames)),
  };
  const pages = await allPages(workspace, run);
  const tables = tablesOf(pages, run);
  for (const [id, table] of tables) {
    const content = await TABLE_FORMATS[data].write({
      ...table,
      columns: table.allColumns ?? table.columns,
    });
    yield { name: `${fileStem(id)}.${data}`, content };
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
  const style = forVenue(DEFAULT_STYLE, venue);
  const warned = new Set<string>(run.result.notes);
  const warnOf = (id: string) => (message: string) => {
    if (!warned.has(message)) onWarning(`${id}: ${message}`);
    warned.add(message);
  };
  const figures = drawnFigures(pages);
  for (const [id, figure] of figures) {
    const recipe = figureRecipe(workspace, { ...request, figure: id, uses: columnsUsed(figure) });
    const pin = { name: figure.title, panels: [{ recipe, edits: {} }], style };
    const { files } = await filesOfPin(builder, computeHere, pin, {
      stem: fileStem(id),
      kinds: [format, "pdf", "data", "text"],
      warn: warnOf(id),
    });
    // A table may have the same name as a figure.
    for (const file of files) yield { ...file, name: file.name.replace(/\.csv$/, ".data.csv") };
  }
  const recipe = figureRecipe(workspace, { ...request, figure: "" });
  const panel = { recipe, workspace, others, edits: {}, notes: pages[0]?.notes ?? [] };
  for (const [id, original] of tables) {
    if (original.columns.every(({ unit }) => unit === "text")) continue;
    const pin = { name: original.title, panels: [], style, table: firstEdits(original) };
    const layout = {
      pin,
      panel: { ...panel, log: original.log },
      original,
      table: editedTable(original, pin.table),
    };
    const stem = fileStem(id) + (figures.has(id) ? ".table" : "");
    yield* tableFiles({ layout, stem, kinds: ["text"], warn: warnOf(id) });
  }
}
