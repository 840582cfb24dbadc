import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Chunks } from "../formats/format";
import { chunksOf, openTrace } from "../formats/open";
import { type OpenedProject, openProject } from "../project/project-file";
import { sampleTrace } from "../project/sample";
import { SAMPLE_ID, type SavedSource } from "../project/saved";
import { computeHere, Workspace } from "../project/workspace";
import { filesOf, KINDS, numberedStems } from "../publish/files";
import { Press } from "../publish/press";
import { counted } from "../result/format";
import { InputError, UsageError } from "../trace/errors";
import { contentOf } from "./open";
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
  const stray = input.find(([name]) => !sources.some((source) => source.name === name));
  if (stray)
    throw new UsageError(
      `The project has no source ${stray[0]}. Its sources are: ${sources.map(({ name }) => name).join(", ")}.`,
    );

  const workspaces = new Map<string, Workspace>();
  for (const source of sources) {
    if (!figures.some(({ panels }) => panels.some(({ recipe }) => recipe.source === source.sha256)))
      continue;
    workspaces.set(
      source.sha256,
      await openSource(source, opened, dirname(path), new Map(input).get(source.name)),
    );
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

/** From `--input`, else from the project's zip, else from beside the project. */
async function openSource(
  { name, sha256 }: SavedSource,
  { traces }: OpenedProject,
  folder: string,
  given?: string,
) {
  if (sha256 === SAMPLE_ID) return new Workspace(sampleTrace());
  const zipped = given ? undefined : traces.get(sha256);
  const path = given ?? join(folder, basename(name));
  const remedy = `Give the right file with --input '${name}=FILE'.`;
  if (!zipped && !existsSync(path))
    throw new InputError(`The project needs ${name}, and ${path} does not exist. ${remedy}`);
  const hash = createHash("sha256");
  async function* hashed(): Chunks {
    for await (const chunk of zipped ? chunksOf(zipped.stream()) : contentOf(path)) {
      hash.update(chunk);
      yield chunk;
    }
  }
  const trace = await openTrace(name, hashed());
  if (hash.digest("hex") !== sha256) {
    const changed = `${zipped ? name : path} has changed since the project was saved: its SHA-256 differs.`;
    if (!given) throw new InputError(`${changed} ${remedy} That also accepts a changed file.`);
    console.error(`${changed} The figures are made from it all the same.`);
  }
  return new Workspace(trace);
}
