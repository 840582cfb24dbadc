import type { Analysis, Parameters } from "../contracts/analysis";
import { resolveParameters } from "../contracts/parameters";
import { InputError, UsageError } from "../trace/errors";
import { computeHere } from "./execution";
import { planRun } from "./planning";
import { asInput, fork, restore, setupOf } from "./recipes";
import { runsUsedBy } from "./run-list";
import type { Project, SavedSource, SavedView } from "./saved";
import { type FoundProject, openSource, type ProjectOptions } from "./saved-project";
import type { Workspace } from "./workspace";

// An analysis as a saved project has it: which trace, parameters and inputs.

/** As plain data. `source` is a hash. */
export type SavedRequest = SavedView & { analysis: string; source: string };

export interface RequestOptions extends ProjectOptions {
  /** These override the project's parameters. */
  parameters?: Parameters;
  /** The name or hash of the trace to run on, of several in the project. */
  source?: string;
}

export const sourcesOf = (request: SavedRequest) =>
  [request, ...request.inputs].map(({ source }) => source);

export function sourceOf({ sources }: Project, hash: string): SavedSource {
  const source = sources.find(({ sha256 }) => sha256 === hash);
  if (source) return source;
  throw new InputError(
    `The analysis reads a source that the project does not list (${hash}). Choose its inputs again in the dashboard.`,
  );
}

/** Opens a request's sources under their rules. Only the runs whose columns are used are made again. */
export async function openedFor(request: SavedRequest, found: FoundProject) {
  const opened = new Map<string, Workspace>();
  const workspaceOf = (source: string) => opened.get(source) as Workspace;
  for (const hash of new Set(sourcesOf(request))) {
    const source = sourceOf(found.project, hash);
    const { rules, computed = [] } = source;
    const runs = runsUsedBy(source.runs, [...rules, ...computed]);
    opened.set(hash, await openSource(source, found));
    await restore(workspaceOf(hash), { rules, computed, runs }, computeHere, workspaceOf);
  }
  const others: Workspace[] = [];
  for (const { source } of request.inputs) {
    // Keep only what the input's recipe will hold, so that the project gives the same result.
    const whole = workspaceOf(source);
    others.push(await fork(whole, setupOf(whole), computeHere, workspaceOf));
  }
  const workspace = workspaceOf(request.source);
  const inputs = request.inputs.map(({ name, source }, i) => asInput(others[i], name, source));
  return {
    workspace,
    others,
    plan: planRun(workspace, request.analysis, request.parameters, inputs),
  };
}

/** The request that the dashboard would repeat, with all its parts and with `--set` applied. */
export function requestIn(
  project: Project,
  analysis: Analysis,
  options: RequestOptions,
): SavedRequest {
  const { parameters = {} } = options;
  const { id, study } = analysis;
  const source = chosenSource(project, id, options);
  const run = source.runs.findLast((each) => each.analysis === id);
  const view = source.views?.[id];
  const tables = (study?.tables ?? []).map((table) => [table.id, project.tables?.[table.id]]);
  const { only: _, ...saved } = (run ?? view)?.parameters ?? {};
  const own = "cluster" in analysis.inputs && { cluster: source.cluster };
  const given = { ...saved, ...Object.fromEntries(tables), ...own, ...parameters };
  const resolved = resolveParameters(analysis, given);
  return {
    analysis: id,
    source: source.sha256,
    // Defaults that depend on the log are filled in once it is open.
    parameters: analysis.suitedTo ? given : resolved,
    inputs: (view?.inputs ?? run?.inputs ?? []).map(({ name, source }) => ({ name, source })),
  };
}

/** The named source, else one with a run of this analysis, else the active one. */
export function chosenSource(
  { sources, active }: Project,
  analysis: string,
  { source: name, spellOption }: RequestOptions,
): SavedSource {
  if (sources.length === 0)
    throw new InputError("The project has no trace. Open one, and save the project again.");
  const analysed = sources.filter(({ runs }) => runs.some((run) => run.analysis === analysis));
  const named = sources.filter((source) => source.name === name || source.sha256 === name);
  const candidates = name !== undefined ? named : analysed.length > 0 ? analysed : sources;
  if (candidates.length === 1) return candidates[0];
  const activeSource = name === undefined && candidates.find(({ sha256 }) => sha256 === active);
  if (activeSource) return activeSource;
  const choices = sources.map((source) => `${source.name} (${source.sha256})`).join(", ");
  throw new UsageError(
    `Give ${spellOption?.("source") ?? "source"} the name or the hash of one of these: ${choices}.`,
  );
}
