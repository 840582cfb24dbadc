import { analysisById } from "../analysis/catalogue";
import { intersection } from "../math/mask";
import { indicesWhere } from "../math/order";
import type { Parameters, Presentation, Result, Shown, Viewport } from "../result/analysis";
import { resolveParameters } from "../result/parameters";
import { UsageError } from "../trace/errors";
import { matching } from "../trace/expression/evaluate";
import { renameFields, usesRun } from "../trace/expression/parse";
import { DERIVED, Jobs } from "../trace/jobs";
import type { Clause, Selection } from "../trace/selection";
import type { Trace, TraceInfo } from "../trace/trace";
import { type Plan, type Run, Runs, sameParameters, type Workload } from "./runs";
import { Selector } from "./selector";
import type { FieldState, Rule, WorkspaceState } from "./state";

/** One open trace, with its rules and its runs. */
export class Workspace {
  readonly info: TraceInfo;
  readonly #all: Jobs;
  readonly #runs: Runs;
  readonly #selector: Selector;
  #rules: Rule[] = [];
  #workload: Workload;

  constructor({ info, jobs }: Trace) {
    this.info = info;
    this.#all = new Jobs(jobs);
    this.#runs = new Runs(this.#all, (label) => this.#isPinned(label));
    this.#selector = new Selector(this.#all);
    this.#workload = this.#workloadUnder([]);
  }

  /** The jobs that the rules leave. */
  get jobs(): Jobs {
    return this.#workload.jobs;
  }

  /** Changes nothing if a rule cannot be applied. */
  setRules(rules: Rule[]): void {
    const qualify = (name: string) => {
      const run = this.#runs.latestWith(name);
      return run ? `${run.label}.${name}` : name;
    };
    const pinning = rules.map((rule) => ({
      ...rule,
      expression: renameFields(rule.expression, qualify),
    }));
    this.#workload = this.#workloadUnder(pinning);
    this.#rules = pinning;
  }

  /** Fixes what a run will work on, so that it can be computed elsewhere and handed to `addRun`. */
  plan(analysisId: string, given: Parameters): Plan {
    const analysis = analysisById(analysisId);
    return { analysis, parameters: resolveParameters(analysis, given), workload: this.#workload };
  }

  /** The model of an earlier run that this plan only refines. */
  earlierModel({ analysis, parameters, workload }: Plan): unknown {
    const refines = (run: Run) =>
      run.workload.key === workload.key &&
      sameParameters(run.parameters, parameters, analysis.refinements);
    return analysis.refinements && this.#runs.of(analysis).findLast(refines)?.result.model;
  }

  addRun(plan: Plan, result: Result): Run {
    this.#selector.forget();
    return this.#runs.add(plan, result);
  }

  removeRun(label: string): void {
    if (this.#isPinned(label))
      throw new UsageError(`A rule uses the run ${label}. Remove the rule first.`);
    this.#selector.forget();
    this.#runs.remove(label);
  }

  /** The selection within the workload. */
  select(clauses: Clause[]) {
    const { selection, errors } = this.#selector.select(clauses);
    return { selection: this.#within(this.#workload, selection), errors };
  }

  /** A live analysis takes the given parameters; any other shows its finished runs. */
  async present(
    analysisId: string,
    given: Parameters,
    clauses: Clause[],
    viewport: Viewport,
  ): Promise<Presentation> {
    const { run, present } = await analysisById(analysisId).load();
    const plan = this.plan(analysisId, given);
    const { analysis, parameters } = plan;
    let runs = this.#runs.of(analysis).sort((a, b) => a.colour - b.colour);
    if (analysis.keeps === "latest") runs = this.#runs.of(analysis).slice(-1);
    if (analysis.keeps === "live") {
      const { jobs } = this;
      jobs.requireAny();
      const result = jobs.memo(
        analysis,
        "result",
        () => run(jobs, parameters, {}),
        JSON.stringify(parameters),
      );
      runs = [{ ...plan, label: analysis.id, colour: 0, result }];
    }
    if (runs.length === 0) return { figures: [], tables: [], stats: [] };
    const { selection } = this.#selector.select(clauses);
    const shown = runs.map(
      ({ workload, ...rest }): Shown => ({
        ...rest,
        jobs: workload.jobs,
        selection: this.#within(workload, selection),
      }),
    );
    return present(shown, viewport);
  }

  get state(): WorkspaceState {
    return {
      info: this.info,
      clock: this.#all.clock,
      traceJobs: this.#all.count,
      workloadJobs: this.jobs.count,
      fields: this.#fields(),
      rules: this.#rules,
      runs: this.#runs.all.map(({ label, analysis, parameters, colour, result, workload }) => ({
        label,
        analysis: analysis.id,
        parameters,
        colour,
        notes: result.notes,
        outOfDate: workload.key !== this.#workload.key,
        pinned: this.#isPinned(label),
      })),
    };
  }

  #fields(): FieldState[] {
    const stored = this.#all.names().flatMap((key): FieldState[] => {
      const column = this.#all.find(key);
      if (!column) return [];
      const unit = column.kind === "text" ? "text" : column.unit;
      return [{ key, label: column.label, unit, alias: this.#runs.latestWith(key) !== undefined }];
    });
    const derived = Object.entries(DERIVED).map(([key, { label, unit }]) => ({
      key,
      label,
      unit,
      alias: false,
    }));
    return [...stored, ...derived];
  }

  #workloadUnder(rules: Rule[]): Workload {
    const expressions = rules.filter((rule) => rule.enabled).map((rule) => rule.expression);
    const mask = intersection(expressions.map((expression) => matching(expression, this.#all)));
    const rows = indicesWhere(this.#all.count, (row) => !mask || mask[row]);
    return { key: expressions.toSorted().join("\n"), rows, jobs: this.#all.subset(rows) };
  }

  #within({ jobs, rows }: Workload, selection: Selection): Selection {
    return jobs.memo(selection, "within", () => selection.subset(rows));
  }

  #isPinned(label: string): boolean {
    return this.#rules.some((rule) => usesRun(rule.expression, label));
  }
}
