import { analysisById } from "../analysis/catalogue";
import type { Run } from "../project/runs";
import { computeHere, type Workspace } from "../project/workspace";
import type { Analysis } from "../result/analysis";
import { counted, formatValue } from "../result/format";
import { describeParameters, resolveParameters } from "../result/parameters";
import { describeAccount } from "../result/row-account";
import { InputError, UsageError } from "../trace/errors";
import type { OpenOptions } from "./import-options";
import { openWorkspace } from "./open";
import { aligned, tableText } from "./text";

interface Options extends OpenOptions {
  input?: [string, string][];
  set?: [string, string][];
  json?: boolean;
  out?: string;
  format: "svg" | "pdf";
}

export async function run(analysisId: string, files: string[], options: Options): Promise<void> {
  const analysis = analysisById(analysisId);
  const parameters = resolveParameters(analysis, Object.fromEntries(options.set ?? []));
  const inputs = [...files, ...namedInputs(analysis, options.input ?? [])];
  const { workspace, warnings } = await openWorkspace(inputs, options, analysis.takes);
  const { name, rows } = workspace.info;
  let finished: Run;
  try {
    const plan = workspace.plan(analysisId, parameters);
    finished = workspace.addRun(plan, await computeHere(plan));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
  }
  if (options.out)
    await (await import("./outputs")).writeOutputs(
      options.out,
      options.format,
      workspace,
      finished,
    );

  const kept = `--where keeps ${counted(workspace.jobs.count, "job")}: ${options.where?.join("; ")}`;
  const origin = [`${name}: ${describeAccount(rows)}.`, ...(options.where ? [kept] : [])];
  console.log(
    options.json ? asJson(finished, [...origin, ...warnings]) : asText(workspace, finished, origin),
  );
}

function namedInputs(analysis: Analysis, inputs: [string, string][]): string[] {
  return inputs.map(([name, file]) => {
    if (Object.hasOwn(analysis.inputs, name)) return file;
    const names = Object.keys(analysis.inputs).join(", ");
    throw new UsageError(`${analysis.id} has no input ${name}. Its inputs are: ${names}.`);
  });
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
  const values = Object.entries(analysis.values).map(([name, { label, unit }]) => [
    label,
    formatValue(result.values[name], unit, jobs.clock),
  ]);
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
