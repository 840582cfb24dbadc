import type { Analysis } from "../../contracts/analysis";
import { isSameValue } from "../../contracts/parameters";
import { analysisById } from "../../project/catalogue";
import type { Document } from "../../project/document";
import type { SavedView } from "../../project/saved";
import type { RunState } from "../../project/state";
import { currentDocument } from "./history";
import { type OpenTrace, traceById, useWork } from "./traces";

// A study's run may work on other open datasets too.

type Run = Pick<RunState, "analysis" | "parameters" | "inputs">;

/** The open series that a study of this trace could use. */
export function candidatesFor({ study }: Analysis, id: string, open: OpenTrace[]): OpenTrace[] {
  return open.filter(
    ({ id: other, info, fields }) =>
      other !== id && info.kind === "series" && study?.suits?.(fields.map(({ label }) => label)),
  );
}

export const asInputs = ({ inputs }: Analysis, traces: OpenTrace[]) =>
  traces.map(({ id }) => ({ name: Object.keys(inputs)[1], source: id }));

/** The series that the user has chosen or, by default, all suitable ones. */
export function inputsFor(id: string, analysisId: string): SavedView["inputs"] {
  const analysis = analysisById(analysisId);
  const chosen = traceById(id)?.views[analysisId]?.inputs;
  const candidates = candidatesFor(analysis, id, useWork.getState().open);
  return asInputs(
    analysis,
    candidates.filter((trace) => chosen?.some(({ source }) => source === trace.id) ?? true),
  );
}

/** The shared tables that an analysis takes, as its parameters. */
export const tablesFor = ({ study }: Analysis, tables = currentDocument().tables) =>
  Object.fromEntries((study?.tables ?? []).map(({ id }) => [id, tables?.[id]]));

/** Whether an input's rules or a shared table's rows have changed since the run was made. */
export function hasStaleInput(
  { analysis, parameters, inputs = [] }: Run,
  open: OpenTrace[],
  tables: Document["tables"] = {},
): boolean {
  const shared = Object.entries(tablesFor(analysisById(analysis), tables));
  if (shared.some(([id, rows]) => !isSameValue(parameters[id], rows))) return true;
  const inForce = (rules: OpenTrace["rules"] = []) =>
    JSON.stringify(rules.flatMap(({ enabled, expression }) => (enabled ? expression : [])));
  return inputs.some(
    ({ source, rules }) => inForce(rules) !== inForce(open.find(({ id }) => id === source)?.rules),
  );
}
