import { cached } from "../math/cache";
import { intersection } from "../math/mask";
import { UsageError } from "../trace/errors";
import { matching } from "../trace/expression/evaluate";
import type { Jobs } from "../trace/jobs";
import { type BrushEdges, brushedRows } from "./brushed";
import { type RowSet, rowSetOf, within } from "./row-set";
import { type Clause, Selection } from "./selection";

export interface EvaluatedSelection {
  selection: Selection;
  /** By source, why a clause cannot be applied. Such a clause selects everything. */
  errors: Record<string, string>;
}

/** A brush that a chart on screen can make: ranges on its axes, after any condition of its own. */
export interface ExpectedBrush {
  axes: BrushEdges[];
  within?: string;
}

const inAll = cached((jobs: Jobs, expressions: string[]) =>
  rowSetOf(intersection(expressions.map((expression) => matching(expression, jobs)))),
);

/** The jobs for which all the expressions hold. Absent if there are none to hold. */
export function rowsWhere(jobs: Jobs, expression: string): RowSet;
export function rowsWhere(jobs: Jobs, ...expressions: string[]): RowSet | undefined;
export function rowsWhere(jobs: Jobs, ...expressions: string[]): RowSet | undefined {
  return inAll(jobs, expressions.sort());
}

/** Evaluates clauses. The one whose brush moved last is answered from its chart's bins. */
export class Selector {
  readonly #jobs: Jobs;
  readonly #expected: ReadonlyMap<string, ExpectedBrush[]>;
  #brushing?: { source: string; brushes: ExpectedBrush[] };
  #last?: { key: string; evaluated: EvaluatedSelection };

  /** `expected` is by source. It affects only speed. */
  constructor(jobs: Jobs, expected: ReadonlyMap<string, ExpectedBrush[]> = new Map()) {
    this.#jobs = jobs;
    this.#expected = expected;
  }

  select(clauses: Clause[]): EvaluatedSelection {
    const key = JSON.stringify(clauses);
    if (this.#last?.key === key) return this.#last.evaluated;
    const errors = Object.fromEntries(
      clauses.flatMap(({ source, expression }) =>
        errorsOf(expression, this.#jobs).map((message) => [source, message]),
      ),
    );
    const applied = clauses.filter(({ source }) => !Object.hasOwn(errors, source));
    const before = this.#last?.evaluated.selection;
    for (const { source, expression } of applied) {
      const brushes = this.#expected.get(source);
      if (brushes && before?.expressionOf(source) !== expression)
        this.#brushing = { source, brushes };
    }
    const selection = new Selection(applied, (some) => this.#matching(some));
    this.#last = { key, evaluated: { selection, errors } };
    return this.#last.evaluated;
  }

  #matching(clauses: Clause[]): RowSet | undefined {
    const jobs = this.#jobs;
    const { source, brushes = [] } = this.#brushing ?? {};
    const moving = clauses.find((clause) => clause.source === source)?.expression;
    const others = clauses.flatMap((clause) => (clause.source === source ? [] : clause.expression));
    if (moving === undefined) return rowsWhere(jobs, ...others);
    for (const { axes, within: own } of brushes) {
      const prefix = own ? `${own} && ` : "";
      const brushed =
        moving.startsWith(prefix) && brushedRows(moving.slice(prefix.length), jobs, axes);
      if (brushed) return within(brushed, rowsWhere(jobs, ...others, ...(own ? [own] : [])));
    }
    return rowsWhere(jobs, ...others, moving);
  }
}

/** Whether an expression can be applied does not depend on the rows, so it is tried on none. */
function errorsOf(expression: string, jobs: Jobs): string[] {
  try {
    matching(expression, jobs.range(0, 0));
    return [];
  } catch (error) {
    if (error instanceof UsageError) return [error.message];
    throw error;
  }
}
