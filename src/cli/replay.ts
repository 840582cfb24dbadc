import { sourcesOfPin } from "../project/document";
import { filesOf, KINDS, numberedStems } from "../project/export/files";
import { Press } from "../project/export/press";
import { computeHere, type Workspace } from "../project/workspace";
import { InputError, UsageError } from "../trace/errors";
import { counted } from "../trace/format";
import { save } from "./outputs";
import { finderFor, openSource, projectAt } from "./project";

interface Options {
  out: string;
  input?: [string, string][];
}

/** Makes a project's pinned figures again, each with its data, script, caption and references. */
export async function replay(path: string, { out, input = [] }: Options): Promise<void> {
  const opened = await projectAt(path);
  const { sources, figures } = opened.project;
  const find = finderFor(path, opened, input, { acceptsChanged: true });

  const workspaces = new Map<string, Workspace>();
  for (const source of sources) {
    if (!figures.flatMap(sourcesOfPin).includes(source.sha256)) continue;
    workspaces.set(source.sha256, await openSource(source, find));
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
