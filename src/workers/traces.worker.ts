import { expose, proxy } from "comlink";
import { type JobQuery, jobPage, jobsCsv } from "../project/job-rows";
import type { Rule, WorkspaceState } from "../project/state";
import { Workspace } from "../project/workspace";
import type { Parameters, Result, Viewport } from "../result/analysis";
import { buffersOf } from "../trace/columns";
import { matching } from "../trace/expression/evaluate";
import type { Clause } from "../trace/selection";
import type { Trace } from "../trace/trace";
import type { Analyst } from "./analysis.worker";
import analysisUrl from "./analysis.worker?worker&url";
import type { Loader, Source } from "./loader.worker";
import loaderUrl from "./loader.worker?worker&url";
import { Pool } from "./pool";
import type { OnProgress } from "./progress";
import { inWorker } from "./spawn";

const COPIES_BUDGET_BYTES = 2 ** 29;

/** Owns every open trace. It hands slow work to other workers, so that it can always answer a brush. */
class Traces {
  readonly #workspaces = new Map<number, Workspace>();
  readonly #tasks = new Map<number, AbortController>();
  readonly #pool = new Pool(Math.max(2, navigator.hardwareConcurrency - 1), COPIES_BUDGET_BYTES);

  /** The trace takes the task's id as its own. */
  open(task: number, source: Source, onProgress: OnProgress): Promise<WorkspaceState> {
    return this.#cancellable(task, async (signal) => {
      const report = proxy((share: number) => onProgress(share));
      const workspace = new Workspace(
        await inWorker<Loader, Trace>(loaderUrl, signal, (loader) => loader.load(source, report)),
      );
      this.#workspaces.set(task, workspace);
      return workspace.state;
    });
  }

  run(task: number, trace: number, analysisId: string, given: Parameters, onProgress: OnProgress) {
    return this.#cancellable(task, async (signal) => {
      const workspace = this.#workspace(trace);
      const plan = workspace.plan(analysisId, given);
      const { analysis, parameters, workload } = plan;
      const jobs = workload.jobs.pack(analysis.reads(parameters));
      const order = { analysisId, parameters, jobs, earlier: workspace.earlierModel(plan) };
      const bytes = buffersOf(jobs.columns).reduce((sum, buffer) => sum + buffer.byteLength, 0);
      const report = proxy((share: number) => onProgress(share));
      const result = await this.#pool.run(bytes, () =>
        inWorker<Analyst, Result>(analysisUrl, signal, (analyst) => analyst.run(order, report)),
      );
      const before = workspace.state.runs;
      const { label } = workspace.addRun(plan, result);
      return { label, replaced: before.some((run) => run.label === label), state: workspace.state };
    });
  }

  cancel(task: number): void {
    this.#tasks.get(task)?.abort(new Error("Cancelled."));
  }

  close(trace: number): void {
    this.#workspaces.delete(trace);
  }

  setRules(trace: number, rules: Rule[]): WorkspaceState {
    this.#workspace(trace).setRules(rules);
    return this.#workspace(trace).state;
  }

  removeRun(trace: number, label: string): WorkspaceState {
    this.#workspace(trace).removeRun(label);
    return this.#workspace(trace).state;
  }

  /** Throws, with the reason, if the expression cannot be applied to this trace. */
  check(trace: number, expression: string): void {
    matching(expression, this.#workspace(trace).jobs);
  }

  count(trace: number, clauses: Clause[]) {
    const workspace = this.#workspace(trace);
    const { selection, errors } = workspace.select(clauses);
    return { selected: selection.count(workspace.jobs.count), errors };
  }

  present(
    trace: number,
    analysisId: string,
    parameters: Parameters,
    clauses: Clause[],
    viewport: Viewport,
  ) {
    return this.#workspace(trace).present(analysisId, parameters, clauses, viewport);
  }

  page(trace: number, clauses: Clause[], query: JobQuery, offset: number, count: number) {
    const workspace = this.#workspace(trace);
    return jobPage(workspace.jobs, workspace.select(clauses).selection.mask, query, offset, count);
  }

  csv(trace: number, clauses: Clause[], query: JobQuery): Blob {
    const workspace = this.#workspace(trace);
    const pieces = jobsCsv(workspace.jobs, workspace.select(clauses).selection.mask, query);
    return new Blob(
      Array.from(pieces, (piece) => new Blob([piece])),
      { type: "text/csv" },
    );
  }

  #workspace(trace: number): Workspace {
    const workspace = this.#workspaces.get(trace);
    if (!workspace) throw new Error("That trace has been closed.");
    return workspace;
  }

  async #cancellable<T>(task: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    this.#tasks.set(task, controller);
    try {
      return await work(controller.signal);
    } finally {
      this.#tasks.delete(task);
    }
  }
}

export type { Traces };

expose(new Traces());
