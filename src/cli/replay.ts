import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { importFiles } from "../formats/import";
import { type Chunks, chunksOf } from "../formats/streams";
import { type OpenedProject, openProject } from "../project/project-file";
import { sampleTrace } from "../project/sample";
import { SAMPLE_ID, type SavedFile, type SavedSource } from "../project/saved";
import { computeHere, Workspace } from "../project/workspace";
import { filesOf, KINDS, numberedStems } from "../publish/files";
import { Press } from "../publish/press";
import { counted } from "../result/format";
import { filesOfSource, sourcesOfPin } from "../result/saved-files";
import { InputError, UsageError } from "../trace/errors";
import { contentOf } from "./files";
import { describeProblem } from "./open";
import { save } from "./outputs";

interface Options {
  out: string;
  input?: [string, string][];
}

/** Makes a project's pinned figures again, each with its data, script, caption and references. */
export async function replay(path: string, { out, input = [] }: Options): Promise<void> {
  const bytes = await buffer(contentOf(path)).catch((error: Error) => {
    throw new InputError(`${path} ${error.message}`);
  });
  const opened = await openProject(path, new Blob([bytes]));
  if (!opened)
    throw new InputError(
      `${path} is not a Queuelore project. Name a file that Save project wrote.`,
    );
  const { sources, figures } = opened.project;
  const names = [...new Set(sources.flatMap(filesOfSource).map(({ name }) => name))];
  const stray = input.find(([name]) => !names.includes(name));
  if (stray)
    throw new UsageError(
      `The project has no source ${stray[0]}. Its sources are: ${names.join(", ")}.`,
    );

  const workspaces = new Map<string, Workspace>();
  for (const source of sources) {
    if (!figures.flatMap(sourcesOfPin).includes(source.sha256)) continue;
    workspaces.set(source.sha256, await openSource(source, opened, dirname(path), new Map(input)));
  }
  const press = new Press((source) => workspaces.get(source) as Workspace);
  for (const [i, stem] of numberedStems(figures).entries()) {
    try {
      const proof = await press.proof(figures[i], computeHere);
      const warn = (message: string) => console.error(`${stem}: ${message}`);
      for await (const file of filesOf(press, computeHere, { proof, stem, kinds: KINDS, warn }))
        await save(out, file);
    } catch (error) {
      if (!(error instanceof InputError || error instanceof UsageError)) throw error;
      throw new InputError(
        `${path}: the figure "${figures[i].name}" cannot be made. ${error.message}`,
      );
    }
  }
  console.log(
    figures.length > 0
      ? `Wrote ${counted(figures.length, "figure")} to ${out}`
      : `${path} has no pinned figures.`,
  );
}

async function openSource(
  source: SavedSource,
  { traces }: OpenedProject,
  folder: string,
  given: Map<string, string>,
) {
  if (source.sha256 === SAMPLE_ID) return new Workspace(sampleTrace());
  const files = [];
  for (const file of filesOfSource(source)) {
    files.push({
      ...file,
      content: await find(file, traces.get(file.sha256), folder, given.get(file.name)),
    });
  }
  const { datasets, problems } = await importFiles(files, {
    settings: source.settings,
    merge: true,
  });
  if (problems.length > 0 || datasets.length !== 1) {
    throw new InputError(
      problems.map(describeProblem).join("\n") ||
        `${source.name} is no longer one log. Give the files that the project was saved with.`,
    );
  }
  const [{ trace }] = datasets;
  return new Workspace({ ...trace, info: { ...trace.info, name: source.name } });
}

/** From `--input`, else from the project's zip, else from beside the project. */
async function find(
  { name, sha256 }: SavedFile,
  zipped: Blob | undefined,
  folder: string,
  given?: string,
) {
  if (zipped && !given) return checked(() => chunksOf(zipped.stream()), name);
  // A file that was opened with its folder has that in its name.
  const inFolder = name.split("/").includes("..") ? [] : [join(folder, name)];
  const path = given ?? inFolder.find(existsSync) ?? join(folder, basename(name));
  if (!existsSync(path))
    throw new InputError(`The project needs ${name}, and ${path} does not exist. ${remedy()}`);
  return checked(() => contentOf(path), path);

  function remedy() {
    return `Give the right file with --input '${name}=FILE'.`;
  }

  async function checked(content: () => Chunks, place: string) {
    const hash = createHash("sha256");
    try {
      for await (const chunk of content()) hash.update(chunk);
    } catch (error) {
      throw new InputError(`${place} ${(error as Error).message}`);
    }
    if (hash.digest("hex") === sha256) return content;
    const changed = `${place} has changed since the project was saved: its SHA-256 differs.`;
    if (!given) throw new InputError(`${changed} ${remedy()} That also accepts a changed file.`);
    console.error(`${changed} The figures are made from it all the same.`);
    return content;
  }
}
