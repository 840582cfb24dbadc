import { intersection } from "../math/mask";
import { UsageError } from "../trace/errors";
import { matching } from "../trace/expression/evaluate";
import type { Jobs } from "../trace/jobs";
import { type BrushEdges, brushedSlices, slicesOf } from "./brushed";
import { type RowSet, rowSetOf } from "./row-set";
import { type Clause, Selection } from "./selection";
import type { Slices } from "./slices";

export interface EvaluatedSelection {
  selection: Selection;
  /** By source, why a clause cannot be applied. Such a clause selects everything. */
  errors: Record<string, string>;
}

/** A cache whose entries last as long as the clauses that they were made from are in use. */
class ByClauses<T> {
  readonly #entries = new Map<string, { expressions: string[]; value: T }>();

  get(clauses: Clause[], make: () => T): T {
    const expressions = clauses.map(({ expression }) => expression).sort();
    const key = JSON.stringify(expressions);
    const entry = this.#entries.get(key) ?? { expressions, value: make() };
    this.#entries.set(key, entry);
    return entry.value;
  }

  keepOnly(clauses: Clause[]): void {
    const isInUse = (text: string) => clauses.some(({ expression }) => expression === text);
    for (const [key, { expressions }] of this.#entries)
      if (!expressions.every(isInUse)) this.#entries.delete(key);
  }
}

/** The chart whose brush moved last, and the jobs in its bins under each set of other clauses. */
interface Brushing {
  source: string;
  brushEdges: BrushEdges[];
  slices: ByClauses<Slices>;
}

/** Evaluates clauses, redoing only those that changed: a moving brush changes one. */
export class Selector {
  readonly #jobs: Jobs;
  readonly #brushEdges: ReadonlyMap<string, BrushEdges[]>;
  readonly #rowSets = new ByClauses<RowSet | undefined>();
  #brushing?: Brushing;
  #last?: { key: string; evaluated: EvaluatedSelection };

  /** `brushEdges` has, by source, the edges that brushes snap to. It affects only speed. */
  constructor(jobs: Jobs, brushEdges: ReadonlyMap<string, BrushEdges[]> = new Map()) {
    this.#jobs = jobs;
    this.#brushEdges = brushEdges;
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
    this.#trackBrush(applied);
    const selection = new Selection(applied, (some) => this.#matching(some));
    this.#last = { key, evaluated: { selection, errors } };
    return this.#last.evaluated;
  }

  #trackBrush(clauses: Clause[]): void {
    const before = this.#last?.evaluated.selection;
    const moved = clauses.findLast(
      ({ source, expression }) =>
        this.#brushEdges.has(source) && before?.expressionOf(source) !== expression,
    );
    const brushEdges = moved && this.#brushEdges.get(moved.source);
    const isSame =
      moved?.source === this.#brushing?.source &&
      JSON.stringify(brushEdges) === JSON.stringify(this.#brushing?.brushEdges);
    if (brushEdges && !isSame)
      this.#brushing = { source: moved.source, brushEdges, slices: new ByClauses() };
    this.#rowSets.keepOnly(clauses);
    this.#brushing?.slices.keepOnly(clauses);
  }

  #matching(clauses: Clause[]): RowSet | undefined {
    return this.#rowSets.get(clauses, () => this.#sliced(clauses) ?? this.#masked(clauses));
  }

  #masked(clauses: Clause[]): RowSet | undefined {
    if (clauses.length === 1) return rowSetOf(matching(clauses[0].expression, this.#jobs));
    return rowSetOf(intersection(clauses.map((clause) => this.#matching([clause])?.mask)));
  }

  #sliced(clauses: Clause[]): RowSet | undefined {
    if (!this.#brushing) return undefined;
    const { source, brushEdges, slices } = this.#brushing;
    const brush = clauses.find((clause) => clause.source === source);
    const wanted = brush && brushedSlices(brush.expression, this.#jobs, brushEdges);
    if (!wanted) return undefined;
    const all = slices.get([], () => slicesOf(this.#jobs, brushEdges));
    const others = clauses.filter((clause) => clause !== brush);
    const rest = this.#matching(others);
    return (rest ? slices.get(others, () => all.within(rest.mask)) : all).choose(wanted);
  }
}

/** Whether an expression can be applied does not depend on the rows, so it is tried on none. */
function errorsOf(expression: string, jobs: Jobs): string[] {
  try {
    matching(expression, jobs.subset(new Uint32Array()));
    return [];
  } catch (error) {
    if (error instanceof UsageError) return [error.message];
    throw error;
  }
}
