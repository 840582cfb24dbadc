import { appliesToBothTraces } from "../analyses/compare/across-logs";
import { importFiles, type Problem } from "../formats/import";
import type { Ambiguity, ImportSettings } from "../formats/settings";
import { importSettingsSchema, STATUS_MEANINGS } from "../formats/settings-schema";
import { checkOptions, InputError, UsageError } from "../trace/errors";
import { namesIn, parseDuration, parseExpression } from "../trace/expression/parse";
import { unitsFor } from "../trace/source-fields";
import { type AnalysisId, analysisById } from "./catalogue";
import { Dataset, datasetOf, type OnWarning, ruleOf, warningsOf, workspaceIn } from "./dataset";
import { disk, fileAt, filesAt, nameOf, type Source } from "./disk";
import { withThreads } from "./node-threads";
import { withClusterOnLogs } from "./open-cluster";
import { isProjectFile } from "./project-zip";
import type { Rule } from "./saved";
import { expressionsOf, Workspace } from "./workspace";

const NAMES_LISTED = 4;

/** How a message writes an option, with a value or with a key and its value. */
export type SpellOption = (option: string, ...value: string[]) => string;

export interface OpenOptions extends Omit<ImportSettings, "step" | "slice"> {
  /** The time between samples of a series with no times: seconds, or a duration such as `5min`. */
  step?: number | string;
  /** Keeps only the jobs for which these expressions hold. Past a limit, they are a `slice`. */
  where?: string | string[];
  /** Like `where`, but applied while reading, so that the other jobs are never held. */
  slice?: string | string[];
  /** Computed columns, each of which may use those before it. */
  define?: Record<string, string> | [name: string, expression: string][];
  /** Tables with job ids, whose other columns join the jobs. `define` and `where` may use them. */
  join?: Source | Source[];
  /** Merges job traces even if they look like different logs, or several series. */
  merge?: boolean;
  /** If the files hold several kinds of dataset, picks the kind that this analysis runs on. */
  analysis?: AnalysisId;
  onWarning?: OnWarning;
  /** For a program whose users write these options in another way, such as flags. */
  spellOption?: SpellOption;
}

const OPTIONS = [
  "where",
  "define",
  "join",
  "merge",
  ...Object.keys(importSettingsSchema.shape),
  "analysis",
  "onWarning",
  "spellOption",
];

const inCode: SpellOption = (option, first, second) => {
  if (first === undefined) return option;
  return second === undefined ? `${option}: "${first}"` : `${option}: { ${first}: "${second}" }`;
};

/** How each dataset was opened, so that its further inputs are opened alike. */
const optionsUsed = new WeakMap<object, OpenOptions>();

export const definitionsOf = (define: NonNullable<OpenOptions["define"]>) =>
  (Array.isArray(define) ? define : Object.entries(define)).map(([name, expression]) => ({
    name,
    expression,
  }));

/** Those of the sources that are saved projects. A pipe is never taken for one. */
export async function projectsAmong(sources: readonly Source[]): Promise<Source[]> {
  const projects: Source[] = [];
  for (const source of sources) {
    if (!(await fileAt(source)).stored) continue;
    const blob = async () => (typeof source === "string" ? disk().fs.openAsBlob(source) : source);
    // Opening it as a log says why a file cannot be read.
    if (
      await blob()
        .then(isProjectFile)
        .catch(() => false)
    )
      projects.push(source);
  }
  return projects;
}

/** Opens files, folders or archives as one dataset. The format is detected from the content. */
export async function open(
  source: Source | readonly Source[],
  options: OpenOptions = {},
): Promise<Dataset> {
  checkOptions(options, OPTIONS);
  const {
    where = [],
    slice = [],
    define = {},
    join = [],
    merge,
    analysis: id,
    onWarning,
    spellOption = inCode,
    ...rest
  } = options;
  const sources = [...new Set([source].flat())];
  if (sources.length === 0)
    throw new UsageError("Name a file or a folder, or - for standard input.");
  if (!sources.every((each) => typeof each === "string" || each instanceof Blob))
    throw new UsageError("Give a path, a File or a Blob, or a list of those.");
  const analysis = id && analysisById(id);
  const rules = [where].flat().map(ruleOf);
  const computed = definitionsOf(define);
  // A mistyped option should not have to wait for a large file.
  const sliceRules = [slice].flat().map(ruleOf);
  for (const { expression } of [...rules, ...sliceRules, ...computed]) parseExpression(expression);
  const settings = checkedSettings(rest, spellOption);
  const used = [...rules, ...computed].flatMap(({ expression }) => namesIn(expression));
  const [project] = await projectsAmong(sources);
  if (project)
    throw new InputError(
      `${nameOf(project)} is a Queuelore project, and not a log. ${spellOption === inCode ? "Give it to runProject or replayProject." : `For the jobs that its rules keep, as jobs.csv, type: queuelore run summary '${nameOf(project)}' --out DIR`}`,
    );
  const files = (await Promise.all(sources.map(filesAt))).flat();
  const read = (applied: Rule[]) =>
    withThreads((threads) =>
      importFiles(files, {
        settings: { ...settings, slice: expressionsOf(applied) },
        define: computed,
        alsoKept: used,
        merge,
        findsCluster: files.length > 1 || undefined,
        threads,
      }),
    );
  const allRules = [...sliceRules, ...rules];
  // A whole log says more of itself than a slice does, so `where` alone tries that first.
  const isSliced = sliceRules.length > 0 || Boolean(settings.keep?.length);
  let { datasets, problems } = await read(isSliced ? allRules : []);
  const mayFit = !isSliced && rules.length > 0 && files.every(({ stored }) => stored);
  if (mayFit && problems.some(({ isTooLarge }) => isTooLarge))
    ({ datasets, problems } = await read(allRules));
  const messages = problems.map((problem) => describeProblem(problem, spellOption));
  // An unreadable file in a folder or an archive is only a warning. It is an error if the file was
  // named explicitly, or is a log with an ambiguity to resolve.
  const isFatal = ({ members, ambiguity, isVital }: Problem) =>
    isVital ||
    (ambiguity && ambiguity.about !== "columns") ||
    members.some(({ file, entry }) => !entry && !files[file].isInFolder);
  if (datasets.length === 0 || problems.some(isFatal)) throw new InputError(messages.join("\n"));

  const traces = withClusterOnLogs(datasets.map(({ trace }) => trace));
  const suitable = traces.filter(({ info }) => (analysis?.takes ?? ["jobs"]).includes(info.kind));
  const [trace, ...others] = suitable.length > 0 ? suitable : traces;
  if (others.length > 0 && trace.info.kind === "series" && analysis?.study && !merge)
    return open(sources, { ...options, merge: true });
  if (others.length > 0) {
    const names = [trace, ...others].slice(0, NAMES_LISTED).map(({ info }) => info.name);
    const canMerge = ["jobs", "series"].includes(trace.info.kind) && !merge;
    throw new InputError(
      `The files hold ${others.length + 1} different logs or series, not parts of one: ${names.join("; ")}. Name one of them${canMerge ? `, or add ${spellOption("merge")}` : ""}.`,
    );
  }
  const workspace = new Workspace(trace);
  optionsUsed.set(trace, options);
  for (const table of [join].flat()) messages.push(...(await joinTo(workspace, table)));
  workspace.setComputed([...workspace.state.computed, ...computed], allRules);

  for (const { info } of traces.filter((each) => each !== trace))
    messages.push(`${info.name} is of another kind, and is not used.`);
  const datasetWarnings = warningsOf(workspace);
  for (const message of [
    ...messages,
    ...datasetWarnings.map((each) => `${trace.info.name}: ${each}`),
  ])
    onWarning?.(message);
  return datasetOf(workspace, [...messages, ...datasetWarnings]);
}

function checkedSettings(
  { step, ...rest }: Omit<OpenOptions, "slice">,
  spell: SpellOption,
): ImportSettings {
  const seconds = typeof step === "string" ? parseDuration(step) || Number(step) : step;
  const { data, error } = importSettingsSchema.safeParse({ ...rest, step: seconds });
  if (data) return data as ImportSettings;
  const [
    {
      path: [option, ...keys],
      message,
    },
  ] = error.issues;
  throw new UsageError(`${[spell(String(option)), ...keys].join(" ")} is wrong. ${message}.`);
}

export function describeProblem({ message, ambiguity, isTooLarge }: Problem, spell = inCode) {
  if (isTooLarge)
    return `${message} Open fewer of its jobs with ${spell("slice", "EXPRESSION")}, or fewer of its columns with ${spell("keep")}.`;
  return ambiguity ? `${message} ${remedyFor(ambiguity, spell)}` : message;
}

function remedyFor({ about, field = "", preview }: Ambiguity, spell: SpellOption): string {
  if (about === "dateOrder")
    return `Say which with ${spell(about, "dmy")} or ${spell(about, "mdy")}.`;
  if (about === "decimal")
    return `Say which with ${spell(about, "point")} or ${spell(about, "comma")}.`;
  if (about === "statuses")
    return `Say what each means with ${spell(about, "WORD", "STATUS")}, where STATUS is one of ${STATUS_MEANINGS.join(", ")}.`;
  if (about === "units")
    return `Say which with ${spell(about, field, "UNIT")}, where UNIT is one of ${unitsFor(field).join(", ")}.`;
  return `Its columns are ${preview.names.join(", ")}. Name them with ${spell(about, "submit", "COLUMN")}, ${spell(about, "runtime", "COLUMN")} and so on, or use ${spell("format", "series")}, matrix or side-table.`;
}

/** The options that the further files of a run are read with. */
function sharedOptions({ trace }: Workspace): OpenOptions {
  const { zone, dateOrder, decimal, statuses, spellOption } = optionsUsed.get(trace) ?? {};
  return { zone, dateOrder, decimal, statuses, spellOption };
}

export const wasOpenedWith = ({ trace }: Workspace, table: unknown) =>
  [optionsUsed.get(trace)?.join].flat().some((each) => each === table);

let tablesJoined = 0;

/** Joins a table's columns to the jobs. Returns an account of the ids, after any warnings on the file. */
export async function joinTo(workspace: Workspace, source: Source | Dataset): Promise<string[]> {
  const table =
    source instanceof Dataset
      ? source
      : await open(source, { ...sharedOptions(workspace), format: "side-table" });
  const { trace, jobs } = workspaceIn(table);
  const rows = { ...trace, jobs: jobs.pack(jobs.names()) };
  return [
    ...table.warnings.map((each) => `${trace.info.name}: ${each}`),
    workspace.join(rows, `table ${++tablesJoined}`),
  ];
}

/**
 * Opens a further input as the first was. A dataset of the first one's kind gets its rules and computed
 * columns, and the tables in `join`.
 */
export async function openBeside(
  source: Source,
  first: Workspace,
  { analysis, onWarning }: Pick<OpenOptions, "analysis" | "onWarning">,
  inputName: string,
  join: (Source | Dataset)[] = [],
): Promise<Dataset> {
  // Rates for numbered queues would else look like a series.
  const opened = await open(source, {
    ...sharedOptions(first),
    analysis,
    onWarning,
    format: inputName === "rates" ? "side-table" : undefined,
  });
  const workspace = workspaceIn(opened);
  const { computed, rules, info } = first.state;
  if (workspace.info.kind !== info.kind) return opened;
  const accounts: string[] = [];
  for (const table of join) accounts.push(...(await joinTo(workspace, table)));
  const foreign = rules.filter(
    ({ expression }) =>
      inputName === "other" && !appliesToBothTraces(expression, first.jobs, workspace.jobs),
  );
  const warnings = [
    ...accounts,
    ...foreign.map(
      ({ name }) =>
        `The filter '${name}' is not applied to it, since each log has its own numbers for users, queues and jobs.`,
    ),
  ];
  for (const warning of warnings) onWarning?.(`${workspace.info.name}: ${warning}`);
  workspace.setComputed(
    [...workspace.state.computed, ...computed.filter(({ table }) => !table)],
    rules.filter((rule) => !foreign.includes(rule)),
  );
  return datasetOf(workspace, [...opened.warnings, ...warnings]);
}
