import { blobOf } from "../formats/zip";
import { type JobQuery, jobPage, jobsCsv } from "../project/job-rows";
import { type Recipe, type Rule, type RunRecipe, SAMPLE_ID } from "../project/saved";
import type { WorkspaceState } from "../project/state";
import { type Sighting, Workspace } from "../project/workspace";
import type { Parameters, Viewport } from "../result/analysis";
import { InputError } from "../trace/errors";
import { matching } from "../trace/expression/evaluate";
import type { Clause } from "../trace/selection";
import type { Source } from "./loader.worker";
import type { OnProgress } from "./progress";
import type { Tasks } from "./tasks";

/** Owns every open trace, by its hash. Slow work goes to other workers, so that a brush is always answered. */
export class Traces {
  readonly #workspaces = new Map<string, Workspace>();
  readonly #tasks: Tasks;

  constructor(tasks: Tasks) {
    this.#tasks = tasks;
  }

  workspace(trace: string): Workspace {
    const workspace = this.#workspaces.get(trace);
    if (!workspace) throw new InputError("Its trace is not open.");
    return workspace;
  }

  /** A file that is open already keeps its rules and runs. */
  open(task: number, source: Source, onProgress: OnProgress) {
    return this.#tasks.run(task, onProgress, async ({ withLoader }) => {
      const [trace, id] = await Promise.all([
        withLoader((loader, report) => loader.load(source, report)),
        source === "sample" ? SAMPLE_ID : withLoader((loader) => loader.hash(source)),
      ]);
      if (!this.#workspaces.has(id)) this.#workspaces.set(id, new Workspace(trace));
      return { id, state: this.workspace(id).state };
    });
  }

  run(task: number, trace: string, analysisId: string, given: Parameters, onProgress: OnProgress) {
    return this.#tasks.run(task, onProgress, async ({ compute }) => {
      const workspace = this.workspace(trace);
      const plan = workspace.plan(analysisId, given);
      const result = await compute(plan, workspace.earlierModel(plan));
      const before = workspace.state.runs;
      const { label } = workspace.addRun(plan, result);
      return { label, replaced: before.some((run) => run.label === label), state: workspace.state };
    });
  }

  /** With an `analysis`, its other runs are removed, so that its view shows just these. */
  restore(
    task: number,
    trace: string,
    wanted: { rules: Rule[]; runs: RunRecipe[]; analysis?: string },
    onProgress: OnProgress,
  ) {
    return this.#tasks.run(task, onProgress, async ({ compute }) => {
      const workspace = this.workspace(trace);
      await workspace.restore(wanted, compute);
      for (const { label, analysis, pinned } of workspace.state.runs) {
        if (
          analysis === wanted.analysis &&
          !pinned &&
          !wanted.runs.some((run) => run.label === label)
        )
          workspace.removeRun(label);
      }
      return workspace.state;
    });
  }

  cancel(task: number): void {
    this.#tasks.cancel(task);
  }

  close(trace: string): void {
    this.#workspaces.delete(trace);
  }

  setRules(trace: string, rules: Rule[]): WorkspaceState {
    this.workspace(trace).setRules(rules);
    return this.workspace(trace).state;
  }

  removeRun(trace: string, label: string): WorkspaceState {
    this.workspace(trace).removeRun(label);
    return this.workspace(trace).state;
  }

  /** Throws, with the reason, if the expression cannot be applied to this trace. */
  check(trace: string, expression: string): void {
    matching(expression, this.workspace(trace).jobs);
  }

  count(trace: string, clauses: Clause[]) {
    const workspace = this.workspace(trace);
    const { selection, errors } = workspace.select(clauses);
    return { selected: selection.count(workspace.jobs.count), errors };
  }

  present(
    trace: string,
    analysisId: string,
    parameters: Parameters,
    clauses: Clause[],
    viewport: Viewport,
  ) {
    return this.workspace(trace).present(analysisId, parameters, clauses, viewport);
  }

  recipe(sighting: Sighting): Recipe {
    return this.workspace(sighting.source).recipe(sighting);
  }

  page(trace: string, clauses: Clause[], query: JobQuery, offset: number, count: number) {
    const workspace = this.workspace(trace);
    return jobPage(workspace.jobs, workspace.select(clauses).selection.mask, query, offset, count);
  }

  csv(trace: string, clauses: Clause[], query: JobQuery): Blob {
    const workspace = this.workspace(trace);
    return blobOf(jobsCsv(workspace.jobs, workspace.select(clauses).selection.mask, query));
  }
}
