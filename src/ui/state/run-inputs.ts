import type { Analysis } from "../../contracts/analysis";
import { analysisById, CATALOGUE } from "../../project/catalogue";
import { type Document, keyOf } from "../../project/document";
import { codeIn } from "../../project/own-code";
import type { SavedView } from "../../project/saved";
import { parametersFrom } from "../../project/shared-parameters";
import type { RunState } from "../../project/state";
import { type OpenTrace, traceById, useWork } from "./traces";

// A run may work on other open datasets too.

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

const takesLogs = ({ inputs, readsOfInput }: Analysis) => "other" in inputs && readsOfInput;

/** The logs or series that the user has chosen. By default a study gets all suitable series. */
export function inputsFor(id: string, analysisId: string): SavedView["inputs"] {
  const analysis = analysisById(analysisId);
  const chosen = traceById(id)?.views[analysisId]?.inputs;
  if (takesLogs(analysis)) {
    const ran = traceById(id)?.recipes.findLast((run) => run.analysis === analysisId)?.inputs;
    return (chosen ?? ran ?? []).flatMap(({ name, source }) =>
      traceById(source) ? { name, source } : [],
    );
  }
  const candidates = candidatesFor(analysis, id, useWork.getState().open);
  return asInputs(
    analysis,
    candidates.filter((trace) => chosen?.some(({ source }) => source === trace.id) ?? true),
  );
}

export const takesCluster = (id: string) =>
  CATALOGUE.some((analysis) => analysis.id === id && "cluster" in analysis.inputs);

/** Whether the run's further inputs, their rules, a shared table, a cluster or its code have changed since it was made. */
export function hasStaleInput(
  { analysis: id, parameters, inputs = [] }: Run,
  trace: string,
  open: OpenTrace[],
  document: Pick<Document, "sources" | "tables" | "modules">,
): boolean {
  const analysis = analysisById(id);
  const { code, names, ...shared } = parametersFrom(document, analysis, trace, inputs);
  // A replay on pools of processors has no use for the cluster.
  if ((parameters.machine ?? "nodes") !== "nodes") shared.cluster = undefined;
  if (Object.entries(shared).some(([name, value]) => keyOf(parameters[name]) !== keyOf(value)))
    return true;
  const now = codeIn({ code });
  if (
    Object.entries(codeIn(parameters)).some(
      ([path, text]) => Object.hasOwn(now, path) && now[path] !== text,
    )
  )
    return true;
  const sources = (some: SavedView["inputs"]) => some.map(({ source }) => source).join();
  if (takesLogs(analysis) && sources(inputs) !== sources(inputsFor(trace, id))) return true;
  const inForce = (rules: OpenTrace["rules"] = []) =>
    JSON.stringify(rules.flatMap(({ enabled, expression }) => (enabled ? expression : [])));
  return inputs.some(({ source, rules, computed = [] }) => {
    const other = open.find(({ id }) => id === source);
    const held = other?.computed.map(keyOf) ?? [];
    return (
      inForce(rules) !== inForce(other?.rules) ||
      computed.some((column) => !held.includes(keyOf(column)))
    );
  });
}
