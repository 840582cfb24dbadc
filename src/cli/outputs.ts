import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { writeCsv } from "../formats/csv";
import { jobsCsv } from "../project/job-rows";
import type { Run } from "../project/runs";
import type { Workspace } from "../project/workspace";
import { figureSvg } from "../render/export";
import type { Presentation } from "../result/analysis";
import { fileStem, tableCsv } from "../result/csv";
import { figureData } from "../result/figure-data";
import { InputError } from "../trace/errors";
import { FIELDS } from "../trace/fields";

const FIGURE_SIZE = { width: 640, height: 360 };

/** Every figure as SVG with its data beside it, every table as CSV, and the jobs with their new columns. */
export async function writeOutputs(
  directory: string,
  workspace: Workspace,
  run: Run,
): Promise<void> {
  const { jobs } = workspace;
  const save = async (name: string, content: string | Iterable<string>) => {
    try {
      await mkdir(directory, { recursive: true });
      await writeFile(join(directory, name), content);
    } catch (error) {
      throw new InputError(
        `Cannot write to ${directory}: ${(error as Error).message}. Choose another --out.`,
      );
    }
  };

  const bareNames = jobs.names().filter((name) => !name.startsWith(`${run.label}.`));
  await save("jobs.csv", writeCsv(jobs, [...new Set([...Object.keys(FIELDS), ...bareNames])]));
  const pages = jobs.count > 0 ? await allPages(workspace, run) : [];
  const tables = [...(pages[0]?.tables ?? []), ...run.result.tables];
  for (const table of new Map(tables.map((each) => [each.id, each])).values()) {
    await save(`${table.id}.csv`, tableCsv(table));
  }
  for (const figure of pages.flatMap(({ figures }) => figures).filter(({ missing }) => !missing)) {
    const stem = fileStem(figure.id);
    const { jobRows } = figure;
    await save(`${stem}.svg`, figureSvg(figure, FIGURE_SIZE));
    await save(
      `${stem}.data.csv`,
      jobRows ? jobsCsv(jobs, undefined, jobRows) : tableCsv(figureData(figure)),
    );
  }
}

async function allPages(
  workspace: Workspace,
  { analysis, parameters }: Run,
): Promise<Presentation[]> {
  const pages: Presentation[] = [];
  do
    pages.push(
      await workspace.present(analysis.id, parameters, [], {
        sizes: {},
        page: pages.length,
        exporting: true,
      }),
    );
  while (pages.length < (pages[0].pages?.count ?? 1));
  return pages;
}
