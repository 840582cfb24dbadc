import type { Mask } from "../math/mask";
import { UsageError } from "../trace/errors";
import { matching } from "../trace/expression/evaluate";
import type { Jobs } from "../trace/jobs";
import { type Clause, Selection } from "../trace/selection";

export interface Evaluated {
  selection: Selection;
  /** By source, why a clause cannot be applied. Such a clause selects everything. */
  errors: Record<string, string>;
}

/** Evaluates clauses, redoing only those that changed: a moving brush changes one. */
export class Selector {
  readonly #jobs: Jobs;
  #masks = new Map<string, Mask>();
  #last?: { key: string; evaluated: Evaluated };

  constructor(jobs: Jobs) {
    this.#jobs = jobs;
  }

  /** To be called when a column changes. */
  forget(): void {
    this.#masks = new Map();
    this.#last = undefined;
  }

  select(clauses: Clause[]): Evaluated {
    const key = JSON.stringify(clauses);
    if (this.#last?.key === key) return this.#last.evaluated;
    const earlier = this.#masks;
    this.#masks = new Map();
    const bySource = new Map<string, Mask>();
    const errors: [string, string][] = [];
    for (const { source, expression } of clauses) {
      try {
        const mask = earlier.get(expression) ?? matching(expression, this.#jobs);
        this.#masks.set(expression, mask);
        bySource.set(source, mask);
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        errors.push([source, error.message]);
      }
    }
    this.#last = {
      key,
      evaluated: {
        selection: new Selection(bySource, clauses),
        errors: Object.fromEntries(errors),
      },
    };
    return this.#last.evaluated;
  }
}
