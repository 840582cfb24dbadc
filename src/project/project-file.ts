import { version } from "../../package.json";
import { resolveParameters } from "../contracts/parameters";
import { InputError, messageOf } from "../trace/errors";
import { parseExpression } from "../trace/expression/parse";
import { analysisById } from "./catalogue";
import { sourcesOfPin } from "./document";
import { migrated } from "./migrations";
import {
  type Document,
  FORMAT,
  FORMAT_VERSION,
  type Pin,
  type Project,
  projectSchema,
  type Recipe,
  type RunRecipe,
  type SavedSource,
} from "./saved";

export { FORMAT_VERSION };

/** The same content always gives the same text. Throws if the text could not be read again. */
export function writeProject({ sources, ...rest }: Document): string {
  const sorted = sources.toSorted((a, b) => (a.sha256 < b.sha256 ? -1 : 1));
  const project = projectSchema.parse({
    ...rest,
    format: FORMAT,
    version: FORMAT_VERSION,
    madeWith: version,
    sources: sorted,
    reports: rest.reports?.length ? rest.reports : undefined,
    modules: rest.modules?.length ? rest.modules : undefined,
    tables: Object.keys(rest.tables ?? {}).length > 0 ? rest.tables : undefined,
  });
  checkSources(project);
  for (const run of runsIn(project)) {
    if (run.digest && run.parts) project.results = { ...project.results, [run.digest]: run.parts };
    delete run.parts;
  }
  return `${JSON.stringify(project, null, 2)}\n`;
}

/** Runs that may have stored parts. `needs` never do, since experiments add no columns. */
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
  } catch {
    throw damaged("it is not valid JSON");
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
    const { data, error } = projectSchema.safeParse(migrated(json));
    if (error) throw new Error(`${error.issues[0].path.join(".")}: ${error.issues[0].message}`);
    checkReferences(data);
    const { results, ...project } = data;
    for (const run of runsIn(project)) if (run.digest) run.parts = results?.[run.digest];
    return project;
  } catch (error) {
    throw damaged(messageOf(error));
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
  for (const { analysis } of sources.flatMap(({ requests = [] }) => requests))
    analysisById(analysis);
  for (const report of reports)
    check({ ...report, analysis: "report", label: "", colour: 0, needs: [] });
  checkSources({ sources, figures });
}

function checkSources({ sources, figures }: Document): void {
  const isListed = (source: string) => sources.some(({ sha256 }) => sha256 === source);
  const orphan = figures.find((pin) => !sourcesOfPin(pin).every(isListed));
  if (orphan) throw new InputError(`the figure ${orphan.name} has a source that is not listed`);
}
