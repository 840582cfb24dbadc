import { importFiles } from "../formats/import";
import type { InputFile } from "../formats/read-file";
import type { Chunks } from "../formats/streams";
import { sha256 as hashOf } from "../math/hashes";
import { didYouMean, InputError, UsageError } from "../trace/errors";
import { listed } from "../trace/format";
import type { OnWarning } from "./dataset";
import { contentOf, disk, fileAt, nameOf, type Source } from "./disk";
import { filesOfSource } from "./document";
import { computeHere } from "./execution";
import { withThreads } from "./node-threads";
import { describeProblem, type SpellOption } from "./open";
import { codeIn } from "./own-code";
import { openProject, pathInZip } from "./project-zip";
import type { Compute } from "./runs";
import { isSample } from "./sample-ids";
import { sampleWithId } from "./sample-resources";
import type { Project, SavedFile, SavedSource } from "./saved";
import { Workspace } from "./workspace";

// A saved project outside the dashboard: finding and opening its traces.

export interface ProjectOptions {
  /**
   * Files by source name or SHA-256, for sources that are neither in the project's zip nor beside
   * it.
   */
  inputs?: Record<string, Source>;
  /** Lets the project's own code run, with all your rights. Read it first. */
  allowCode?: boolean;
  onWarning?: OnWarning;
  spellOption?: SpellOption;
}

export class CodeRefusal extends UsageError {}

export interface FoundProject {
  project: Project;
  /** By hash, the files that were zipped with it. */
  zipped: Map<string, Blob>;
  /** Throws if the file is missing, or has changed. */
  find(file: SavedFile): Promise<Source>;
  /** Throws if there are any of these modules or programs, unless the project's code may run. */
  checkCode(paths: string[]): void;
  /** For the project's own runs. */
  compute: Compute;
}

/** Traces are looked for among the `inputs`, else in the project's zip, else beside the project. */
export async function findProject(
  source: Source,
  { inputs = {}, allowCode, onWarning, spellOption }: ProjectOptions,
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
      (typeof source === "string" ? beside(source, name, sha256) : undefined);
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

  function checkCode(paths: string[]): void {
    if (allowCode === true || paths.length === 0) return;
    throw new CodeRefusal(
      `${nameOf(source)} runs code of its own: ${listed.format(paths)}. Code can do anything that you can, so read it first, in the dashboard or in the project's file. To run it, add ${spellOption?.("allowCode") ?? "allowCode: true"}.`,
    );
  }
  const compute: Compute = async (plan, ...rest) => {
    checkCode(Object.keys(codeIn(plan.parameters)));
    return computeHere(plan, ...rest);
  };
  return { project, zipped, find, checkCode, compute };
}

/** Like `contentOf`, with the file's name in any error. */
async function* bytesOf(source: Source): Chunks {
  try {
    yield* contentOf(source);
  } catch (error) {
    throw new InputError(`${nameOf(source)} ${(error as Error).message}`);
  }
}

/**
 * Looks beside the project file, and where its zip would have unpacked the file. The name includes a
 * folder if the file was opened as part of one.
 */
function beside(projectPath: string, name: string, sha256: string): string {
  const { fs, basename, dirname, join } = disk();
  const folder = dirname(projectPath);
  const inFolder = name.split("/").includes("..") ? [] : [join(folder, name)];
  return (
    [join(folder, pathInZip(name, sha256)), ...inFolder].find(fs.existsSync) ??
    join(folder, basename(name))
  );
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
