import { type Parameters, runsOn } from "../contracts/analysis";
import { bareDurations, resolveParameters } from "../contracts/parameters";
import { keyOf } from "../math/cache-key";
import { InputError } from "../trace/errors";
import { NOUNS } from "../trace/format";
import { analysisById } from "./catalogue";
import { withNamedCode } from "./own-code";
import { resultKeyOf } from "./results";
import { placeRun, sameParameters } from "./run-list";
import {
  type GivenInput,
  inputsRead,
  type KeptResult,
  type Plan,
  type Run,
  recipeOf,
} from "./runs";
import { expressionsOf, type Workspace } from "./workspace";

// From a request to a plan, and from its result to a run of the workspace.

/** Fixes what a run will work on, so that it can be computed elsewhere and handed to `addRun`. */
export function planRun(
  workspace: Workspace,
  analysisId: string,
  given: Parameters,
  inputs: GivenInput[] = [],
): Plan {
  const { info, all: whole, workload } = workspace;
  const analysis = analysisById(analysisId);
  if (!runsOn(analysis, info.kind)) {
    const needed = NOUNS[analysis.takes?.[0] ?? "jobs"].whole;
    throw new InputError(
      `It is a ${NOUNS[info.kind].whole}, and ${analysis.id} needs a ${needed}. The analysis columns describes any file.`,
    );
  }
  const suited = analysis.suitedTo?.(workload.jobs, given) ?? given;
  const parameters = resolveParameters(analysis, withNamedCode(analysis, suited));
  const bare = bareDurations(analysis, given);
  if (bare.length > 0) analysis.checkBare?.(workload.jobs, parameters, bare);
  const { rules } = workload;
  const read = [...expressionsOf(rules), ...analysis.reads(parameters, whole)];
  const { computed, runs: needs } = workspace.dependenciesOf(read);
  return {
    analysis,
    parameters,
    workload: { ...workload, computed, needs },
    title: info.name,
    whole,
    rules,
    inputs: inputs.map((input) => {
      const columns = analysis.readsOfInput?.(input.jobs, parameters);
      return columns ? { ...input, recipe: input.recipeFor(columns) } : input;
    }),
  };
}

/** The result of an earlier execution, if any. A repeated experiment so keeps its stored parts. */
export function knownResult(
  { results, runs }: Workspace,
  plan: Plan,
): Promise<KeptResult | undefined> {
  return results.find(plan, runs.of(plan.analysis).map(recipeOf).at(-1));
}

/** The model of an earlier run that this plan only refines. */
export function earlierModel({ runs }: Workspace, plan: Plan): unknown {
  const { analysis, parameters, workload } = plan;
  const inputsOf = (each: Plan) => keyOf(inputsRead(each).map(({ jobs }) => jobs)).text;
  const refines = (run: Run) =>
    inputsOf(run) === inputsOf(plan) &&
    run.workload.key === workload.key &&
    JSON.stringify(run.workload.computed) === JSON.stringify(workload.computed) &&
    sameParameters(run.parameters, parameters, analysis.refinements);
  return analysis.refinements && runs.of(analysis).findLast(refines)?.result.model;
}

/** Caches the result, and returns a run with a provisional label and colour. */
export function finishedRun({ results }: Workspace, plan: Plan, result: KeptResult): Run {
  results.keep(plan, result);
  return { ...plan, label: plan.analysis.id, colour: 0, result, key: resultKeyOf(plan) };
}

/** Adds a run to the workspace, replacing any that it supersedes. */
export function addRun(workspace: Workspace, plan: Plan, result: KeptResult): Run {
  const { replaced, ...place } = placeRun(plan.analysis, plan.parameters, workspace.state.runs);
  const run = { ...finishedRun(workspace, plan, result), ...place };
  workspace.setRuns([...workspace.runs.all.filter(({ label }) => !replaced.includes(label)), run]);
  return run;
}
