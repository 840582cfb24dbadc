import type { Analysis } from "../../contracts/analysis";
import { runsOn } from "../../contracts/analysis";
import { rowsFromFile } from "../../contracts/study-table-files";
import { MAX_ROWS, type StudyTable, type TableRow } from "../../contracts/study-tables";
import { STUDIES } from "../../project/catalogue";
import { editView, putTable } from "../../project/document";
import { session } from "../../workers/client";
import { type Action, change, newAction } from "./history";
import { notify } from "./notices";
import type { Dataset } from "./reading";
import { useRoute } from "./route";
import { asInputs, candidatesFor, inputsFor } from "./run-inputs";
import { runAgain } from "./runs";
import { activeTrace, loaded, type OpenTrace, traceById, useWork } from "./traces";

/** Runs a study again on these series. */
export function runOnSeries(
  trace: OpenTrace,
  study: Analysis,
  series: OpenTrace[],
  action = newAction("Choose a study's series"),
): void {
  change(action, editView(trace.id, study.id, { inputs: asInputs(study, series) }));
  void runAgain(trace, study.id, action);
}

function studyShown() {
  const trace = activeTrace();
  const study = STUDIES.find(({ id }) => id === useRoute.getState().view);
  return trace && study && runsOn(study, trace.info.kind) ? { trace, study } : undefined;
}

/** Adds series opened on a study's page to its inputs. Returns false if the study cannot use them. */
export function joinToStudy(ids: string[], hasNewTable: boolean, action: Action): boolean {
  const { trace, study } = studyShown() ?? {};
  if (!trace || !study) return false;
  const candidates = candidatesFor(study, trace.id, useWork.getState().open);
  const joining = candidates.filter(({ id }) => ids.includes(id));
  if (joining.length < ids.length || (ids.length === 0 && !hasNewTable)) return false;
  const used = inputsFor(trace.id, study.id).map(({ source }) => source);
  const series = candidates.filter(({ id }) => used.includes(id) || ids.includes(id));
  if (ids.length > 0) runOnSeries(trace, study, series, action);
  else void runAgain(trace, study.id, action);
  return true;
}

/** With no rows, the table goes back to its defaults. */
export function setTable(action: Action, { id }: StudyTable, rows?: TableRow[]): void {
  // A project holds an unknown number as null.
  const cells = rows?.map((row) =>
    Object.entries(row).map(([key, cell]) => [key, Number.isNaN(cell) ? null : cell]),
  );
  change(action, putTable(id, cells?.map(Object.fromEntries)));
}

/** Loads side tables opened on a study's page into its table. Returns them, even if refused. */
export async function takeTables(datasets: Dataset[], action: Action): Promise<Dataset[]> {
  const [table] = studyShown()?.study.study?.tables ?? [];
  const files = table ? datasets.filter(({ info }) => info.kind === "table") : [];
  for (const { id, info } of files) {
    const { fields } = traceById(id) ?? (await session.apply(id, { rules: [], runs: [] }));
    const query = { fields: fields.map(({ key }) => key) };
    const page = await session.page(id, [], query, 0, MAX_ROWS + 1);
    if (!loaded.has(id)) await session.close(id);
    const columns = fields.map(({ key, label }) => ({
      label,
      cells: page.rows.map((row) => row[key]),
    }));
    try {
      const { rows, remarks } = rowsFromFile(table, columns, info.name);
      setTable(action, table, rows);
      if (remarks.length > 0)
        notify(`${table.title} now come from ${info.name}, where ${remarks.join(", and ")}.`);
    } catch (error) {
      notify(error);
    }
  }
  return files;
}
