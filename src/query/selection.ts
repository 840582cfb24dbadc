import type { RowSet } from "./row-set";

/** One condition of a selection. Its source is the chart, table or filter box that made it. */
export interface Clause {
  source: string;
  expression: string;
}

/** The jobs that meet some clauses. It gives the same object for the same clauses. */
type RowsMatching = (clauses: Clause[]) => RowSet | undefined;

/** The jobs that meet every clause. It narrows what is shown, and never what is computed. */
export class Selection {
  /** Only the valid clauses. */
  readonly clauses: Clause[];
  readonly #matching: RowsMatching;
  readonly #found = new Map<string, RowSet | undefined>();

  constructor(clauses: Clause[] = [], rowsMatching: RowsMatching = () => undefined) {
    this.clauses = clauses;
    this.#matching = rowsMatching;
  }

  /**
   * The selected jobs, without the clauses of these sources: a chart is never narrowed by its own
   * brush. Absent while nothing is selected, which shows every job.
   */
  rows(...ignored: string[]): RowSet | undefined {
    const others = this.clauses.filter(({ source }) => !ignored.includes(source));
    const key = JSON.stringify(others.map(({ source }) => source));
    if (!this.#found.has(key)) this.#found.set(key, this.#matching(others));
    return this.#found.get(key);
  }

  expressionOf(source: string): string | undefined {
    return this.clauses.find((clause) => clause.source === source)?.expression;
  }

  count(total: number): number {
    return this.rows()?.count ?? total;
  }
}
