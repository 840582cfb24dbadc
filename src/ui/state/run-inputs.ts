import type { Analysis, Parameters } from "../../contracts/analysis";
import { analysisById, CATALOGUE } from "../../project/catalogue";
import { type Document, keyOf } from "../../project/document";
import type { SavedView } from "../../project/saved";
import type { RunState } from "../../project/state";
import type { Cluster } from "../../trace/cluster/tables";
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

export const takesCluster = (id: string) =>
  CATALOGUE.some((analysis) => analysis.id === id && "cluster" in analysis.inputs);

/** The shared tables and the cluster that an analysis takes, as its parameters. */
export const tablesFor = (
  { id, study }: Analysis,
  cluster?: Cluster,
  tables = currentDocument().tables,
): Parameters => ({
  ...Object.fromEntries((study?.tables ?? []).map(({ id }) => [id, tables?.[id]])),
  ...(takesCluster(id) && { cluster }),
});

/** Whether an input's rules or a shared table's rows or the cluster have changed since the run was made. */
export function hasStaleInput(
  { analysis, parameters, inputs = [] }: Run,
  open: OpenTrace[],
  tables: Document["tables"] = {},
  cluster?: Cluster,
): boolean {
  // A replay on pools of processors has no use for the cluster.
  const used = (parameters.machine ?? "nodes") === "nodes" ? cluster : undefined;
  const shared = Object.entries(tablesFor(analysisById(analysis), used, tables));
  if (shared.some(([id, rows]) => keyOf(parameters[id]) !== keyOf(rows))) return true;
  const inForce = (rules: OpenTrace["rules"] = []) =>
    JSON.stringify(rules.flatMap(({ enabled, expression }) => (enabled ? expression : [])));
  return inputs.some(
    ({ source, rules }) => inForce(rules) !== inForce(open.find(({ id }) => id === source)?.rules),
  );
}
