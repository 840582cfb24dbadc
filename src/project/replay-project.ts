import { hashOfFile } from "../engines/own/program-file";
import { checkVenue, forVenue } from "../figures/style";
import type { NamedContent } from "../formats/write/zip";
import { checkOptions, InputError, UsageError } from "../trace/errors";
import type { Program } from "../trace/method-names";
import { disk, nameOf, type Source } from "./disk";
import { filesOfSource, sourcesOfPin } from "./document";
import { isSample } from "./sample-ids";
import {
  CodeRefusal,
  type FoundProject,
  findProject,
  openSource,
  type ProjectOptions,
} from "./saved-project";
import type { Workspace } from "./workspace";

// Makes a saved project's pinned figures and tables again, outside the dashboard.

export interface ReplayOptions extends ProjectOptions {
  /** Sets everything to a venue's widths, such as `acm`, and not to those that it was pinned with. */
  venue?: string;
}

const OPTIONS = ["inputs", "allowCode", "venue", "onWarning", "spellOption"];

async function opened(source: Source, options: ReplayOptions, acceptsChanged: boolean) {
  const { venue } = options;
  if (venue !== undefined) checkVenue(venue);
  const found = await findProject(source, options, { acceptsChanged });
  const figures = found.project.figures.map((pin) =>
    venue ? { ...pin, style: forVenue(pin.style, venue) } : pin,
  );
  const workspaces = new Map<string, Workspace>();
  for (const each of found.project.sources)
    if (figures.flatMap(sourcesOfPin).includes(each.sha256))
      workspaces.set(each.sha256, await openSource(each, found));
  return { ...found, project: { ...found.project, figures }, workspaces };
}

async function* pinsOf(
  source: Source,
  { project, compute, workspaces }: FoundProject & { workspaces: Map<string, Workspace> },
  { onWarning }: ProjectOptions,
) {
  const [{ FigureBuilder }, { FILE_KINDS, numberedStems }, { filesOfPin }] = await Promise.all([
    import("./export/figure-builder"),
    import("./export/files"),
    import("./export/paper"),
  ]);
  const builder = new FigureBuilder((hash) => workspaces.get(hash) as Workspace);
  for (const [i, stem] of numberedStems(project.figures).entries()) {
    const pin = project.figures[i];
    const warn = (message: string) => onWarning?.(`${stem}: ${message}`);
    yield await filesOfPin(builder, compute, pin, { stem, kinds: FILE_KINDS, warn }).catch(
      (error) => {
        if (
          !(error instanceof InputError || error instanceof UsageError) ||
          error instanceof CodeRefusal
        )
          throw error;
        throw new InputError(
          `${nameOf(source)}: the ${pin.table ? "table" : "figure"} "${pin.name}" cannot be made. ${error.message}`,
        );
      },
    );
  }
}

/**
 * Each figure has its PDF, SVG, data, script, caption and references, and each table its LaTeX and CSV.
 * With `paper`, a last entry has a document that sets them all.
 */
export async function* replayProject(
  source: Source,
  options: ReplayOptions & { paper?: boolean } = {},
): AsyncIterable<{ name: string; files: NamedContent[] }> {
  checkOptions(options, [...OPTIONS, "paper"]);
  const made = [];
  for await (const each of pinsOf(source, await opened(source, options, true), options)) {
    made.push(each);
    yield { name: each.pin.name, files: each.files };
  }
  if (options.paper && made.length > 0)
    yield { name: "paper", files: (await import("./export/paper")).paperFiles(made) };
}

/** A zip of what a project has pinned, with its code, a README, and its logs or only their hashes. */
export async function artefactOf(
  source: Source,
  options: ReplayOptions & { logs?: boolean } = {},
): Promise<Blob> {
  checkOptions(options, [...OPTIONS, "logs"]);
  const { artefactZip, pinnedPart } = await import("./export/artefact");
  const found = await opened(source, options, false);
  const project = pinnedPart(found.project);
  const made = [];
  for await (const each of pinsOf(source, found, options)) made.push(each);
  const files = new Map<string, Blob>();
  for (const file of project.sources
    .flatMap(filesOfSource)
    .filter(({ sha256 }) => !isSample(sha256))) {
    const content = await found.find(file);
    files.set(
      file.sha256,
      typeof content === "string" ? await disk().fs.openAsBlob(content) : content,
    );
  }
  return artefactZip({
    project,
    made,
    files,
    withLogs: options.logs ?? true,
    creditOf: (id) => found.workspaces.get(id)?.info.credit ?? null,
    // A project may name any file, so only the one that it was run with is packed.
    programOf: ({ file, sha256 }: Program) =>
      hashOfFile(file) === sha256 ? new Blob([disk().fs.readFileSync(file)]) : undefined,
  });
}
