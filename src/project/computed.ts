import type { Column } from "../trace/columns";
import { InputError, UsageError } from "../trace/errors";
import { computedColumn } from "../trace/expression/evaluate";
import { namesIn, parseExpression } from "../trace/expression/parse";
import { isField, UNRESERVED_NAMES } from "../trace/fields";
import type { Jobs } from "../trace/jobs";
import type { Trace } from "../trace/trace";
import { keyOf } from "./document";
import { joinedColumn } from "./joined";
import type { Computed } from "./saved";

/** Called for an expression that cannot be applied. Unless it throws, the others are still applied. */
export type OnProblem = (expression: string, error: unknown) => void;

export const rethrow: OnProblem = (_, error) => {
  throw error;
};

/** The columns that the user has defined on one trace, or joined to it. Each may use those before it. */
export class ComputedColumns {
  #list: Computed[] = [];
  readonly #jobs: Jobs;
  /** The log's own columns whose names a computed one has taken. */
  readonly #hidden = new Map<string, Column>();

  readonly #tables: Map<string, Trace>;

  constructor(jobs: Jobs, tables: Map<string, Trace>) {
    this.#jobs = jobs;
    this.#tables = tables;
  }

  get list(): Computed[] {
    return this.#list;
  }

  /** `revise` rewrites each expression, with earlier columns attached. Failures go to `onProblem`. */
  set(list: Computed[], revise = (expression: string) => expression, onProblem = rethrow): void {
    if (list.length + this.#list.length === 0) return;
    for (const { name } of this.#list) {
      const hidden = this.#hidden.get(name);
      if (hidden) this.#jobs.attach(name, hidden);
      else this.#jobs.detach(name);
    }
    this.#hidden.clear();
    this.#list = [];
    for (const { name, expression: given, ...joined } of list) {
      try {
        const expression = joined.table ? given : revise(given);
        const isFree =
          UNRESERVED_NAMES.includes(name) && !this.#list.some((each) => each.name === name);
        if (!isFree) this.#checkName(name);
        const column = joined.table
          ? this.#joined(joined.table, expression)
          : { ...computedColumn(name, expression, this.#jobs), formula: expression };
        if (this.#jobs.names().includes(name))
          this.#hidden.set(name, this.#jobs.find(name) as Column);
        this.#jobs.attach(name, column);
        this.#list.push({ name, expression, ...joined });
      } catch (error) {
        onProblem(given, error);
      }
    }
  }

  /** Throws if the column could not be added after the existing ones. */
  check({ name, expression }: Computed): void {
    this.#checkName(name);
    computedColumn(name, expression, this.#jobs.range(0, 0));
  }

  includes(columns: Computed[] = []): boolean {
    const keys = this.#list.map(keyOf);
    return columns.every((column) => keys.includes(keyOf(column)));
  }

  /** The columns that the expressions use, directly or through another column. */
  usedBy(expressions: string[]): Computed[] {
    const wanted = new Set(expressions.flatMap(namesIn));
    for (const { name, expression } of this.#list.toReversed()) {
      if (wanted.has(name)) for (const used of namesIn(expression)) wanted.add(used);
    }
    return this.#list.filter(({ name }) => wanted.has(name));
  }

  #joined(source: string, quotedKey: string): Column {
    const table = this.#tables.get(source);
    if (!table) throw new InputError("The table that it is joined from is not open.");
    return joinedColumn(this.#jobs, table, JSON.parse(quotedKey));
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
