import type { Analysis } from "../contracts/analysis";
import { describeParameters, resolveParameters } from "../contracts/parameters";
import { analysisById } from "../project/catalogue";
import type { Run } from "../project/runs";
import { computeHere, type Workspace } from "../project/workspace";
import { didYouMean, InputError, UsageError } from "../trace/errors";
import { counted, formatValue } from "../trace/format";
import { describeAccount } from "../trace/row-account";
import type { OpenOptions } from "./import-options";
import { openBeside, openWorkspace } from "./open";
import { aligned, tableText } from "./text";

export interface Reporting {
  json?: boolean;
  out?: string;
  format: "svg" | "pdf";
}

interface Options extends OpenOptions, Reporting {
  input?: [string, string][];
  set?: [string, string][];
}

interface Finished {
  workspace: Workspace;
  run: Run;
  /** Those of the run's further inputs, in order. */
  others: Workspace[];
  warnings: string[];
}

export async function run(analysisId: string, files: string[], options: Options): Promise<void> {
  const analysis = analysisById(analysisId);
  const parameters = Object.fromEntries(options.set ?? []);
  // A mistyped parameter should not have to wait for a large file.
  resolveParameters(analysis, parameters);
  const { first, others } = sortedInputs(analysis, options.input ?? []);
  const opening = { ...options, mergesSeries: analysis.study !== undefined };
  const { workspace, warnings } = await openWorkspace(
    [...files, ...first],
    opening,
    analysis.takes,
  );
  const inputs: [string, Workspace][] = [];
  for (const [name, file] of others) {
    const opened = await openBeside(file, opening, workspace, name === "other");
    inputs.push([name, opened.workspace]);
    warnings.push(...opened.warnings.map((warning) => `${file}: ${warning}`));
  }
  const { name } = workspace.info;
  let finished: Run;
  try {
    const plan = workspace.plan(
      analysisId,
      parameters,
      inputs.map(([name, other], i) => other.asInput(name, `${i}`)),
    );
    finished = workspace.addRun(plan, await computeHere(plan));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
  }
  await reportRun(
    { workspace, run: finished, others: inputs.map(([, other]) => other), warnings },
    options,
  );
}

/** Prints a run, and writes its files. */
export async function reportRun(
  { workspace, run, others, warnings }: Finished,
  { json, out, format }: Reporting,
): Promise<void> {
  if (out) await (await import("./outputs")).writeOutputs(out, format, workspace, run, others);
  const { name, rows } = workspace.info;
  const where = run.workload.rules.map(({ expression }) => expression);
  const kept = `--where keeps ${counted(workspace.jobs.count, "job")}: ${where.join("; ")}`;
  const origin = [`${name}: ${describeAccount(rows)}.`, ...(where.length > 0 ? [kept] : [])];
  console.log(json ? asJson(run, [...origin, ...warnings]) : asText(workspace, run, origin));
}

/** The files of the analysis's first input, and each other input's name and file. */
function sortedInputs(analysis: Analysis, inputs: [string, string][]) {
  const names = Object.keys(analysis.inputs);
  const stray = inputs.find(([name]) => !names.includes(name));
  if (stray)
    throw new UsageError(
      `${analysis.id} has no input ${stray[0]}. ${didYouMean(stray[0], names)}Its inputs are: ${names.join(", ")}.`,
    );
  return {
    first: inputs.flatMap(([name, file]) => (name === names[0] ? file : [])),
    others: inputs.filter(([name]) => name !== names[0]),
  };
}

function asJson({ analysis, parameters, result }: Run, origin: string[]): string {
  const tables = Object.fromEntries(result.tables.map(({ id, rows }) => [id, rows]));
  const notes = [...origin, ...result.notes];
  return JSON.stringify(
    { analysis: analysis.id, parameters, values: result.values, tables, notes },
    null,
    2,
  );
}

function asText(
  { jobs, info }: Workspace,
  { analysis, parameters, result }: Run,
  origin: string[],
): string {
  const settings = describeParameters(analysis, parameters);
  const credit = info.credit ? [`Credit for the log: ${info.credit.replaceAll("\n", " ")}`] : [];
  const hidden = analysis.hides?.(parameters) ?? [];
  const values = Object.entries(analysis.values)
    .filter(([name]) => !hidden.includes(name))
    .map(([name, { label, unit }]) => [label, formatValue(result.values[name], unit, jobs.clock)]);
  return [
    [
      analysis.title + (settings.length > 0 ? ` (${settings.join(", ")})` : ""),
      ...origin,
      ...credit,
    ].join("\n"),
    aligned(values, (column) => column > 0),
    ...result.tables.map(tableText),
    result.notes.join("\n"),
  ]
    .join("\n\n")
    .trimEnd();
}
