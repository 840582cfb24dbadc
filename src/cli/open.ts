import { meansTheSame } from "../analyses/compare/carried";
import { importFiles, type Problem } from "../formats/import";
import { Workspace } from "../project/workspace";
import { InputError, UsageError } from "../trace/errors";
import { parseExpression } from "../trace/expression/parse";
import { counted } from "../trace/format";
import { describeLines } from "../trace/row-account";
import type { DatasetKind, RowTally } from "../trace/trace";
import { filesAt } from "./files";
import { type OpenOptions, remedyFor, settingsOf } from "./import-options";

const NAMES_LISTED = 4;

interface Opening extends OpenOptions {
  /** Several series become one dataset without being asked to. */
  mergesSeries?: boolean;
}

export const describeProblem = ({ message, doubt }: Problem) =>
  doubt ? `${message} ${remedyFor(doubt)}` : message;

/** Opens the files as one dataset, with a rule for each `--where`, and prints its warnings. */
export async function openWorkspace(
  paths: string[],
  options: Opening,
  wanted: DatasetKind[] = ["jobs"],
): Promise<{ workspace: Workspace; warnings: string[] }> {
  const { where = [], define = [], merge } = options;
  if (paths.length === 0) throw new UsageError("Name a file or a folder, or - for standard input.");
  // A mistyped option should not have to wait for a large file.
  for (const expression of [...where, ...define.map(([, formula]) => formula)])
    parseExpression(expression);
  const settings = settingsOf(options);
  const files = (await Promise.all([...new Set(paths)].map(filesAt))).flat();
  const { datasets, problems } = await importFiles(files, { settings, merge });
  // A stray file in a folder or an archive is no reason to stop. One that was asked for by name is,
  // and so is a log that lacks only an answer.
  const isFatal = ({ members, doubt }: Problem) =>
    (doubt && doubt.about !== "columns") ||
    members.some(({ file, entry }) => !entry && !files[file].isInFolder);
  if (datasets.length === 0 || problems.some(isFatal))
    throw new InputError(problems.map(describeProblem).join("\n"));

  const traces = datasets.map(({ trace }) => trace);
  const fitting = traces.filter(({ info }) => wanted.includes(info.kind));
  const [trace, ...others] = fitting.length > 0 ? fitting : traces;
  if (others.length > 0 && trace.info.kind === "series" && options.mergesSeries && !merge)
    return openWorkspace(paths, { ...options, merge: true }, wanted);
  if (others.length > 0) {
    const names = [trace, ...others].slice(0, NAMES_LISTED).map(({ info }) => info.name);
    const remedy = ["jobs", "series"].includes(trace.info.kind) && !merge ? ", or add --merge" : "";
    throw new InputError(
      `The files hold ${others.length + 1} different logs or series, not parts of one: ${names.join("; ")}. Name one of them${remedy}.`,
    );
  }
  const workspace = new Workspace(trace);
  workspace.setComputed(
    define.map(([name, expression]) => ({ name, expression })),
    where.map((expression) => ({ name: expression, expression, enabled: true })),
  );

  const passedOver = [
    ...problems.map(describeProblem),
    ...traces
      .filter((each) => each !== trace)
      .map(({ info }) => `${info.name} is of another kind, and is not used.`),
  ];
  for (const warning of passedOver) console.error(warning);
  printWarnings(workspace);
  return { workspace, warnings: [...passedOver, ...warningsOf(workspace)] };
}

export function warningsOf({ info: { rows, warnings }, jobs }: Workspace): string[] {
  const fate = (verb: string) => (tally: RowTally) =>
    `${verb} ${counted(tally.count, "row")} (${tally.reason}): ${describeLines(tally, rows)}.`;
  return [
    ...rows.leftOut.map(fate("Left out")),
    ...rows.folded.map(fate("Folded")),
    ...warnings,
    ...(jobs.count === 0 ? ["No job matches --where."] : []),
  ];
}

export function printWarnings(workspace: Workspace): void {
  for (const warning of warningsOf(workspace)) console.error(`${workspace.info.name}: ${warning}`);
}

/** Opens a further input. A dataset of the first one's kind gets its rules and computed columns. */
export async function openBeside(
  path: string,
  { zone, dateOrder, decimal, status, mergesSeries }: Opening,
  first: Workspace,
  isAnotherLog: boolean,
) {
  const opened = await openWorkspace([path], { zone, dateOrder, decimal, status, mergesSeries });
  const { computed, rules, info } = first.state;
  const { workspace, warnings } = opened;
  if (workspace.info.kind !== info.kind) return opened;
  const foreign = rules.filter(
    ({ expression }) => isAnotherLog && !meansTheSame(expression, first.jobs, workspace.jobs),
  );
  for (const { name } of foreign) {
    const warning = `--where '${name}' is not applied to it, since each log has its own numbers for users, queues and jobs.`;
    warnings.push(warning);
    console.error(`${workspace.info.name}: ${warning}`);
  }
  workspace.setComputed(
    computed,
    rules.filter((rule) => !foreign.includes(rule)),
  );
  return opened;
}
