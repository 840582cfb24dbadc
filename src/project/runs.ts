import type { Analysis, Input, Parameters, Result, TraceContext } from "../contracts/analysis";
import type { OnProgress } from "../contracts/experiment";
import { type Column, spreadRows } from "../trace/columns";
import type { Jobs } from "../trace/jobs";
import { runsUsedBy, shownAmong } from "./run-list";
import type { Computed, InputRecipe, Rule, RunRecipe } from "./saved";

/** The jobs that some rules leave. */
export interface Workload {
  /** The enabled rules, and the computed columns and runs that they use. */
  rules: Rule[];
  computed?: Computed[];
  needs: RunRecipe[];
  /** Equal for workloads under the same rules. */
  key: string;
  /** Its rows in the whole trace. Absent if no rule applies. */
  rows?: Uint32Array;
  jobs: Jobs;
}

export interface GivenInput extends Input {
  recipe: InputRecipe;
  /** With what it takes to make these columns too. */
  recipeFor(columns: string[]): InputRecipe;
  /** Names the dataset and how it was read. */
  reading: string;
}

export interface Plan extends TraceContext {
  inputs: GivenInput[];
  analysis: Analysis;
  parameters: Parameters;
  workload: Workload;
  /** Its workload is only a few of the jobs. */
  isPreview?: boolean;
}

/** Computes a plan, here or in another thread. `earlier` is the model of a run that it refines. */
export type Compute = (plan: Plan, earlier?: unknown, onProgress?: OnProgress) => Promise<Result>;

/** An experiment's parts as a project keeps them. */
export type Stored = Required<Pick<RunRecipe, "digest" | "parts">>;

export type KeptResult = Result & { stored?: Stored };

export interface Run extends Plan {
  label: string;
  colour: number;
  result: KeptResult;
  /** The result key of the recipe that it was made from, which an earlier release may have written. */
  key: string;
}

/** The inputs that affect the result. Other inputs are only shown beside it. */
export const inputsRead = ({ analysis, inputs }: Plan) => (analysis.readsOfInput ? inputs : []);

export function recipeOfPlan(plan: Plan): Omit<RunRecipe, "label" | "colour"> {
  const { analysis, parameters, workload } = plan;
  const inputs = inputsRead(plan).map(({ recipe }) => recipe);
  return {
    analysis: analysis.id,
    parameters,
    computed: workload.computed,
    rules: workload.rules,
    needs: workload.needs,
    inputs: inputs.length > 0 ? inputs : undefined,
  };
}

export function recipeOf(run: Run): RunRecipe {
  return { label: run.label, colour: run.colour, ...recipeOfPlan(run), ...run.result.stored };
}

const keptName = (name: string): string => `${name}_2`;

/** The finished runs on one trace, oldest first, with their columns attached to its jobs. */
export class Runs {
  #runs: Run[] = [];
  readonly #jobs: Jobs;

  /** The log's own columns. One that a run's column hides stays within reach, as `forecast_2` does. */
  readonly #own: Map<string, Column | undefined>;

  constructor(jobs: Jobs) {
    this.#jobs = jobs;
    this.#own = new Map(jobs.names().map((name) => [name, jobs.find(name)]));
  }

  get all(): readonly Run[] {
    return this.#runs;
  }

  of(analysis: Analysis): Run[] {
    return this.#runs.filter((run) => run.analysis.id === analysis.id);
  }

  /** The runs that a view of the analysis shows, in order. */
  shownFor(analysis: Analysis): Run[] {
    return shownAmong(this.of(analysis), analysis);
  }

  usedBy(expressions: { expression: string }[]): Run[] {
    return runsUsedBy(this.#runs, expressions);
  }

  /** The run that a bare column name refers to. */
  latestWith(column: string): Run | undefined {
    return this.#runs.findLast((run) => Object.hasOwn(run.result.columns, column));
  }

  /** Replaces all runs with these, in this order. */
  set(runs: Run[]): void {
    for (const run of this.#runs) if (!runs.includes(run)) this.remove(run.label);
    const first = runs.findIndex((run, i) => run !== this.#runs[i]);
    if (first >= 0) for (const run of runs.slice(first)) this.put(run);
  }

  /** Adds a run, replacing any with the same label. */
  put(run: Run): void {
    const { label, analysis, workload, result } = run;
    this.remove(label);
    this.#runs.push(run);
    for (const [name, column] of Object.entries(result.columns)) {
      const whole =
        workload.rows && workload.jobs !== this.#jobs
          ? spreadRows(column, workload.rows, this.#jobs.count)
          : column;
      const named =
        analysis.keeps === "compared" ? { ...whole, label: `${whole.label} (${label})` } : whole;
      this.#jobs.attach(`${label}.${name}`, named);
      this.#jobs.attach(name, named);
      const hidden = this.#own.get(name);
      if (hidden && !this.#jobs.find(keptName(name))) this.#jobs.attach(keptName(name), hidden);
    }
  }

  remove(label: string): void {
    const run = this.#runs.find((each) => each.label === label);
    this.#runs = this.#runs.filter((each) => each !== run);
    for (const name of Object.keys(run?.result.columns ?? {})) {
      this.#jobs.detach(`${label}.${name}`);
      const latest = this.#jobs.find(`${this.latestWith(name)?.label}.${name}`);
      const hidden = this.#own.get(name);
      const shown = latest ?? hidden;
      if (shown) this.#jobs.attach(name, shown);
      else this.#jobs.detach(name);
      if (!latest && hidden && this.#jobs.find(keptName(name)) === hidden)
        this.#jobs.detach(keptName(name));
    }
  }
}
