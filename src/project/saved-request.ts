import type { Analysis, Parameters } from "../contracts/analysis";
import { resolveParameters } from "../contracts/parameters";
import { InputError, UsageError } from "../trace/errors";
import { disk } from "./disk";
import { sourcesIn } from "./document";
import { codeIn, pathsIn, readCode } from "./own-code";
import { planRun } from "./planning";
import { asInput, fork, restore, setupOf } from "./recipes";
import { runsUsedBy } from "./run-list";
import type { Project, SavedSource, SavedView, TraceSetup } from "./saved";
import { type FoundProject, openSource, type ProjectOptions } from "./saved-project";
import { parametersFrom } from "./shared-parameters";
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

/** What a source needs in force for a request: its columns, its rules, and the runs that those use. */
function setupIn(project: Project, hash: string): TraceSetup {
  const { rules, computed = [], runs } = sourceOf(project, hash);
  return { rules, computed, runs: runsUsedBy(runs, [...rules, ...computed]) };
}

/** The request's sources, and the tables that are joined to them. */
export function sourcesOf(request: SavedRequest, project: Project): string[] {
  const own = [request, ...request.inputs].map(({ source }) => source);
  return [...new Set([...own, ...own.flatMap((hash) => sourcesIn(setupIn(project, hash)))])];
}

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
  const { project, compute } = found;
  for (const hash of sourcesOf(request, project))
    opened.set(hash, await openSource(sourceOf(project, hash), found));
  for (const hash of new Set([request, ...request.inputs].map(({ source }) => source)))
    await restore(workspaceOf(hash), setupIn(project, hash), compute, workspaceOf);
  const others: Workspace[] = [];
  for (const { source } of request.inputs) {
    // Keep only what the input's recipe will hold, so that the project gives the same result.
    const whole = workspaceOf(source);
    const columns = whole.state.computed.map(({ name }) => name);
    others.push(await fork(whole, setupOf(whole, columns), compute, workspaceOf));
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
export async function requestIn(
  { project, checkCode }: FoundProject,
  analysis: Analysis,
  options: RequestOptions,
  keepsInput: (input: { name: string }) => boolean = () => true,
): Promise<SavedRequest> {
  const { parameters = {} } = options;
  const { id } = analysis;
  const source = chosenSource(project, id, options);
  const run = source.runs.findLast((each) => each.analysis === id);
  const view = source.views?.[id];
  const inputs = (view?.inputs ?? run?.inputs ?? [])
    .filter(keepsInput)
    .map(({ name, source }) => ({ name, source }));
  const { only: _, ...saved } = (run ?? view)?.parameters ?? {};
  const shared = parametersFrom(project, analysis, source.sha256, inputs);
  const given = { ...saved, ...shared, ...parameters };
  // Only a file that the caller names is their own. All other code comes with the project.
  const onDisk = pathsIn(analysis, parameters).filter((path) => disk().fs.existsSync(path));
  const paths = pathsIn(analysis, given);
  const held = { ...codeIn(saved), ...codeIn(shared) };
  const absent = pathsIn(analysis, parameters).filter((path) => !Object.hasOwn(held, path));
  const own = await readCode([...new Set([...onDisk, ...absent])]);
  checkCode(paths.filter((path) => !Object.hasOwn(own, path)));
  if (paths.length > 0) given.code = { ...held, ...own };
  const resolved = resolveParameters(analysis, given);
  return {
    analysis: id,
    source: source.sha256,
    // Defaults that depend on the log are filled in once it is open.
    parameters: analysis.suitedTo ? given : resolved,
    inputs,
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
