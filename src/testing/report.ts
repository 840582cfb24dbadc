import { computeHere } from "../project/execution";
import { planRun } from "../project/planning";
import { asInput } from "../project/recipes";
import { Workspace } from "../project/workspace";
import { ZONE } from "./quarters";
import { openTrace } from "./traces";

export const opened = async (files) =>
  new Workspace(await openTrace(files, { settings: { zone: ZONE } }));

export async function report(workspace, given = {}, table = undefined) {
  const inputs = table ? [asInput(await opened({ "people.csv": table }), "table")] : [];
  const { values, tables, notes, model } = await computeHere(
    planRun(workspace, "report", given, inputs),
  );
  const rows = Object.fromEntries(tables.map(({ id, rows }) => [id, rows]));
  return { values, rows, text: notes.join("\n"), ...model.summary };
}

export const total = (rows, key) => rows.reduce((sum, row) => sum + (row[key] || 0), 0);
