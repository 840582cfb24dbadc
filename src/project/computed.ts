import type { Column } from "../trace/columns";
import { UsageError } from "../trace/errors";
import { computedColumn } from "../trace/expression/evaluate";
import { namesIn, parseExpression } from "../trace/expression/parse";
import { isField } from "../trace/fields";
import type { Jobs } from "../trace/jobs";
import type { Computed } from "./saved";

/** Hears of an expression that cannot be applied. If it returns, the others are. */
export type OnProblem = (expression: string, error: unknown) => void;

export const refuse: OnProblem = (_, error) => {
  throw error;
};

/** The columns that the user has defined on one trace. Each may use those before it. */
export class ComputedColumns {
  #list: Computed[] = [];
  readonly #jobs: Jobs;

  constructor(jobs: Jobs) {
    this.#jobs = jobs;
  }

  get list(): Computed[] {
    return this.#list;
  }

  /** `revise` sees those that are attached. One that cannot be computed goes to `onProblem`. */
  set(list: Computed[], revise = (expression: string) => expression, onProblem = refuse): void {
    if (list.length + this.#list.length === 0) return;
    for (const { name } of this.#list) this.#jobs.detach(name);
    this.#jobs.forget();
    this.#list = [];
    for (const { name, expression: given } of list) {
      try {
        const expression = revise(given);
        this.#jobs.attach(name, this.compute({ name, expression }));
        this.#list.push({ name, expression });
      } catch (error) {
        onProblem(given, error);
      }
    }
  }

  /** Throws if it could not follow those that are there. */
  compute({ name, expression }: Computed): Column {
    this.#checkName(name);
    return computedColumn(name, expression, this.#jobs);
  }

  includes(columns: Computed[] = []): boolean {
    return columns.every(({ name, expression }) =>
      this.#list.some((own) => own.name === name && own.expression === expression),
    );
  }

  /** Those that the expressions use, directly or through another. */
  behind(expressions: string[]): Computed[] {
    const wanted = new Set(expressions.flatMap(namesIn));
    for (const { name, expression } of this.#list.toReversed()) {
      if (wanted.has(name)) for (const used of namesIn(expression)) wanted.add(used);
    }
    return this.#list.filter(({ name }) => wanted.has(name));
  }

  #checkName(name: string): void {
    const isName = /^(?!(in|contains|null|this)$)[A-Za-z_]\w*$/.test(name);
    if (!isName || parseExpression(name).kind !== "field") {
      throw new UsageError(
        `"${name}" cannot name a column. Start with a letter, and use letters, digits and _.`,
      );
    }
    if (isField(name) || this.#jobs.find(name))
      throw new UsageError(`There is a column called ${name} already. Choose another name.`);
  }
}
