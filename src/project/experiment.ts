import type { Analysis } from "../contracts/analysis";
import type { Parts } from "../contracts/experiment";
import { describeParameters } from "../contracts/parameters";
import { inMebibytes, LIMITS } from "../formats/limits";
import type { Chunks } from "../formats/streams";
import { InputError, UsageError } from "../trace/errors";
import { counted } from "../trace/format";
import { analysisById, CATALOGUE } from "./catalogue";
import { warningsOf } from "./dataset";
import { contentOf, disk, type Source } from "./disk";
import { filesOfSource } from "./document";
import { addRun } from "./planning";
import { writeProject } from "./project-file";
import { zipProject } from "./project-zip";
import { type RunResult, resultOf } from "./run";
import { freeLabel } from "./run-list";
import { type KeptResult, recipeOf } from "./runs";
import { isSample } from "./sample-ids";
import type { Project, RunRecipe, SavedSource } from "./saved";
import { type FoundProject, findProject, type ProjectOptions } from "./saved-project";
import {
  openedFor,
  type RequestOptions,
  requestIn,
  type SavedRequest,
  sourceOf,
  sourcesOf,
} from "./saved-request";
import { digestOf, packParts, resultFromStored, unpackParts } from "./stored-parts";
import type { Workspace } from "./workspace";

// An experiment on a saved project, whose runs can be made apart, on other machines, and merged.

export type ExperimentRequest = SavedRequest;

export interface Experiment {
  request: ExperimentRequest;
  /** Changes with the parameters, and with any value that the runs read. */
  digest: string;
  /** The number of runs, which are numbered from 0. */
  runs: number;
  /** Whether making its runs takes the option `allowCode`. */
  hasCode: boolean;
  /** Lines that say what is run, and on what. */
  description: string[];
  /** The project as text, and its files by their hashes: all that another machine needs. */
  projectText: string;
  traces(): AsyncIterable<{ sha256: string; content: Chunks }>;
  /** Makes some of the runs, and gives them as text. */
  compute(runs: number[]): Promise<string>;
  /**
   * Merges the outputs of `compute` into a result and a project. `traceAt` finds the files for a
   * zip.
   */
  merge(texts: string[]): Promise<{
    result: RunResult;
    save(traceAt?: (sha256: string) => Source): Promise<Blob>;
  }>;
}

const isExperiment = ({ parameters }: Analysis) => "only" in parameters.shape;

/** The experiment that a project's dashboard would run. Nothing is computed but the runs that its rules use. */
export async function planExperiment(
  analysisId: string,
  project: Source,
  options: RequestOptions = {},
): Promise<Experiment> {
  const analysis = analysisById(analysisId);
  if (!isExperiment(analysis)) {
    const ids = CATALOGUE.filter(isExperiment).map(({ id }) => id);
    throw new UsageError(
      `${analysis.id} is a single run, which cannot be shared out. These can: ${ids.join(", ")}.`,
    );
  }
  if ("only" in (options.parameters ?? {}))
    throw new UsageError("only cannot be set here, because the shares make every run.");
  const found = await findProject(project, options, { acceptsChanged: false });
  return experimentOn(found, await requestIn(found, analysis, options), options);
}

/** Reopens a planned experiment from copies of its project and files. */
export async function resumeExperiment(
  request: ExperimentRequest,
  project: Source,
  traceAt: (sha256: string) => Source,
  options: Pick<ProjectOptions, "allowCode" | "spellOption"> = {},
): Promise<Experiment> {
  const found = await findProject(project, options, { acceptsChanged: false });
  return experimentOn({ ...found, find: async ({ sha256 }) => traceAt(sha256) }, request, {});
}

/** The numbers of the runs in a text from `compute`. Throws if it is cut short or altered. */
export const runsIn = async (text: string) => Object.keys(await unpackParts(text)).map(Number);

async function experimentOn(
  found: FoundProject,
  request: ExperimentRequest,
  { onWarning }: ProjectOptions,
): Promise<Experiment> {
  const { project } = found;
  const { workspace, others, plan } = await openedFor(request, found);
  const { analysis, parameters } = plan;
  const named = (each: Workspace) =>
    warningsOf(each).map((warning) => `${each.info.name}: ${warning}`);
  for (const warning of [workspace, ...others].flatMap(named)) onWarning?.(warning);
  workspace.jobs.requireAny();
  const digest = await digestOf(plan);
  return {
    request,
    digest,
    hasCode: parameters.code !== undefined,
    runs: (await analysis.load()).parts?.(workspace.jobs, parameters, plan.inputs).length ?? 0,
    description: [
      `${analysis.title} (${describeParameters(analysis, parameters).join(", ")})`,
      ...[workspace, ...others].map(
        ({ info, jobs, workload }) =>
          `${info.name}: ${counted(jobs.count, "row")} under ${counted(workload.rules.length, "rule")}.`,
      ),
    ],
    projectText: writeProject(project),
    async *traces() {
      for (const [sha256, file] of found.zipped) yield { sha256, content: contentOf(file) };
      for (const file of sourcesOf(request, project).flatMap((hash) =>
        filesOfSource(sourceOf(project, hash)),
      ))
        if (!isSample(file.sha256))
          yield { sha256: file.sha256, content: contentOf(await found.find(file)) };
    },
    async compute(runs) {
      const { model } = await found.compute({
        ...plan,
        parameters: { ...parameters, only: runs.join() },
      });
      return packParts(model as Parts<unknown>);
    },
    async merge(texts) {
      const parts = packParts(Object.assign({}, ...(await Promise.all(texts.map(unpackParts)))));
      const run = addRun(
        workspace,
        plan,
        (await resultFromStored(plan, { digest, parts })) as KeptResult,
      );
      const sources = project.sources.map((source) =>
        source.sha256 === request.source ? withRun(source, recipeOf(run)) : source,
      );
      const warnings = [...warningsOf(workspace), ...others.flatMap(named)];
      return {
        result: resultOf({ workspace, run, others, warnings }),
        save: (traceAt) => projectFile({ ...project, sources, active: request.source }, traceAt),
      };
    },
  };
}

/** Replaces the source's runs of this analysis, giving the new run a unique label. */
function withRun(source: SavedSource, run: RunRecipe): SavedSource {
  const others = source.runs.filter(({ analysis }) => analysis !== run.analysis);
  return { ...source, runs: [...others, { ...run, label: freeLabel(run.label, others) }] };
}

/** As JSON or, given a way to its traces, as a zip with those that are there. */
async function projectFile(project: Project, traceAt?: (sha256: string) => Source): Promise<Blob> {
  const json = new Blob([writeProject(project)]);
  if (json.size > LIMITS.projectBytes)
    throw new InputError(
      `The result is over the limit of ${inMebibytes(LIMITS.projectBytes)} for a project, so none was written. --json and --out give all of it.`,
    );
  if (!traceAt) return json;
  const traces = new Map<string, Blob>();
  for (const { sha256 } of project.sources.flatMap(filesOfSource)) {
    const file = traceAt(sha256);
    if (typeof file !== "string") traces.set(sha256, file);
    else if (disk().fs.existsSync(file)) traces.set(sha256, await disk().fs.openAsBlob(file));
  }
  return zipProject(project, traces);
}
