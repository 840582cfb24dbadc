import type { Project, SavedSource, SavedView } from "../../project/saved";
import { digestOf } from "../../project/stored-parts";
import { computeHere, type Workspace } from "../../project/workspace";
import { InputError } from "../../trace/errors";
import { usesRun } from "../../trace/expression/parse";
import { contentOf } from "../files";
import { type Finder, openSource, projectAt } from "../project";
import type { Folder, Manifest } from "./folder";

export type Order = SavedView & { analysis: string; source: string };

export function sourceOf({ sources }: Project, hash: string): SavedSource {
  const source = sources.find(({ sha256 }) => sha256 === hash);
  if (source) return source;
  throw new InputError(
    `The experiment reads a source that the project does not list (${hash}). Choose its inputs again in the dashboard.`,
  );
}

/** Opens an experiment's sources under their rules. Only the runs whose columns are used are made again. */
export async function openExperiment(project: Project, order: Order, find: Finder) {
  const opened = new Map<string, Workspace>();
  const workspaceOf = (source: string) => opened.get(source) as Workspace;
  for (const hash of new Set(sourcesOf(order))) {
    const source = sourceOf(project, hash);
    const { rules, computed = [] } = source;
    const runs = source.runs.filter(({ label }) =>
      [...rules, ...computed].some(({ expression }) => usesRun(expression, label)),
    );
    opened.set(hash, await openSource(source, find));
    await workspaceOf(hash).restore({ rules, computed, runs }, computeHere, workspaceOf);
  }
  const others: Workspace[] = [];
  for (const { source } of order.inputs) {
    // With no more than its recipe will hold, so that it is the same when the project is opened.
    const whole = workspaceOf(source);
    others.push(await whole.fork(whole.setting(), computeHere, workspaceOf));
  }
  const workspace = workspaceOf(order.source);
  const inputs = order.inputs.map(({ name, source }, i) => others[i].asInput(name, source));
  return { workspace, others, plan: workspace.plan(order.analysis, order.parameters, inputs) };
}

export const sourcesOf = (order: Order) => [order, ...order.inputs].map(({ source }) => source);

/** From the folder's own copies of the project and its files. */
export async function openPlanned(folder: Folder, manifest: Manifest) {
  const { project } = await projectAt(folder.project);
  const again = "Plan the experiment again.";
  const experiment = await openExperiment(
    project,
    manifest,
    async ({ sha256 }) =>
      () =>
        contentOf(folder.trace(sha256)),
  ).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`The inputs in ${folder.path} cannot be used. ${error.message} ${again}`);
  });
  if ((await digestOf(experiment.plan)) === manifest.digest) return { project, ...experiment };
  throw new InputError(`The plan or the inputs in ${folder.path} have been changed. ${again}`);
}
