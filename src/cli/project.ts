import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { importFiles } from "../formats/import";
import { type Chunks, chunksOf } from "../formats/streams";
import { filesOfSource } from "../project/document";
import { type OpenedProject, openProject } from "../project/project-zip";
import { sampleTrace } from "../project/sample";
import { SAMPLE_ID, type SavedFile, type SavedSource } from "../project/saved";
import { Workspace } from "../project/workspace";
import { didYouMean, InputError, UsageError } from "../trace/errors";
import { contentOf } from "./files";
import { describeProblem } from "./open";

/** Gives the content of one of a project's files. */
export type Finder = (file: SavedFile) => Promise<() => Chunks>;

export async function projectAt(path: string): Promise<OpenedProject> {
  const bytes = await buffer(contentOf(path)).catch((error: Error) => {
    throw new InputError(`${path} ${error.message}`);
  });
  const opened = await openProject(path, new Blob([bytes]));
  if (opened) return opened;
  throw new InputError(`${path} is not a Queuelore project. Name a file that Save project wrote.`);
}

export async function openSource(source: SavedSource, find: Finder): Promise<Workspace> {
  if (source.sha256 === SAMPLE_ID) return new Workspace(sampleTrace());
  const files = [];
  for (const file of filesOfSource(source)) files.push({ ...file, content: await find(file) });
  const { datasets, problems } = await importFiles(files, {
    settings: source.settings,
    merge: true,
    reopening: { kind: source.kind },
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

/** Looks at `--input`, else in the project's zip, else beside the project. */
export function finderFor(
  projectPath: string,
  { project, traces }: OpenedProject,
  input: [string, string][],
  { acceptsChanged }: { acceptsChanged: boolean },
): Finder {
  const names = [...new Set(project.sources.flatMap(filesOfSource).map(({ name }) => name))];
  const stray = input.find(([name]) => !names.includes(name));
  if (stray)
    throw new UsageError(
      `The project has no source ${stray[0]}. ${didYouMean(stray[0], names)}Its sources are: ${names.join(", ")}.`,
    );
  const folder = dirname(projectPath);

  return async ({ name, sha256 }) => {
    const given = new Map(input).get(name);
    const zipped = traces.get(sha256);
    const remedy = `Give the right file with --input '${name}=FILE'.`;
    if (zipped && !given) return checked(() => chunksOf(zipped.stream()), name);
    // A file that was opened with its folder has that in its name.
    const inFolder = name.split("/").includes("..") ? [] : [join(folder, name)];
    const path = given ?? inFolder.find(existsSync) ?? join(folder, basename(name));
    if (!existsSync(path))
      throw new InputError(`The project needs ${name}, and ${path} does not exist. ${remedy}`);
    return checked(() => contentOf(path), path);

    async function checked(content: () => Chunks, place: string) {
      if ((await hashOf(content(), place)) === sha256) return content;
      const changed = `${place} has changed since the project was saved: its SHA-256 differs.`;
      if (!acceptsChanged) throw new InputError(`${changed} ${remedy}`);
      if (!given) throw new InputError(`${changed} ${remedy} That also accepts a changed file.`);
      console.error(`${changed} The figures are made from it all the same.`);
      return content;
    }
  };
}

async function hashOf(content: Chunks, place: string): Promise<string> {
  const hash = createHash("sha256");
  try {
    for await (const chunk of content) hash.update(chunk);
  } catch (error) {
    throw new InputError(`${place} ${(error as Error).message}`);
  }
  return hash.digest("hex");
}
