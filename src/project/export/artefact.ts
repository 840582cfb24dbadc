import { version } from "../../../package.json";
import type { NamedContent } from "../../formats/write/zip";
import { markdownText } from "../../render/table-files";
import { InputError } from "../../trace/errors";
import { fileStem } from "../../trace/format";
import { fileNameOf, type Program } from "../../trace/method-names";
import { filesOfSource, sourcesIn, sourcesOfPin } from "../document";
import { codeIn } from "../own-code";
import { zipProject } from "../project-zip";
import { isSample } from "../sample-ids";
import type { Document, RunRecipe, SavedSource } from "../saved";
import { type PinFiles, paperFiles } from "./paper";

// One zip with all that a paper shows, and all that it takes to make that again.

/** The document without the traces, runs and code that no pin needs, which may not be the author's to share. */
export function pinnedPart({
  sources,
  figures,
  active,
  style,
  tables,
  modules,
}: Document): Document {
  if (figures.length === 0)
    throw new InputError("Nothing is pinned. Pin a figure or a table first.");
  const needed = figures.flatMap(sourcesOfPin);
  const paths = codeOf(figures).map(([path]) => path);
  const isNeeded = (id: string) => needed.includes(id);
  const isWithin = (run: RunRecipe) =>
    sourcesIn(run).every(isNeeded) &&
    Object.keys(codeIn(run.parameters)).every((path) => paths.includes(path));
  const kept = sources
    .filter(({ sha256 }) => isNeeded(sha256))
    .map(
      ({ requests, closed, views = {}, ...source }): SavedSource => ({
        ...source,
        computed: source.computed?.filter(({ table }) => !table || isNeeded(table)),
        runs: source.runs.filter(isWithin),
        views: Object.fromEntries(
          Object.entries(views).filter(([, { inputs }]) =>
            inputs.every((input) => isNeeded(input.source)),
          ),
        ),
      }),
    );
  return {
    sources: kept,
    figures,
    active: active && isNeeded(active) ? active : needed[0],
    style,
    tables,
    modules: modules?.filter(({ name }) => paths.includes(name)),
  };
}

/** Each distinct module and program that the pins' runs use. */
function codeOf(figures: Document["figures"]): [path: string, code: string | Program][] {
  type Holder = { runs?: RunRecipe[]; needs?: RunRecipe[]; inputs?: Holder[] };
  const runsIn = ({ runs = [], needs = [], inputs = [] }: Holder): RunRecipe[] =>
    [...runs, ...needs].flatMap((run) => [run, ...runsIn(run)]).concat(inputs.flatMap(runsIn));
  const all = figures
    .flatMap(({ panels }) => panels.flatMap(({ recipe }) => runsIn(recipe)))
    .flatMap(({ parameters }) => Object.entries(codeIn(parameters)));
  return [...new Map(all.map((entry) => [JSON.stringify(entry), entry])).values()];
}

interface Contents {
  /** From `pinnedPart`. */
  project: Document;
  made: PinFiles[];
  /** By hash, the files of its sources. */
  files: Map<string, Blob>;
  withLogs: boolean;
  creditOf(source: string): string | null;
  /** A program's bytes, if they can be had. */
  programOf?(program: Program): Blob | undefined;
}

/** Joined tables are the author's own work, and so are always inside. */
export function artefactZip(contents: Contents): Promise<Blob> {
  const { project, made, files, withLogs, programOf } = contents;
  const joined = project.sources.filter(({ kind }) => kind === "table");
  const isJoined = (id: string) => JSON.stringify(project.figures).includes(`"table":"${id}"`);
  const packed = (withLogs ? project.sources : joined.filter(({ sha256 }) => isJoined(sha256)))
    .flatMap(filesOfSource)
    .map(({ sha256 }) => sha256);
  const taken: string[] = [];
  const code = codeOf(project.figures).flatMap(([path, each]): NamedContent[] => {
    const stem = fileStem(fileNameOf(path));
    const earlier = taken.filter((name) => name === stem).length;
    taken.push(stem);
    const content = typeof each === "string" ? each : programOf?.(each);
    return content
      ? [{ name: `code/${earlier > 0 ? `version-${earlier + 1}/` : ""}${stem}`, content }]
      : [];
  });
  const shown = [...made.flatMap(({ files }) => files), ...paperFiles(made)];
  return zipProject(project, new Map([...files].filter(([hash]) => packed.includes(hash))), [
    { name: "README.md", content: readmeOf(contents, packed, taken.length > 0) },
    ...code,
    ...shown.map(({ name, content }) => ({ name: `paper/${name}`, content })),
  ]);
}

function readmeOf(
  { project, made, creditOf }: Contents,
  packed: string[],
  hasCode: boolean,
): string {
  const data = project.sources.flatMap((source) =>
    filesOfSource(source)
      .filter(({ sha256 }) => !isSample(sha256))
      .map(({ name, sha256 }) => ({
        isInside: packed.includes(sha256),
        cells: [markdownText(name), sha256, markdownText(creditOf(source.sha256) ?? "")],
      })),
  );
  const row = (...cells: string[]) => `| ${cells.join(" | ")} |`;
  const lines = [
    "# Artefact",
    `The folder \`paper\` has the figures and tables, with their data, captions and LaTeX. To make them again, install Queuelore ${version} and run this in the folder that holds this file:`,
    `\`\`\`sh\nqueuelore replay project.json --out remade${hasCode ? " --allow-code" : ""}\n\`\`\``,
    data.some(({ isInside }) => !isInside) &&
      "First put the files that are marked as not included in this folder, under the names below. The command checks their hashes.",
    hasCode &&
      "`--allow-code` lets the authors' own code run, with all your rights. Read it first. The folder `code` has a copy for reading; what runs is the text under `code` in `project.json`.",
    "`diff -r paper remade` should then find no difference, except perhaps in the last digits of unrounded data. In either folder, `pdflatex paper`, `bibtex paper` and twice more `pdflatex paper` set them all on a page. The zip also opens in Queuelore's dashboard.",
    "## Figures and tables",
    made.map(({ texts }, i) => `${i + 1}. ${markdownText(texts.caption)}`).join("\n"),
    data.length > 0 && "## Data",
    data.length > 0 &&
      [
        row("File", "SHA-256", "Credit", "Included"),
        row("---", "---", "---", "---"),
        ...data.map(({ cells, isInside }) =>
          row(...cells, isInside ? "yes, under `traces`" : "no"),
        ),
      ].join("\n"),
  ];
  return `${lines.filter(Boolean).join("\n\n")}\n`;
}
