import type { Analysis, Parameters, Result } from "../result/analysis";
import { spreadRows } from "../trace/columns";
import type { Jobs } from "../trace/jobs";

/** The jobs that some rules leave. */
export interface Workload {
  /** The rules' expressions, joined. */
  key: string;
  /** Its rows in the whole trace. */
  rows: Uint32Array;
  jobs: Jobs;
}

export interface Plan {
  analysis: Analysis;
  parameters: Parameters;
  workload: Workload;
}

export interface Run extends Plan {
  label: string;
  colour: number;
  result: Result;
}

export function sameParameters(a: Parameters, b: Parameters, except: string[] = []): boolean {
  return Object.keys({ ...a, ...b }).every((name) => except.includes(name) || a[name] === b[name]);
}

/** The finished runs on one trace, oldest first, with their columns attached to its jobs. */
export class Runs {
  #runs: Run[] = [];
  readonly #jobs: Jobs;
  readonly #isPinned: (label: string) => boolean;

  constructor(jobs: Jobs, isPinned: (label: string) => boolean) {
    this.#jobs = jobs;
    this.#isPinned = isPinned;
  }

  get all(): readonly Run[] {
    return this.#runs;
  }

  of(analysis: Analysis): Run[] {
    return this.#runs.filter((run) => run.analysis.id === analysis.id);
  }

  /** The run that a bare column name refers to. */
  latestWith(column: string): Run | undefined {
    return this.#runs.findLast((run) => Object.hasOwn(run.result.columns, column));
  }

  add(plan: Plan, result: Result): Run {
    const { analysis, parameters, workload } = plan;
    const replaced = this.of(analysis).find(
      (run) =>
        !this.#isPinned(run.label) &&
        (analysis.keeps === "latest" || sameParameters(run.parameters, parameters)),
    );
    if (replaced) this.remove(replaced.label);
    const label = replaced?.label ?? this.#freeLabel(analysis.label?.(parameters) ?? analysis.id);
    const run = { ...plan, label, colour: replaced?.colour ?? this.#freeColour(analysis), result };
    this.#runs.push(run);
    for (const [name, column] of Object.entries(result.columns)) {
      const whole =
        workload.jobs === this.#jobs ? column : spreadRows(column, workload.rows, this.#jobs.count);
      const named =
        analysis.keeps === "compared" ? { ...whole, label: `${whole.label} (${label})` } : whole;
      this.#jobs.attach(`${label}.${name}`, named);
      this.#jobs.attach(name, named);
    }
    return run;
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

  #freeColour(analysis: Analysis): number {
    let colour = 0;
    while (this.of(analysis).some((run) => run.colour === colour)) colour++;
    return colour;
  }
}
