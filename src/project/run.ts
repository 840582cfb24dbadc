import type { Parameters } from "../contracts/analysis";
import type { OnProgress } from "../contracts/experiment";
import { describeParameters, ignoredParameters, resolveParameters } from "../contracts/parameters";
import type { Figure } from "../figures/figure";
import { checkVenue } from "../figures/style";
import type { Table } from "../figures/table";
import { rowsForScripts } from "../figures/table";
import type { NamedContent } from "../formats/write/zip";
import { trimCache } from "../math/cache";
import { checkChoice, checkOptions, didYouMean, InputError, UsageError } from "../trace/errors";
import { counted, formatValue } from "../trace/format";
import { describeAccount } from "../trace/row-account";
import { type AnalysisId, analysisById, type Signatures } from "./catalogue";
import { type Dataset, datasetOf, type OnWarning } from "./dataset";
import { computeHere } from "./execution";
import type { FileOptions } from "./export/run-files";
import { type Input, openInputs } from "./open-inputs";
import { codeIn, pathsIn, readCode } from "./own-code";
import { addRun, planRun } from "./planning";
import { allPages, drawnFigures, tablesOf } from "./presenting";
import { asInput } from "./recipes";
import type { Run } from "./runs";
import type { Workspace } from "./workspace";

export type GivenParameters<Id extends AnalysisId> = Signatures[Id]["given"];

export interface RunOptions<Id extends AnalysisId = AnalysisId> {
  /** By name. A path or a Blob is opened with the first dataset's time zone, filters and computed columns. */
  inputs?: { [Name in Signatures[Id]["input"]]?: Input | Input[] };
  onProgress?: OnProgress;
  onWarning?: OnWarning;
}

export interface RunResult<Id extends AnalysisId = AnalysisId> {
  analysis: Id;
  /** With the defaults filled in. */
  parameters: Signatures[Id]["parameters"] & Parameters;
  /** Unrounded, and NaN where unknown. */
  values: Record<Signatures[Id]["value"], number>;
  /** The rows of each table, by its id. */
  tables: Record<string, ReturnType<typeof rowsForScripts>>;
  /** One value for each job of the dataset, in its order. */
  columns: Record<Signatures[Id]["column"], Float64Array>;
  /** What became of the rows, any warnings, and the conventions. */
  notes: string[];
  /** The dataset with those columns, to filter by them or to run another analysis on. */
  dataset: Dataset;
  /** The result in words and rounded numbers, as the command line prints it. */
  summary(): {
    heading: string[];
    values: [label: string, text: string][];
    tables: Table[];
    notes: string[];
  };
  /** Every figure as plain data, by its id. */
  figures(): Promise<Record<string, Figure>>;
  /** Every table with its columns' labels and units, including those that only the dashboard shows. */
  allTables(): Promise<Record<string, Table>>;
  /** Each figure with its data, each table, their LaTeX and captions, the jobs with their new columns, and any report. */
  files(options?: FileOptions): AsyncIterable<NamedContent>;
}

/** Refuses a wrong analysis, parameter or input name, with no need to open a file first. */
export function checkRequest(
  id: string,
  parameters: Parameters,
  inputs: string[] = [],
): asserts id is AnalysisId {
  const analysis = analysisById(id);
  resolveParameters(analysis, parameters);
  const names = Object.keys(analysis.inputs);
  const unknownInput = inputs.find((name) => !names.includes(name));
  if (unknownInput)
    throw new UsageError(
      `${id} has no input ${unknownInput}. ${didYouMean(unknownInput, names)}Its inputs are: ${names.join(", ")}.`,
    );
}

/** Runs an analysis in this thread. The same data and parameters always give the same result. */
export async function run<Id extends AnalysisId>(
  id: Id,
  dataset: Dataset,
  parameters: GivenParameters<Id> = {},
  options: RunOptions<Id> = {},
): Promise<RunResult<Id>> {
  if (typeof id !== "string")
    throw new UsageError("Give the analysis's id first, and then the dataset.");
  checkOptions(options, ["inputs", "onProgress", "onWarning"]);
  const { inputs = {}, onProgress, onWarning } = options;
  const typed = parameters as Parameters;
  const named = Object.entries<Input | Input[] | undefined>(inputs).flatMap(([name, some = []]) =>
    [some].flat().map((input) => ({ name, input })),
  );
  checkRequest(
    id,
    typed,
    named.map(({ name }) => name),
  );
  const analysis = analysisById(id);
  const [first] = Object.keys(analysis.inputs);
  if (named.some(({ name }) => name === first))
    throw new UsageError(`${first} is the dataset that ${id} runs on, and no further input.`);
  const { workspace, others, warnings, ...opened } = await openInputs(
    analysis,
    dataset,
    named,
    typed,
    onWarning,
  );
  const unread = pathsIn(analysis, typed).filter((path) => !Object.hasOwn(codeIn(typed), path));
  const given = { ...typed, ...opened.parameters };
  if (unread.length > 0) given.code = { ...codeIn(typed), ...(await readCode(unread)) };
  try {
    for (const warning of ignoredParameters(
      analysis,
      analysis.suitedTo?.(workspace.jobs, given) ?? given,
    )) {
      onWarning?.(warning);
      warnings.push(warning);
    }
    const plan = planRun(
      workspace,
      id,
      given,
      others.map((other, i) => asInput(other.workspace, other.name, `${i}`)),
    );
    const finished = addRun(workspace, plan, await computeHere(plan, undefined, onProgress));
    trimCache();
    return resultOf(
      { workspace, run: finished, others: others.map((other) => other.workspace), warnings },
      dataset.warnings,
    ) as RunResult<Id>;
  } catch (error) {
    // With several logs, a message names its own.
    throw error instanceof InputError &&
      !(analysis.readsOfInput && others.some(({ name }) => name === "other"))
      ? new InputError(`${dataset.info.name}: ${error.message}`)
      : error;
  }
}

interface Finished {
  workspace: Workspace;
  run: Run;
  /** The workspaces of the run's further inputs, in order. */
  others: Workspace[];
  warnings: string[];
}

export function resultOf(
  { workspace, run, others, warnings }: Finished,
  ofDataset?: readonly string[],
): RunResult {
  const { analysis, parameters, result, workload } = run;
  const { name, rows, credit } = workspace.info;
  const where = workload.rules.map(({ expression }) => expression);
  const origin = [
    `${name}: ${describeAccount(rows)}.`,
    ...(where.length > 0
      ? [`The filter keeps ${counted(workload.jobs.count, "job")}: ${where.join("; ")}`]
      : []),
  ];
  const copies = Object.entries(result.columns).map(([name, { values }]) => [name, values.slice()]);
  return {
    analysis: analysis.id as AnalysisId,
    parameters: structuredClone(parameters) as RunResult["parameters"],
    values: { ...result.values } as RunResult["values"],
    tables: Object.fromEntries(result.tables.map((table) => [table.id, rowsForScripts(table)])),
    columns: Object.fromEntries(copies),
    notes: [...origin, ...warnings, ...result.notes],
    dataset: datasetOf(workspace, ofDataset && [...ofDataset]),
    summary() {
      const settings = describeParameters(analysis, parameters);
      const hidden = analysis.hides?.(parameters) ?? [];
      return {
        heading: [
          analysis.title + (settings.length > 0 ? ` (${settings.join(", ")})` : ""),
          ...origin,
          ...(credit ? [`Credit for the log: ${credit.replaceAll("\n", " ")}`] : []),
        ],
        values: Object.entries(analysis.values)
          .filter(([name]) => !hidden.includes(name))
          .map(([name, { label, unit }]) => [
            label,
            formatValue(result.values[name], unit, workload.jobs.clock),
          ]),
        tables: result.tables,
        notes: result.notes,
      };
    },
    figures: async () => Object.fromEntries(drawnFigures(await allPages(workspace, run))),
    allTables: async () => Object.fromEntries(tablesOf(await allPages(workspace, run), run)),
    async *files(options = {}) {
      checkOptions(options, ["format", "data", "venue", "onWarning"]);
      checkChoice("data", options.data ?? "csv", ["csv", "parquet"]);
      checkVenue(options.venue ?? "ieee");
      checkChoice("format", options.format ?? "svg", ["svg", "pdf"]);
      yield* (await import("./export/run-files")).runFiles(workspace, run, others, options);
    },
  };
}
