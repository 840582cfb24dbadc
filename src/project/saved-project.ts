import { importFiles } from "../formats/import";
import type { InputFile } from "../formats/read-file";
import type { Chunks } from "../formats/streams";
import type { NamedContent } from "../formats/write/zip";
import { sha256 as hashOf } from "../math/hashes";
import { checkOptions, didYouMean, InputError, UsageError } from "../trace/errors";
import type { OnWarning } from "./dataset";
import { contentOf, disk, fileAt, nameOf, type Source } from "./disk";
import { filesOfSource, sourcesOfPin } from "./document";
import { computeHere } from "./execution";
import { withThreads } from "./node-threads";
import { describeProblem, type SpellOption } from "./open";
import { openProject } from "./project-zip";
import { isSample } from "./sample-ids";
import { sampleWithId } from "./sample-resources";
import type { Project, SavedFile, SavedSource } from "./saved";
import { Workspace } from "./workspace";

// A saved project outside the dashboard: finding its traces, and making its figures again.

export interface ProjectOptions {
  /**
   * Files by source name or SHA-256, for sources that are neither in the project's zip nor beside
   * it.
   */
  inputs?: Record<string, Source>;
  onWarning?: OnWarning;
  spellOption?: SpellOption;
}

export interface FoundProject {
  project: Project;
  /** By hash, the files that were zipped with it. */
  zipped: Map<string, Blob>;
  /** Throws if the file is missing, or has changed. */
  find(file: SavedFile): Promise<Source>;
}

/** Traces are looked for among the `inputs`, else in the project's zip, else beside the project. */
export async function findProject(
  source: Source,
  { inputs = {}, onWarning, spellOption }: ProjectOptions,
  { acceptsChanged }: { acceptsChanged: boolean },
): Promise<FoundProject> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of bytesOf(source)) chunks.push(chunk);
  const opened = await openProject(nameOf(source), new Blob(chunks as BlobPart[]));
  if (!opened)
    throw new InputError(
      `${nameOf(source)} is not a Queuelore project. Name a file that Save project wrote.`,
    );
  const { project, traces: zipped } = opened;
  const files = project.sources.flatMap(filesOfSource);
  const names = [...new Set(files.map(({ name }) => name))];
  const given = new Map(Object.entries(inputs));
  const unknownSource = [...given.keys()].find(
    (key) => !names.includes(key) && !files.some(({ sha256 }) => sha256 === key),
  );
  if (unknownSource !== undefined)
    throw new UsageError(
      `The project has no source ${unknownSource}. ${didYouMean(unknownSource, names)}Its sources are: ${names.join(", ")}.`,
    );

  async function find({ name, sha256 }: SavedFile): Promise<Source> {
    const named = given.get(sha256) ?? given.get(name);
    const remedy = `Give the right file with ${spellOption?.("inputs", name, "FILE") ?? "the option inputs"}.`;
    const file =
      named ??
      zipped.get(sha256) ??
      (typeof source === "string" ? beside(source, name) : undefined);
    if (file === undefined || (typeof file === "string" && !disk().fs.existsSync(file)))
      throw new InputError(
        `The project needs ${name}${file ? `, and ${file} does not exist` : ""}. ${remedy}`,
      );
    if ((await hashOf(bytesOf(file))) === sha256) return file;
    const changed = `${typeof file === "string" ? file : name} has changed since the project was saved: its SHA-256 differs.`;
    if (!acceptsChanged) throw new InputError(`${changed} ${remedy}`);
    if (!named) throw new InputError(`${changed} ${remedy} That also accepts a changed file.`);
    onWarning?.(`${changed} The figures are made from it all the same.`);
    return file;
  }
  return { project, zipped, find };
}

/** Like `contentOf`, with the file's name in any error. */
async function* bytesOf(source: Source): Chunks {
  try {
    yield* contentOf(source);
  } catch (error) {
    throw new InputError(`${nameOf(source)} ${(error as Error).message}`);
  }
}

/** Looks beside the project file. The name includes a folder if the file was opened as part of one. */
function beside(projectPath: string, name: string): string {
  const { fs, basename, dirname, join } = disk();
  const folder = dirname(projectPath);
  const inFolder = name.split("/").includes("..") ? [] : [join(folder, name)];
  return inFolder.find(fs.existsSync) ?? join(folder, basename(name));
}

export async function openSource(
  source: SavedSource,
  { find }: Pick<FoundProject, "find">,
): Promise<Workspace> {
  if (isSample(source.sha256)) return new Workspace(sampleWithId(source.sha256));
  const files: InputFile[] = [];
  for (const file of filesOfSource(source)) {
    const found = await find(file);
    files.push({ ...(await fileAt(found)), name: file.name, entries: file.entries });
  }
  const { datasets, problems } = await withThreads((threads) =>
    importFiles(files, {
      settings: source.settings,
      merge: true,
      reopening: { kind: source.kind },
      threads,
    }),
  );
  if (problems.length > 0 || datasets.length !== 1) {
    throw new InputError(
      problems.map((problem) => describeProblem(problem)).join("\n") ||
        `${source.name} is no longer one log. Give the files that the project was saved with.`,
    );
  }
  const [{ trace }] = datasets;
  return new Workspace({ ...trace, info: { ...trace.info, name: source.name } });
}

/** Makes a project's pinned figures again. Each has its PDF, SVG, data, script, caption and references. */
export async function* replayProject(
  source: Source,
  options: ProjectOptions = {},
): AsyncIterable<{ name: string; files: NamedContent[] }> {
  checkOptions(options, ["inputs", "onWarning", "spellOption"]);
  const found = await findProject(source, options, { acceptsChanged: true });
  const { sources, figures } = found.project;
  const workspaces = new Map<string, Workspace>();
  for (const each of sources) {
    if (figures.flatMap(sourcesOfPin).includes(each.sha256))
      workspaces.set(each.sha256, await openSource(each, found));
  }
  const [{ FigureBuilder }, { filesOf, FILE_KINDS, numberedStems }] = await Promise.all([
    import("./export/figure-builder"),
    import("./export/files"),
  ]);
  const builder = new FigureBuilder((hash) => workspaces.get(hash) as Workspace);
  for (const [i, stem] of numberedStems(figures).entries()) {
    const { name } = figures[i];
    const files: NamedContent[] = [];
    try {
      const layout = await builder.layOut(figures[i], computeHere);
      const warn = (message: string) => options.onWarning?.(`${stem}: ${message}`);
      for await (const file of filesOf(builder, computeHere, {
        layout,
        stem,
        kinds: FILE_KINDS,
        warn,
      }))
        files.push(file);
    } catch (error) {
      if (!(error instanceof InputError || error instanceof UsageError)) throw error;
      throw new InputError(
        `${nameOf(source)}: the figure "${name}" cannot be made. ${error.message}`,
      );
    }
    yield { name, files };
  }
}
