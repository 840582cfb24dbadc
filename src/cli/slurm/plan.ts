import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { version } from "../../../package.json";
import type { Analysis } from "../../contracts/analysis";
import { describeParameters, resolveParameters } from "../../contracts/parameters";
import { chunksOf } from "../../formats/streams";
import { analysisById, CATALOGUE } from "../../project/catalogue";
import { filesOfSource } from "../../project/document";
import { writeProject } from "../../project/project-file";
import { type Project, SAMPLE_ID, type SavedSource } from "../../project/saved";
import { digestOf } from "../../project/stored-parts";
import { InputError, UsageError } from "../../trace/errors";
import { counted } from "../../trace/format";
import { printWarnings } from "../open";
import { finderFor, projectAt } from "../project";
import { type Order, openExperiment, sourceOf, sourcesOf } from "./experiment";
import { Folder, type Manifest, writeWhole } from "./folder";
import { jobScript, quoted, submitCommand } from "./script";

interface Options {
  dir: string;
  shares: number;
  source?: string;
  set?: [string, string][];
  input?: [string, string][];
}

const isExperiment = ({ parameters }: Analysis) => "only" in parameters.shape;

/** Writes a folder with a job-array script and all that its tasks need. No run is made. */
export async function plan(analysisId: string, path: string, options: Options): Promise<void> {
  const analysis = analysisById(analysisId);
  if (!isExperiment(analysis)) {
    const ids = CATALOGUE.filter(isExperiment).map(({ id }) => id);
    throw new UsageError(
      `${analysis.id} is a single run, which cannot be shared out. These can: ${ids.join(", ")}.`,
    );
  }
  const folder = new Folder(options.dir);
  if (isTaken(folder.path))
    throw new InputError(`${folder.path} is not an empty folder. Choose another --dir.`);

  const opened = await projectAt(path);
  const { project } = opened;
  const order = orderIn(project, analysis, options);
  const find = finderFor(path, opened, options.input ?? [], { acceptsChanged: false });
  const { plan, workspace, others } = await openExperiment(project, order, find);
  for (const each of [workspace, ...others]) printWarnings(each);
  workspace.jobs.requireAny();
  const runs =
    (await analysis.load()).parts?.(workspace.jobs, plan.parameters, plan.inputs).length ?? 0;
  const shares = Math.min(runs, options.shares);
  const manifest: Manifest = {
    madeWith: version,
    ...order,
    digest: await digestOf(plan),
    runs,
    shares,
  };

  for (const [hash, content] of opened.traces)
    await writeWhole(folder.trace(hash), chunksOf(content.stream()));
  for (const file of sourcesOf(order).flatMap((hash) => filesOfSource(sourceOf(project, hash))))
    if (file.sha256 !== SAMPLE_ID)
      await writeWhole(folder.trace(file.sha256), (await find(file))());
  await writeWhole(folder.project, writeProject(project));
  await writeWhole(folder.manifest, `${JSON.stringify(manifest, null, 2)}\n`);
  const program = [process.execPath, realpathSync(process.argv[1])];
  await writeWhole(folder.script, jobScript(folder, manifest, program));

  console.log(
    [
      `${analysis.title} (${describeParameters(analysis, plan.parameters).join(", ")})`,
      ...[workspace, ...others].map(
        ({ info, jobs, state }) =>
          `${info.name}: ${counted(jobs.count, "row")} under ${counted(state.rules.filter(({ enabled }) => enabled).length, "rule")}.`,
      ),
      `${counted(runs, "run")} in ${counted(shares, "share")}. Submit them, and merge when they have ended:`,
      `  ${submitCommand(folder)}`,
      `  queuelore slurm merge ${quoted(folder.path)}`,
    ].join("\n"),
  );
}

const isTaken = (path: string) =>
  existsSync(path) && (!statSync(path).isDirectory() || readdirSync(path).length > 0);

/** As the dashboard would run it again, but whole, and with what `--set` changes. */
function orderIn(project: Project, analysis: Analysis, { source: name, set = [] }: Options): Order {
  if (set.some(([parameter]) => parameter === "only"))
    throw new UsageError("only cannot be set here, because the shares make every run.");
  const { id, study } = analysis;
  const source = chosenSource(project, id, name);
  const run = source.runs.findLast((each) => each.analysis === id);
  const view = source.views?.[id];
  const tables = (study?.tables ?? []).map((table) => [table.id, project.tables?.[table.id]]);
  const { only: _, ...saved } = (run ?? view)?.parameters ?? {};
  return {
    analysis: id,
    source: source.sha256,
    parameters: resolveParameters(analysis, {
      ...saved,
      ...Object.fromEntries([...tables, ...set]),
    }),
    inputs: (view?.inputs ?? run?.inputs ?? []).map(({ name, source }) => ({ name, source })),
  };
}

/** The one that is named, else one that has such a run, else the one that is shown. */
function chosenSource({ sources, active }: Project, analysis: string, name?: string): SavedSource {
  if (sources.length === 0)
    throw new InputError("The project has no trace. Open one, and save the project again.");
  const withRun = sources.filter(({ runs }) => runs.some((run) => run.analysis === analysis));
  const named = sources.filter((source) => source.name === name || source.sha256 === name);
  const candidates = name !== undefined ? named : withRun.length > 0 ? withRun : sources;
  if (candidates.length === 1) return candidates[0];
  const shown = name === undefined && candidates.find(({ sha256 }) => sha256 === active);
  if (shown) return shown;
  const choices = sources.map((source) => `${source.name} (${source.sha256})`).join(", ");
  throw new UsageError(`Give --source the name or the hash of one of these: ${choices}.`);
}
