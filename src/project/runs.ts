import type { Analysis, Input, Parameters, Result, Surroundings } from "../result/analysis";
import { freeColour } from "../result/colours";
import { spreadRows } from "../trace/columns";
import { usesRun } from "../trace/expression/parse";
import type { Jobs } from "../trace/jobs";
import type { Computed, InputRecipe, Rule, RunRecipe } from "./saved";

/** The jobs that some rules leave. */
export interface Workload {
  /** Those that are switched on, and the computed columns and runs that they use. */
  rules: Rule[];
  computed?: Computed[];
  needs: RunRecipe[];
  /** Equal for workloads under the same rules. */
  key: string;
  /** Its rows in the whole trace. */
  rows: Uint32Array;
  jobs: Jobs;
}

export interface GivenInput extends Input {
  recipe: InputRecipe;
}

export interface Plan extends Surroundings {
  inputs: GivenInput[];
  analysis: Analysis;
  parameters: Parameters;
  workload: Workload;
}

/** Carries out a plan, here or in another thread. */
export type Compute = (plan: Plan) => Promise<Result>;

/** An experiment's parts as a project keeps them. */
export type Stored = Required<Pick<RunRecipe, "digest" | "parts">>;

export type RunResult = Result & { stored?: Stored };

export interface Run extends Plan {
  label: string;
  colour: number;
  result: RunResult;
}

/** Those that the result depends on. Others are only shown beside it. */
export const inputsRead = ({ analysis, inputs }: Plan) => (analysis.readsOfInput ? inputs : []);

export function recipeOf(run: Run): RunRecipe {
  const { label, analysis, parameters, colour, workload } = run;
  const inputs = inputsRead(run).map(({ recipe }) => recipe);
  return {
    label,
    analysis: analysis.id,
    parameters,
    colour,
    computed: workload.computed,
    rules: workload.rules,
    needs: workload.needs,
    inputs: inputs.length > 0 ? inputs : undefined,
    ...run.result.stored,
  };
}

export function sameParameters(a: Parameters, b: Parameters, except: string[] = []): boolean {
  return Object.keys({ ...a, ...b }).every((name) => except.includes(name) || a[name] === b[name]);
}

/** The finished runs on one trace, oldest first, with their columns attached to its jobs. */
export class Runs {
  #runs: Run[] = [];
  readonly #jobs: Jobs;

  constructor(jobs: Jobs) {
    this.#jobs = jobs;
  }

  get all(): readonly Run[] {
    return this.#runs;
  }

  of(analysis: Analysis): Run[] {
    return this.#runs.filter((run) => run.analysis.id === analysis.id);
  }

  /** Those that a view of the analysis shows, in the order in which it shows them. */
  shownFor(analysis: Analysis): Run[] {
    const runs = this.of(analysis);
    return analysis.keeps === "latest" ? runs.slice(-1) : runs.sort((a, b) => a.colour - b.colour);
  }

  usedBy(expressions: { expression: string }[]): Run[] {
    return this.#runs.filter(({ label }) =>
      expressions.some(({ expression }) => usesRun(expression, label)),
    );
  }

  /** The run that a bare column name refers to. */
  latestWith(column: string): Run | undefined {
    return this.#runs.findLast((run) => Object.hasOwn(run.result.columns, column));
  }

  /** Gives a new result its label and colour: those of the run that it supersedes, unless that is pinned. */
  add(plan: Plan, result: Result, pinned: Run[]): Run {
    const { analysis, parameters } = plan;
    const replaced = this.of(analysis).find(
      (run) =>
        !pinned.includes(run) &&
        (analysis.keeps === "latest" || sameParameters(run.parameters, parameters)),
    );
    const label = replaced?.label ?? this.#freeLabel(analysis.label?.(parameters) ?? analysis.id);
    const run = { ...plan, label, colour: replaced?.colour ?? this.#freeColour(plan), result };
    this.put(run);
    return run;
  }

  /** In place of any run with the same label. */
  put(run: Run): void {
    const { label, analysis, workload, result } = run;
    this.remove(label);
    this.#runs.push(run);
    for (const [name, column] of Object.entries(result.columns)) {
      const whole =
        workload.jobs === this.#jobs ? column : spreadRows(column, workload.rows, this.#jobs.count);
      const named =
        analysis.keeps === "compared" ? { ...whole, label: `${whole.label} (${label})` } : whole;
      this.#jobs.attach(`${label}.${name}`, named);
      this.#jobs.attach(name, named);
    }
  }

  remove(label: string): void {
    const run = this.#runs.find((each) => each.label === label);
    this.#runs = this.#runs.filter((each) => each !== run);
    for (const name of Object.keys(run?.result.columns ?? {})) {
      this.#jobs.detach(`${label}.${name}`);
      const latest = this.#jobs.find(`${this.latestWith(name)?.label}.${name}`);
      if (latest) this.#jobs.attach(name, latest);
      else this.#jobs.detach(name);
    }
  }

  /** A label must be a name in the expression language: `last-two` becomes `lastTwo`. */
  #freeLabel(wanted: string): string {
    const stem = wanted.replace(/\W+(\w?)/g, (_, letter: string) => letter.toUpperCase());
    let label = stem;
    for (let n = 2; this.#runs.some((run) => run.label === label); n++) label = `${stem}${n}`;
    return label;
  }

  #freeColour({ analysis, parameters }: Plan): number {
    const taken = this.of(analysis).map(({ colour }) => colour);
    return freeColour(taken, analysis.colour?.(parameters));
  }
}
