import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { columnsUsed } from "../figures/figure";
import type { Presentation } from "../figures/presentation";
import { DEFAULT_STYLE } from "../figures/style";
import { tableCsv } from "../figures/table";
import { writeCsv, writeJobsCsv } from "../formats/write/csv";
import type { NamedContent } from "../formats/write/zip";
import { filesOf } from "../project/export/files";
import { Press } from "../project/export/press";
import { REPORT_FORMATS, reportFile } from "../project/export/report";
import type { Run } from "../project/runs";
import { computeHere, type Workspace } from "../project/workspace";
import { InputError } from "../trace/errors";
import { fileStem } from "../trace/format";
import { reasonOf } from "./system-errors";

export async function save(directory: string, { name, content }: NamedContent): Promise<void> {
  try {
    await mkdir(directory, { recursive: true });
    await writeFile(
      join(directory, name),
      content instanceof Blob ? Buffer.from(await content.arrayBuffer()) : content,
    );
  } catch (error) {
    throw new InputError(`Cannot write to ${directory}: ${reasonOf(error)}. Choose another --out.`);
  }
}

/** Every figure with its data, every table as CSV, the jobs with their new columns, and any report. */
export async function writeOutputs(
  directory: string,
  format: "svg" | "pdf",
  workspace: Workspace,
  run: Run,
  others: Workspace[],
): Promise<void> {
  const { jobs } = workspace;
  const hasJobs = workspace.info.kind === "jobs";
  const bareNames = jobs.names().filter((name) => !name.startsWith(`${run.label}.`));
  await save(directory, {
    name: hasJobs ? "jobs.csv" : "rows.csv",
    content: (hasJobs ? writeJobsCsv : writeCsv)(jobs, bareNames),
  });
  const pages = jobs.count > 0 ? await allPages(workspace, run) : [];
  const tables = [...(pages[0]?.tables ?? []), ...run.result.tables];
  for (const table of new Map(tables.map((each) => [each.id, each])).values()) {
    const content = tableCsv({ ...table, columns: table.allColumns ?? table.columns });
    await save(directory, { name: `${fileStem(table.id)}.csv`, content });
  }

  const inputs = run.inputs.map(({ recipe }) => recipe);
  const workspaceOf = (source: string) =>
    source ? others[inputs.findIndex((input) => input.source === source)] : workspace;
  const press = new Press(workspaceOf);
  const { analysis, parameters } = run;
  const sighting = { source: "", analysis: analysis.id, parameters, selection: [], inputs };
  for (const format of pages[0]?.report ? REPORT_FORMATS : []) {
    const recipe = workspace.recipe({ ...sighting, figure: "" });
    const { content } = await reportFile(press, workspaceOf, {
      recipe,
      format,
      warn: console.error,
    });
    await save(directory, { name: `report.${format}`, content });
  }
  for (const [id, figure] of drawnFigures(pages)) {
    const recipe = workspace.recipe({ ...sighting, figure: id, uses: columnsUsed(figure) });
    const proof = await press.proof(
      { name: figure.title, panels: [{ recipe, edits: {} }], style: DEFAULT_STYLE },
      computeHere,
    );
    const warn = (message: string) => console.error(`${id}: ${message}`);
    for await (const file of filesOf(press, computeHere, {
      proof,
      stem: fileStem(id),
      kinds: [format, "data"],
      warn,
    })) {
      // A table may have the same name as a figure.
      await save(directory, { ...file, name: file.name.replace(/\.csv$/, ".data.csv") });
    }
  }
}

/** By id, since a figure may be on several pages. */
export function drawnFigures(pages: Presentation[]) {
  const figures = pages.flatMap((page) => page.figures).filter(({ missing }) => !missing);
  return new Map(figures.map((each) => [each.id, each]));
}

export async function allPages(
  workspace: Workspace,
  { analysis, parameters, inputs }: Run,
): Promise<Presentation[]> {
  const pages: Presentation[] = [];
  do
    pages.push(
      await workspace.present(
        analysis.id,
        parameters,
        [],
        { sizes: {}, page: pages.length },
        inputs,
      ),
    );
  while (pages.length < (pages[0].pages?.count ?? 1));
  return pages;
}
