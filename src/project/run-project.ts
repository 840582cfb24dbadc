import { reportInputs } from "../analyses/report/declaration";
import type { Parameters } from "../contracts/analysis";
import { didYouMean, InputError, messageOf, UsageError } from "../trace/errors";
import { namesIn } from "../trace/expression/parse";
import { type AnalysisId, analysisById } from "./catalogue";
import { type Dataset, datasetOf, ruleOf, warningsOf, workspaceIn } from "./dataset";
import { nameOf, type Source } from "./disk";
import { definitionsOf, type OpenOptions, open } from "./open";
import { checkRequest, type RunResult, run } from "./run";
import type { Computed, Project, SavedReport } from "./saved";
import { type FoundProject, findProject, openSource } from "./saved-project";
import { chosenSource, openedFor, requestIn, sourceOf } from "./saved-request";
import type { Workspace } from "./workspace";

export interface RunProjectOptions extends Omit<OpenOptions, "analysis"> {
  /** The files of a new log, for a saved report. The options for reading apply to these. */
  logs?: Source[];
  /** They take the place of the saved ones. */
  parameters?: Parameters;
  /** By an input's name, files in place of the saved ones. By a source's name, where its file is. */
  inputs?: Record<string, Source | Source[]>;
  /** The name of a saved report, of several. */
  report?: string;
  /** The name or hash of a trace, of several. */
  source?: string;
  /** Lets the project's own code run, with all your rights. Read it first. */
  allowCode?: boolean;
}

/** What an analysis is run on and with, before the caller's changes. */
interface Opened {
  workspace: Workspace;
  parameters: Parameters;
  inputs: { name: string; workspace: Workspace }[];
  warnings: readonly string[];
}

/**
 * Runs an analysis as a project has it: on its trace, under its rules and computed columns. A saved
 * report brings its own, and may run on a new log.
 */
export async function runProject(
  id: string,
  file: Source,
  options: RunProjectOptions = {},
): Promise<RunResult> {
  const { logs = [], parameters = {}, inputs = {}, report: wanted, source, ...rest } = options;
  const { where = [], define = {}, allowCode, onWarning, spellOption, ...reading } = rest;
  const [first, ...further] = Object.keys(analysisById(id).inputs);
  const { [first]: moreLogs = [], ...named } = inputs;
  const given = Object.entries(named).filter(([name]) => further.includes(name));
  const traces = Object.entries(named).flatMap(([name, files]) =>
    further.includes(name) ? [] : [files].flat().map((each) => [name, each]),
  );
  const finding = { inputs: Object.fromEntries(traces), allowCode, onWarning, spellOption };
  const found = await findProject(file, finding, { acceptsChanged: true });
  const newLog = [logs, moreLogs].flat();
  const report = chosenReport(id, nameOf(file), found.project, options);
  checkRequest(id, report ? { ...report.parameters, ...parameters } : {});
  if (newLog.length > 0 && !report)
    throw new UsageError(
      id === "report"
        ? `${nameOf(file)} has no saved report to run on a new log. In Report, click Save report, and save the project again.`
        : `Only a saved report runs on a new log. For ${id}, name either the project or the log.`,
    );
  if (newLog.length === 0 && Object.values(reading).some((value) => value !== undefined))
    throw new UsageError(
      `The traces of ${nameOf(file)} are read as it says. Leave out the options for reading files.`,
    );

  const isSaved = ({ name }: { name: string }) => !Object.hasOwn(named, name);
  let opened: Opened;
  if (report) {
    const zone = reading.zone ?? report.zone;
    const log = await (newLog.length > 0
      ? open(newLog, { ...reading, zone, analysis: "report", onWarning, spellOption })
      : ownLog(found, options));
    opened = {
      workspace: workspaceIn(log),
      parameters: { ...report.parameters, ...parameters },
      inputs: [],
      warnings: [...log.warnings, ...applyReport(workspaceIn(log), report, options)],
    };
    for (const { name, source } of reportInputs(report).filter(isSaved))
      opened.inputs.push({
        name,
        workspace: await openSource(sourceOf(found.project, source), found),
      });
  } else opened = await asSaved(id, found, options, isSaved);

  const { workspace, warnings } = opened;
  const { computed, rules } = workspace.state;
  workspace.setComputed(
    [...computed, ...definitionsOf(define)],
    [...rules, ...[where].flat().map(ruleOf)],
  );
  const saved = further.map((name) => [
    name,
    opened.inputs.filter((each) => each.name === name).map((each) => datasetOf(each.workspace)),
  ]);
  return run(id as AnalysisId, datasetOf(workspace, [...warnings]), opened.parameters, {
    inputs: Object.fromEntries([...saved, ...given]),
    onWarning,
  });
}

function chosenReport(
  id: string,
  file: string,
  { reports = [] }: Project,
  { report: wanted, spellOption }: RunProjectOptions,
): SavedReport | undefined {
  if (id !== "report") {
    if (wanted === undefined) return undefined;
    throw new UsageError(`A saved report is run by the analysis report, and not by ${id}.`);
  }
  if (wanted === undefined && reports.length <= 1) return reports[0];
  const report = reports.find(({ name }) => name === wanted);
  if (report) return report;
  const names = reports.map(({ name }) => name);
  const problem =
    wanted === undefined
      ? `${file} has several saved reports. `
      : `${file} has no saved report ${wanted}. ${didYouMean(wanted, names)}`;
  const choices = names.map((name) => `${spellOption?.("report") ?? "report:"} "${name}"`);
  throw new UsageError(
    problem + (names.length > 0 ? `Choose with ${choices.join(" or ")}.` : "It has none."),
  );
}

async function ownLog(found: FoundProject, options: RunProjectOptions): Promise<Dataset> {
  const { project } = found;
  const sources = project.sources.filter(({ kind = "jobs", closed }) => kind === "jobs" && !closed);
  if (sources.length === 0)
    throw new InputError("The project has no job trace. Name a log after the project.");
  const source = chosenSource({ ...project, sources }, "report", {
    source: options.source,
    spellOption: options.spellOption,
  });
  const log = datasetOf(await openSource(source, found));
  for (const warning of log.warnings) options.onWarning?.(`${source.name}: ${warning}`);
  return log;
}

/** Sets the report's columns and rules. Those that use a run are left out, with a warning each. */
function applyReport(
  workspace: Workspace,
  { name, computed = [], rules }: SavedReport,
  { onWarning }: RunProjectOptions,
): string[] {
  const leftOut: string[] = [];
  const carriesOver = (each: Computed) => {
    // Cluster 3 of one log is not cluster 3 of another, nor is job 3.
    const usesRun =
      each.table !== undefined ||
      namesIn(each.expression).some((field) => field.includes(".") || leftOut.includes(field));
    if (usesRun) leftOut.push(each.name);
    return !usesRun;
  };
  try {
    workspace.setComputed(
      computed.filter(carriesOver),
      [...rules.filter(({ enabled }) => enabled).filter(carriesOver), ...workspace.state.rules],
      { isStored: true },
    );
  } catch (error) {
    throw new InputError(
      `A rule or a column of the saved report "${name}" does not fit ${workspace.info.name}. ${messageOf(error)}`,
    );
  }
  const warnings = leftOut.map(
    (each) => `"${each}" uses a run's column or a joined one, and is left out.`,
  );
  for (const warning of warnings) onWarning?.(warning);
  return warnings;
}

async function asSaved(
  id: string,
  found: FoundProject,
  options: RunProjectOptions,
  isSaved: (input: { name: string }) => boolean,
): Promise<Opened> {
  const { source, spellOption, parameters: given = {}, onWarning } = options;
  const analysis = analysisById(id);
  const request = await requestIn(
    found,
    analysis,
    { source, spellOption, parameters: given },
    isSaved,
  );
  const { inputs } = request;
  const { workspace, others } = await openedFor(request, found);
  const warnings = warningsOf(workspace);
  for (const warning of warnings) onWarning?.(`${workspace.info.name}: ${warning}`);
  // A live view keeps no resource of its own, and follows the trace's switch.
  const { display } = sourceOf(found.project, request.source);
  const followsSwitch = analysis.keeps === "live" && "resource" in request.parameters;
  const resource = given.resource ?? display?.resource ?? workspace.state.resources[0];
  return {
    workspace,
    parameters: { ...request.parameters, ...(followsSwitch && { resource }) },
    inputs: inputs.map(({ name }, i) => ({ name, workspace: others[i] })),
    warnings,
  };
}
