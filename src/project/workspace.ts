import { type Parameters, perform, type Shown } from "../contracts/analysis";
import { bareDurations, resolveParameters, withUnits } from "../contracts/parameters";
import { cutsOf } from "../figures/brush";
import type { Figure } from "../figures/figure";
import { type Presentation, presentationOf, type Viewport } from "../figures/presentation";
import { chosenIn, intersection } from "../math/mask";
import { allIndices } from "../math/order";
import type { Cut } from "../query/brushed";
import type { Clause } from "../query/selection";
import { Selector } from "../query/selector";
import { InputError, messageOf } from "../trace/errors";
import { matching } from "../trace/expression/evaluate";
import { timeKept } from "../trace/expression/kept-time";
import { renameFields } from "../trace/expression/parse";
import { upgraded } from "../trace/expression/upgrade";
import { NOUNS } from "../trace/format";
import { Jobs, versionOf } from "../trace/jobs";
import type { Trace, TraceInfo } from "../trace/trace";
import { analysisById } from "./catalogue";
import { ComputedColumns, type OnProblem, refuse } from "./computed";
import { FinishedRuns } from "./finished-runs";
import { Results, resultKey, resultKeyOf } from "./results";
import { placeRun, sameParameters } from "./run-list";
import {
  type Compute,
  type GivenInput,
  inputsRead,
  type Plan,
  type Run,
  type RunResult,
  Runs,
  recipeOf,
  type Workload,
} from "./runs";
import type { Computed, Recipe, Rule, RunRecipe, Setting } from "./saved";
import { fieldsOf, type WorkspaceState } from "./state";

/** A figure as a view has it: what a recipe holds, less what the workspace knows. */
export type Sighting = Omit<Recipe, keyof Setting> & { uses?: string[] };

/** Finds an open dataset by its hash. */
export type WorkspaceOf = (source: string) => Workspace;

export const computeHere: Compute = (plan) =>
  perform(plan.analysis, plan.workload.jobs, plan.parameters, plan);

const expressionsOf = (holders: { expression: string }[]) =>
  holders.map(({ expression }) => expression);

/** One open trace, with its rules and its runs. */
export class Workspace {
  readonly #trace: Trace;
  readonly #results: Results;
  readonly #all: Jobs;
  readonly #runs: Runs;
  readonly #computed: ComputedColumns;
  /** By source, where the brushes of the figures on screen snap to. */
  readonly #cuts = new Map<string, Cut[]>();
  /** One for each workload, and new ones whenever a column changes. */
  #selectors = new WeakMap<Jobs, Selector>();
  #rules: Rule[] = [];
  #workload: Workload;
  readonly #finished = new FinishedRuns();
  /** What `apply` was last asked for, and what it could not do. */
  #applied = { columns: "", rules: "", waiting: [] as string[] };
  readonly #problems = { columns: new Map<string, string>(), rules: new Map<string, string>() };

  constructor(trace: Trace, results = new Results()) {
    this.#trace = trace;
    this.#results = results;
    this.#all = new Jobs({ ...trace.jobs, synthetic: trace.info.synthetic });
    this.#runs = new Runs(this.#all);
    this.#computed = new ComputedColumns(this.#all);
    this.#workload = this.#workloadUnder([], []);
  }

  get info(): TraceInfo {
    return this.#trace.info;
  }

  /** Names the trace and how it was read. */
  get reading(): string {
    return this.#results.reading;
  }

  /** The jobs that the rules leave. */
  get jobs(): Jobs {
    return this.#workload.jobs;
  }

  /** Changes nothing if a rule cannot be applied. */
  setRules(rules: Rule[]): void {
    this.#setRules(rules, (text) => text, refuse);
  }

  /** Changes nothing if a column cannot be computed, or a rule misses one. */
  setComputed(computed: Computed[], rules = this.#rules, revise = (text: string) => text): void {
    const before = this.#computed.list;
    this.#selectors = new WeakMap();
    try {
      this.#computed.set(
        computed.map((column) => this.#qualified(column)),
        revise,
      );
      this.#setRules(rules, revise, refuse);
    } catch (error) {
      this.#computed.set(before);
      throw error;
    }
  }

  /** Fixes what a run will work on, so that it can be computed elsewhere and handed to `addRun`. */
  plan(analysisId: string, given: Parameters, inputs: GivenInput[] = []): Plan {
    const analysis = analysisById(analysisId);
    const { takes = ["jobs"] } = analysis;
    if (!takes.includes(this.info.kind)) {
      throw new InputError(
        `It is a ${NOUNS[this.info.kind].whole}, and ${analysis.id} needs a ${NOUNS[takes[0]].whole}. The analysis columns describes any file.`,
      );
    }
    const parameters = resolveParameters(analysis, given);
    const bare = bareDurations(analysis, given);
    if (bare.length > 0) analysis.checkBare?.(this.jobs, parameters, bare);
    const { rules } = this.#workload;
    const { computed, runs } = this.#behind([
      ...expressionsOf(rules),
      ...analysis.reads(parameters, this.#all),
    ]);
    const workload = { ...this.#workload, computed, needs: runs };
    const { name: title } = this.info;
    return { analysis, parameters, workload, title, whole: this.#all, rules, inputs };
  }

  /** If the plan has been carried out before. Run again as it was, an experiment so stays stored. */
  knownResult(plan: Plan): Promise<RunResult | undefined> {
    return this.#results.find(plan, this.#runs.of(plan.analysis).map(recipeOf).at(-1));
  }

  /** The model of an earlier run that this plan only refines. */
  earlierModel(plan: Plan): unknown {
    const { analysis, parameters, workload } = plan;
    const inputsOf = (each: Plan) =>
      JSON.stringify(inputsRead(each).map(({ jobs }) => versionOf(jobs)));
    const refines = (run: Run) =>
      inputsOf(run) === inputsOf(plan) &&
      run.workload.key === workload.key &&
      JSON.stringify(run.workload.computed) === JSON.stringify(workload.computed) &&
      sameParameters(run.parameters, parameters, analysis.refinements);
    return analysis.refinements && this.#runs.of(analysis).findLast(refines)?.result.model;
  }

  addRun(plan: Plan, result: RunResult): Run {
    const { replaced, ...place } = placeRun(plan.analysis, plan.parameters, this.state.runs);
    const run = { ...this.#runOf(plan, result), ...place };
    this.#setRuns([...this.#runs.all.filter(({ label }) => !replaced.includes(label)), run]);
    return run;
  }

  /** Holds a new result until a setting asks for it, and gives the recipe to ask with. */
  finish(plan: Plan, result: RunResult): RunRecipe {
    return recipeOf(this.#finished.hold(this.#runOf(plan, result)));
  }

  /** Obtains the result of a run that `apply` left waiting. */
  async prepare(recipe: RunRecipe, compute: Compute, workspaceOf: WorkspaceOf): Promise<void> {
    this.#finished.hold(await this.#rerun(recipe, compute, workspaceOf));
  }

  /**
   * Takes on as much of a setting as it can at once. The state names the runs that have no result,
   * and the rules and columns that cannot be applied. `readingOf` tells how another source was read.
   */
  apply({ computed = [], rules, runs }: Setting, readingOf: (source: string) => string): void {
    const ready = this.#finished.take(runs, this.#runs.all, readingOf);
    this.#setRuns(ready);

    const withRuns = (users: { expression: string }[]) =>
      JSON.stringify([users, this.#runs.usedBy(users).map(({ label, key }) => [label, key])]);
    const before = this.#applied;
    this.#applied = {
      columns: withRuns(computed),
      rules: withRuns([...computed, ...rules]),
      waiting: runs.flatMap(({ label }) => (ready.some((run) => run.label === label) ? [] : label)),
    };
    const revise = (text: string) => upgraded(text, this.#all);
    const noteIn = (problems: Map<string, string>): OnProblem => {
      problems.clear();
      this.#selectors = new WeakMap();
      return (expression, error) => problems.set(expression, messageOf(error));
    };
    if (before.columns !== this.#applied.columns)
      this.#computed.set(computed, revise, noteIn(this.#problems.columns));
    if (before.rules !== this.#applied.rules)
      this.#setRules(rules, revise, noteIn(this.#problems.rules));
  }

  /** A rule's expression or, with a name, a new column's, as it is to be kept. Throws if it cannot be applied. */
  checked(expression: string, name?: string): string {
    if (name === undefined) matching(expression, this.#all);
    else this.#computed.compute({ name, expression });
    return this.#qualified({ expression }).expression;
  }

  /** Makes these runs again, in place of any with their labels, and then sets the rest. */
  async restore(
    { computed = [], rules, runs }: Setting,
    compute: Compute,
    workspaceOf: WorkspaceOf,
  ): Promise<void> {
    const finished: Run[] = [];
    for (const recipe of runs) finished.push(await this.#rerun(recipe, compute, workspaceOf));
    for (const run of finished) this.#runs.put(run);
    this.setComputed(computed, rules, (text) => upgraded(text, this.#all));
  }

  /** The same trace with other rules and runs. Results are shared, and this workspace is untouched. */
  async fork(setting: Setting, compute: Compute, workspaceOf: WorkspaceOf): Promise<Workspace> {
    const fork = new Workspace(this.#trace, this.#results);
    await fork.restore(setting, compute, workspaceOf);
    return fork;
  }

  /** Holds only the runs that the figure depends on, and only the clauses that apply. */
  recipe({ uses = [], ...sighting }: Sighting): Recipe {
    const applied = this.select(sighting.selection).selection.clauses;
    const selection = applied.map((clause) => this.#qualified(clause));
    const analysis = analysisById(sighting.analysis);
    const shown = analysis.keeps === "live" ? [] : this.#runs.shownFor(analysis);
    const typed = Object.values(sighting.parameters).filter((value) => typeof value === "string");
    const mentioned = [...expressionsOf(selection), ...uses, ...typed];
    const inputs = analysis.readsOfInput ? shown.map(recipeOf)[0]?.inputs : sighting.inputs;
    return { ...sighting, ...this.setting(mentioned, shown), inputs, selection };
  }

  /** The rules in force, and all that they and some other expressions need. */
  setting(expressions: string[] = [], runs: Run[] = []): Setting {
    const { rules } = this.#workload;
    return { rules, ...this.#behind([...expressionsOf(rules), ...expressions], runs) };
  }

  /** `source` is what a recipe calls this dataset. */
  asInput(name: string, source: string): GivenInput {
    const recipe = { name, source, ...this.setting() };
    return { name, title: this.info.name, jobs: this.jobs, recipe, reading: this.reading };
  }

  /** The selection within the workload, or within that of a run. */
  select(clauses: Clause[], jobs = this.jobs) {
    const selector = this.#selectors.get(jobs) ?? new Selector(jobs, this.#cuts);
    this.#selectors.set(jobs, selector);
    return selector.select(clauses);
  }

  /** What a view of an analysis shows. A live one takes the given parameters; any other has its runs. */
  async shown(
    analysisId: string,
    given: Parameters,
    clauses: Clause[],
    inputs: GivenInput[] = [],
  ): Promise<Shown[]> {
    const { run } = await analysisById(analysisId).load();
    const plan = this.plan(analysisId, withUnits(analysisById(analysisId), given), inputs);
    const { analysis, parameters, rules } = plan;
    let runs = this.#runs.shownFor(analysis);
    if (analysis.keeps === "live") {
      const { jobs } = this;
      jobs.requireAny();
      const sources = inputs.map((input) => [input.name, versionOf(input.jobs)]);
      const result = jobs.memo(
        analysis,
        "result",
        () => run(jobs, parameters, plan),
        JSON.stringify([parameters, rules, sources, plan.workload.needs]),
      );
      runs = [{ ...plan, label: analysis.id, colour: 0, result, key: "" }];
    }
    return runs.map(({ workload, ...rest }) => ({
      ...rest,
      inputs: analysis.readsOfInput ? rest.inputs : inputs,
      jobs: workload.jobs,
      selection: this.select(clauses, workload.jobs).selection,
    }));
  }

  async present(
    analysisId: string,
    given: Parameters,
    clauses: Clause[],
    viewport: Viewport,
    inputs: GivenInput[] = [],
  ): Promise<Presentation> {
    const { present } = await analysisById(analysisId).load();
    const shown = await this.shown(analysisId, given, clauses, inputs);
    return presentationOf(shown.length > 0 ? present(shown, viewport) : {});
  }

  /** Makes brushes on these figures quick. It is not for exports, whose sums must always round alike. */
  expectBrushes(figures: Figure[]): void {
    for (const figure of figures) if (figure.brush) this.#cuts.set(figure.source, cutsOf(figure));
  }

  get state(): WorkspaceState {
    return {
      info: this.info,
      clock: this.#all.clock,
      machineSize: this.#all.machineSize,
      traceJobs: this.#all.count,
      workloadJobs: this.jobs.count,
      fields: fieldsOf(this.#all, this.#runs, this.info),
      computed: this.#computed.list,
      rules: this.#rules,
      runs: this.#runs.all.map((run) => ({
        ...recipeOf(run),
        jobs: run.workload.jobs.count,
        notes: run.result.notes,
        outOfDate:
          this.#runs.shownFor(run.analysis).includes(run) &&
          (run.workload.key !== this.#workload.key ||
            !this.#computed.includes(run.workload.computed)),
        pinned: this.#pinned.includes(run),
      })),
      waiting: this.#applied.waiting,
      problems: new Map([...this.#problems.columns, ...this.#problems.rules]),
    };
  }

  get #pinned(): Run[] {
    return this.#runs.usedBy([...this.#rules, ...this.#computed.list]);
  }

  #runOf(plan: Plan, result: RunResult): Run {
    this.#results.keep(plan, result);
    return { ...plan, label: plan.analysis.id, colour: 0, result, key: resultKeyOf(plan) };
  }

  #setRuns(runs: Run[]): void {
    const { all } = this.#runs;
    if (runs.length === all.length && runs.every((run, i) => run === all[i])) return;
    this.#selectors = new WeakMap();
    this.#runs.set(runs);
  }

  #setRules(given: Rule[], revise: (text: string) => string, onProblem: OnProblem): void {
    const masks: Uint8Array[] = [];
    const rules = given.flatMap((each) => {
      try {
        const rule = this.#qualified({ ...each, expression: revise(each.expression) });
        if (rule.enabled) masks.push(matching(rule.expression, this.#all));
        return rule;
      } catch (error) {
        onProblem(each.expression, error);
        return [];
      }
    });
    this.#workload = this.#workloadUnder(rules, masks);
    this.#rules = rules;
  }

  /** The computed columns and the runs that some expressions use. */
  #behind(expressions: string[], also: Run[] = []): Omit<Setting, "rules"> {
    const computed = this.#computed.behind(expressions);
    const named = expressions.map((expression) => this.#qualified({ expression }));
    const used = [...also, ...this.#runs.usedBy([...named, ...computed])];
    return {
      computed: computed.length > 0 ? computed : undefined,
      runs: this.#runs.all.filter((run) => used.includes(run)).map(recipeOf),
    };
  }

  async #rerun(recipe: RunRecipe, compute: Compute, workspaceOf: WorkspaceOf): Promise<Run> {
    const then = await this.fork({ ...recipe, runs: recipe.needs }, compute, workspaceOf);
    const inputs: GivenInput[] = [];
    for (const input of recipe.inputs ?? []) {
      const other = await workspaceOf(input.source).fork(input, compute, workspaceOf);
      inputs.push(other.asInput(input.name, input.source));
    }
    const analysis = analysisById(recipe.analysis);
    const added = recipe.parts ? analysis.added?.(recipe.parameters, then.jobs) : {};
    const parameters = { ...added, ...withUnits(analysis, recipe.parameters) };
    const plan = then.plan(recipe.analysis, parameters, inputs);
    const result =
      (await this.#results.find(plan, recipe)) ?? this.#results.keep(plan, await compute(plan));
    const { key, rows, jobs } = plan.workload;
    const own = key === this.#workload.key ? this.jobs : this.#all.subset(rows, jobs.cover);
    return {
      ...plan,
      workload: { ...plan.workload, jobs: own },
      whole: this.#all,
      label: recipe.label,
      colour: recipe.colour,
      result,
      key: resultKey(
        recipe,
        inputs.map(({ reading }) => reading),
      ),
    };
  }

  /** Ties each bare name of a run's column to the run that it means now. */
  #qualified<T extends { expression: string }>(holder: T): T {
    const qualify = (name: string) => {
      const run = this.#runs.latestWith(name);
      return run ? `${run.label}.${name}` : name;
    };
    return { ...holder, expression: renameFields(holder.expression, qualify) };
  }

  #workloadUnder(all: Rule[], masks: Uint8Array[]): Workload {
    const rules = all.filter(({ enabled }) => enabled);
    const expressions = expressionsOf(rules);
    const { computed, runs: needs } = this.#behind(expressions);
    const mask = intersection(masks);
    const rows = mask ? chosenIn(mask).slice() : allIndices(this.#all.count);
    return {
      rules,
      computed,
      needs,
      key: JSON.stringify([expressions.toSorted(), computed, needs]),
      rows,
      jobs: this.#all.subset(rows, timeKept(expressions, this.#all)),
    };
  }
}
