import type { Analysis } from "../../result/analysis";
import { rowsFrom } from "../../result/study-table-files";
import { MOST_ROWS, type StudyTable, type TableRow } from "../../result/study-tables";
import { traces } from "../../workers/client";
import { notify } from "./notices";
import { studyAt, useRoute, viewFor } from "./route";
import { asInputs, candidatesFor, inputsFor, viewsFor } from "./run-inputs";
import { runAgain } from "./runs";
import { type OpenTrace, traceById, updateTrace, useWork } from "./traces";
import { changeView } from "./views";

/** Runs a study again on these series. */
export function runOnSeries(trace: OpenTrace, study: Analysis, series: OpenTrace[]): void {
  changeView(trace.id, study.id, { inputs: asInputs(study, series) });
  void runAgain(trace, study.id);
}

function studyShown() {
  const trace = traceById(useWork.getState().activeId ?? "");
  const study = trace && studyAt(viewFor(trace.info.kind, useRoute.getState().view));
  return study && { trace, study };
}

/** Series that are opened over a study join it, and do not take its place. False if these cannot. */
export function joinToStudy(ids: string[], hasNewTable: boolean): boolean {
  const { trace, study } = studyShown() ?? {};
  if (!trace || !study) return false;
  const candidates = candidatesFor(study, trace.id, useWork.getState().open);
  const joining = candidates.filter(({ id }) => ids.includes(id));
  if (joining.length < ids.length || (ids.length === 0 && !hasNewTable)) return false;
  const used = inputsFor(trace.id, study.id).map(({ source }) => source);
  const series = candidates.filter(({ id }) => used.includes(id) || ids.includes(id));
  if (ids.length > 0) runOnSeries(trace, study, series);
  else void runAgain(trace, study.id);
  return true;
}

/** With no rows, the table goes back to its usual ones. */
export function setTable({ id }: StudyTable, rows?: TableRow[]): void {
  useWork.setState(({ tables: { [id]: _, ...others } }) => ({
    tables: rows ? { ...others, [id]: JSON.stringify(rows) } : others,
  }));
}

/** Side tables that are opened over a study become its table, if it has one. Gives those that were taken or refused. */
export async function takeTables(ids: string[]): Promise<OpenTrace[]> {
  const [table] = studyShown()?.study.study?.tables ?? [];
  const files = table
    ? ids.flatMap((id) => traceById(id) ?? []).filter(({ info }) => info.kind === "table")
    : [];
  for (const { id, info, fields } of files) {
    const query = { fields: fields.map(({ key }) => key) };
    const page = await traces.page(id, [], query, 0, MOST_ROWS + 1);
    const columns = fields.map(({ key, label }) => ({
      label,
      cells: page.rows.map((row) => row[key]),
    }));
    try {
      const { rows, remarks } = rowsFrom(table, columns, info.name);
      setTable(table, rows);
      if (remarks.length > 0)
        notify(`${table.title} now come from ${info.name}, where ${remarks.join(", and ")}.`);
    } catch (error) {
      notify(error);
    }
  }
  return files;
}

/** A run cannot outlast a series that it used. Its study runs again, as it was set, when it is next shown. */
export function shelveRunsOn(source: string): void {
  for (const { id, runs } of useWork.getState().open) {
    for (const run of runs.filter(({ inputs }) =>
      inputs?.some((input) => input.source === source),
    )) {
      const shelve = (state: Partial<OpenTrace>) =>
        updateTrace(id, ({ views, attempts: { [run.analysis]: _, ...attempts } }) => ({
          ...state,
          attempts,
          views: { ...views, ...viewsFor([run]) },
        }));
      traces.removeRun(id, run.label).then(shelve, (error) => traceById(id) && notify(error));
    }
  }
}
