import { version } from "../../package.json";
import { analysisById } from "../analysis/catalogue";
import { inMebibytes, LIMITS } from "../formats/limits";
import { unzipOne, zipOf } from "../formats/write/zip";
import { fileStem } from "../result/csv";
import { resolveParameters } from "../result/parameters";
import { filesOfSource, sourcesOfPin } from "../result/saved-files";
import { InputError } from "../trace/errors";
import { parseExpression } from "../trace/expression/parse";
import {
  FORMAT,
  FORMAT_VERSION,
  type Pin,
  type Project,
  type ProjectContent,
  projectSchema,
  type Recipe,
  type RunRecipe,
  type SavedSource,
} from "./saved";

const PROJECT_ENTRY = /(^|\/)project\.json$/;
/** Tells a project from a trace in JSON, even if some tool has sorted its keys. */
const PROJECT_MARK = /"queuelore-project"|"(madeWith|panels)"\s*:/;
const HEAD_BYTES = 4096;

/** The same content always gives the same text. */
export function writeProject({ sources, ...rest }: ProjectContent): string {
  const sorted = sources.toSorted((a, b) => (a.sha256 < b.sha256 ? -1 : 1));
  const project = projectSchema.parse({
    format: FORMAT,
    version: FORMAT_VERSION,
    madeWith: version,
    sources: sorted,
    ...rest,
  });
  for (const run of runsIn(project)) {
    if (run.digest && run.parts) project.results = { ...project.results, [run.digest]: run.parts };
    delete run.parts;
  }
  return `${JSON.stringify(project, null, 2)}\n`;
}

/** Those that may have a stored result. An experiment makes no columns, so no other run needs it. */
const runsIn = ({ sources, figures }: Project) =>
  [...sources, ...recipesIn(figures)].flatMap(({ runs }) => runs);

const recipesIn = (figures: Pin[]) =>
  figures.flatMap(({ panels }) => panels.map(({ recipe }) => recipe));

export function readProject(name: string, text: string): Project {
  const damaged = (cause: string) =>
    new InputError(
      `${name} is a damaged project: ${cause.replace(/\.$/, "")}. Open another copy of it.`,
    );
  let json: { format?: unknown; version?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw damaged(`it is not valid JSON (${(error as Error).message})`);
  }
  if (json?.format !== FORMAT)
    throw new InputError(
      `${name} is not a Queuelore project. Open a file that Save project wrote.`,
    );
  if (typeof json.version === "number" && json.version > FORMAT_VERSION) {
    throw new InputError(
      `${name} was saved by a newer Queuelore, in format version ${json.version}, and this one reads up to version ${FORMAT_VERSION}. Update Queuelore to open it.`,
    );
  }
  try {
    const { data, error } = projectSchema.safeParse(json);
    if (error) throw new Error(`${error.issues[0].path.join(".")}: ${error.issues[0].message}`);
    checkReferences(data);
    const { results, ...project } = data;
    for (const run of runsIn(project)) if (run.digest) run.parts = results?.[run.digest];
    return project;
  } catch (error) {
    throw damaged((error as Error).message);
  }
}

/** What the schema cannot know: that analyses, parameters and sources exist, and that rules can be read. */
function checkReferences({ sources, figures, reports = [] }: Project): void {
  const check = (part: SavedSource | Recipe | RunRecipe) => {
    if ("analysis" in part) resolveParameters(analysisById(part.analysis), part.parameters);
    for (const { expression } of [...part.rules, ...(part.computed ?? [])])
      parseExpression(expression);
    for (const run of "runs" in part ? part.runs : part.needs) check(run);
  };
  for (const part of [...sources, ...recipesIn(figures)]) check(part);
  for (const report of reports)
    check({ ...report, analysis: "report", label: "", colour: 0, needs: [] });
  const isListed = (source: string) => sources.some(({ sha256 }) => sha256 === source);
  const orphan = figures.find((pin) => !sourcesOfPin(pin).every(isListed));
  if (orphan) throw new Error(`the figure ${orphan.name} has a source that is not listed`);
}

export interface OpenedProject {
  project: Project;
  /** By hash, the files that were zipped with it. */
  traces: Map<string, Blob>;
}

/** Undefined if the file does not look like a project, plain or zipped. */
export async function openProject(name: string, file: Blob): Promise<OpenedProject | undefined> {
  const head = await file.slice(0, HEAD_BYTES).text();
  if (head.startsWith("PK\x03\x04"))
    return /project\.json|traces\//.test(head) ? openZipped(name, file) : undefined;
  if (!head.trimStart().startsWith("{") || !PROJECT_MARK.test(head)) return undefined;
  checkSize(name, file.size);
  return { project: readProject(name, await file.text()), traces: new Map() };
}

function checkSize(name: string, bytes: number): true {
  if (bytes <= LIMITS.projectBytes) return true;
  throw new InputError(
    `${name} is over the limit of ${inMebibytes(LIMITS.projectBytes)} for a project. Check that it is one.`,
  );
}

async function openZipped(name: string, file: Blob): Promise<OpenedProject | undefined> {
  try {
    const zip = new Uint8Array(await file.arrayBuffer());
    const json = unzipOne(zip, (entry, size) => PROJECT_ENTRY.test(entry) && checkSize(name, size));
    if (!json) return undefined;
    const project = readProject(name, new TextDecoder().decode(json));
    const traces = filesIn(project).flatMap(({ sha256 }) => {
      const bytes = unzipOne(zip, (entry, size) => entry.includes(`traces/${sha256}/`) && size > 0);
      return bytes ? [[sha256, new Blob([bytes])] as const] : [];
    });
    return { project, traces: new Map(traces) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `${name} is a damaged project: the zip cannot be unpacked (${(error as Error).message}). Open another copy of it.`,
    );
  }
}

/** Each once, though several sources may be in one archive. */
function filesIn({ sources }: ProjectContent) {
  return [...new Map(sources.flatMap(filesOfSource).map((file) => [file.sha256, file])).values()];
}

export function zipProject(content: ProjectContent, traces: Map<string, Blob>): Promise<Blob> {
  const packed = filesIn(content).flatMap(({ name, sha256 }) => {
    const trace = traces.get(sha256);
    return trace ? [{ name: `traces/${sha256}/${fileStem(name)}`, content: trace }] : [];
  });
  return zipOf([{ name: "project.json", content: writeProject(content) }, ...packed]);
}
