import { chosenIn, intersection, type Mask } from "../math/mask";
import { gather } from "../math/order";

/** One condition of a selection. Its source is the chart, table or filter box that made it. */
export interface Clause {
  source: string;
  expression: string;
}

/** The jobs that meet every clause. It narrows what is shown, and never what is computed. */
export class Selection {
  /** Absent while nothing is selected, which shows every job. */
  readonly mask: Mask | undefined;
  readonly #bySource: ReadonlyMap<string, Mask>;

  readonly #without = new Map<string, Mask | undefined>();
  readonly clauses: Clause[];

  constructor(bySource: ReadonlyMap<string, Mask> = new Map(), clauses: Clause[] = []) {
    this.clauses = clauses;
    this.#bySource = bySource;
    this.mask = intersection([...bySource.values()]);
  }

  /** What the other charts select; a chart is never narrowed by its own brush. */
  ignoring(...sources: string[]): Mask | undefined {
    const others = [...this.#bySource].filter(([source]) => !sources.includes(source));
    if (others.length === this.#bySource.size) return this.mask;
    // The same mask each time, so that what is remembered about it is found again.
    const key = JSON.stringify(others.map(([source]) => source));
    if (!this.#without.has(key))
      this.#without.set(key, intersection(others.map(([, mask]) => mask)));
    return this.#without.get(key);
  }

  expressionOf(source: string): string | undefined {
    return this.clauses.find((clause) => clause.source === source)?.expression;
  }

  count(total: number): number {
    return this.mask ? chosenIn(this.mask).length : total;
  }

  subset(rows: Uint32Array): Selection {
    if (!this.mask || rows.length === this.mask.length) return this;
    return new Selection(
      new Map(Array.from(this.#bySource, ([source, mask]) => [source, gather(mask, rows)])),
      this.clauses,
    );
  }
}
