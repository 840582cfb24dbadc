import { withUnits } from "../contracts/parameters";
import { analysisById } from "./catalogue";
import { sourcesIn } from "./document";
import { planRun } from "./planning";
import { resultKey } from "./results";
import { type Compute, type GivenInput, type Run, recipeOf } from "./runs";
import type { Recipe, RunRecipe, TraceSetup } from "./saved";
import { expressionsOf, Workspace } from "./workspace";

// A recipe says how a figure or a run was made. This file writes recipes and replays them.

/** The part of a recipe that a view supplies. The workspace adds the rest. */
export type FigureRequest = Omit<Recipe, keyof TraceSetup> & { uses?: string[] };

/** Finds an open dataset by its hash. */
export type WorkspaceOf = (source: string) => Workspace;

/** The enabled rules, with the columns and runs that they and the given expressions need. */
export function setupOf(
  workspace: Workspace,
  expressions: string[] = [],
  runs: Run[] = [],
): TraceSetup {
  const { rules } = workspace.workload;
  return { rules, ...workspace.dependenciesOf([...expressionsOf(rules), ...expressions], runs) };
}

/** Holds only the runs that the figure depends on, and only the clauses that apply. */
export function figureRecipe(
  workspace: Workspace,
  { uses = [], ...request }: FigureRequest,
): Recipe {
  const applied = workspace.select(request.selection).selection.clauses;
  const selection = applied.map((clause) => workspace.qualified(clause));
  const analysis = analysisById(request.analysis);
  const shown = analysis.keeps === "live" ? [] : workspace.runs.shownFor(analysis);
  const typed = Object.values(request.parameters).filter((value) => typeof value === "string");
  const mentioned = [...expressionsOf(selection), ...uses, ...typed];
  const inputs = analysis.readsOfInput ? shown.map(recipeOf)[0]?.inputs : request.inputs;
  return { ...request, ...setupOf(workspace, mentioned, shown), inputs, selection };
}

/** `source` is what a recipe calls this dataset. */
export function asInput(workspace: Workspace, name: string, source: string): GivenInput {
  const { info, jobs, results } = workspace;
  const recipeFor = (columns: string[]) => ({ name, source, ...setupOf(workspace, columns) });
  return {
    name,
    title: info.name,
    jobs,
    recipe: recipeFor([]),
    recipeFor,
    reading: results.reading,
  };
}

/** Repeats the setup's runs, replacing any with the same labels, then sets its columns and rules. */
export async function restore(
  workspace: Workspace,
  { computed = [], rules, runs }: TraceSetup,
  compute: Compute,
  workspaceOf: WorkspaceOf,
): Promise<void> {
  const finished: Run[] = [];
  for (const recipe of runs) finished.push(await rerun(workspace, recipe, compute, workspaceOf));
  for (const run of finished) workspace.runs.put(run);
  for (const source of sourcesIn({ computed })) {
    const table = workspaceOf(source)?.trace;
    if (table) workspace.tables.set(source, table);
  }
  workspace.setComputed(computed, rules, { isStored: true });
}

/** The same trace with other rules and runs. Results are shared, and the original is untouched. */
export async function fork(
  { trace, results, tables }: Workspace,
  setup: TraceSetup,
  compute: Compute,
  workspaceOf: WorkspaceOf,
): Promise<Workspace> {
  const copy = new Workspace(trace, results, tables);
  await restore(copy, setup, compute, workspaceOf);
  return copy;
}

/** The run that a recipe describes, with a result that is known or else computed. */
export async function rerun(
  workspace: Workspace,
  recipe: RunRecipe,
  compute: Compute,
  workspaceOf: WorkspaceOf,
): Promise<Run> {
  const original = await fork(workspace, { ...recipe, runs: recipe.needs }, compute, workspaceOf);
  const inputs: GivenInput[] = [];
  for (const input of recipe.inputs ?? []) {
    const other = await fork(workspaceOf(input.source), input, compute, workspaceOf);
    inputs.push(asInput(other, input.name, input.source));
  }
  const analysis = analysisById(recipe.analysis);
  const added = recipe.parts ? analysis.added?.(recipe.parameters, original.jobs) : {};
  const parameters = { ...added, ...withUnits(analysis, recipe.parameters) };
  const plan = planRun(original, recipe.analysis, parameters, inputs);
  const result =
    (await workspace.results.find(plan, recipe)) ??
    workspace.results.keep(plan, await compute(plan));
  const { key, rows, jobs } = plan.workload;
  const kept = rows ? workspace.all.subset(rows, jobs.cover) : workspace.all;
  const runJobs = key === workspace.workload.key ? workspace.jobs : kept;
  return {
    ...plan,
    workload: { ...plan.workload, jobs: runJobs },
    whole: workspace.all,
    label: recipe.label,
    colour: recipe.colour,
    result,
    key: resultKey(
      recipe,
      inputs.map(({ reading }) => reading),
    ),
  };
}
