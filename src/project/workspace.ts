import { group } from "d3-array";
import { expectedBrushOf } from "../figures/brush";
import type { Figure } from "../figures/figure";
import { cached } from "../math/cache";
import { intersection, type Mask, rowsInMask } from "../math/mask";
import type { Clause } from "../query/selection";
import { type ExpectedBrush, Selector } from "../query/selector";
import { hasNodes } from "../trace/cluster/has-nodes";
import { UsageError } from "../trace/errors";
import { computedColumn, matching } from "../trace/expression/evaluate";
import { timeKept } from "../trace/expression/kept-time";
import { renameFields } from "../trace/expression/parse";
import { upgraded } from "../trace/expression/upgrade";
import { Jobs } from "../trace/jobs";
import { recordedIn } from "../trace/recorded-use";
import type { Trace, TraceInfo } from "../trace/trace";
import { ComputedColumns, type OnProblem, rethrow } from "./computed";
import { planJoin } from "./joined";
import { Results } from "./results";
import { type Run, Runs, recipeOf, type Workload } from "./runs";
import type { Computed, Rule, TraceSetup } from "./saved";
import { fieldsOf, resourcesIn, type WorkspaceState } from "./state";

export const expressionsOf = (holders: { expression: string }[]) =>
  holders.map(({ expression }) => expression);

const inAll = cached(intersection);

function rowsInAll(masks: Mask[]): Uint32Array | undefined {
  const mask = inAll(masks);
  return mask && rowsInMask(mask);
}

interface ApplyOptions {
  /** The expressions come from a saved project, and are upgraded to keep their meaning. */
  isStored?: boolean;
  /** If unset, an expression that cannot be applied is refused. */
  onProblem?: OnProblem;
}

/** One open trace, with the columns, rules and runs that are in force on it. */
export class Workspace {
  readonly trace: Trace;
  readonly results: Results;
  /** The jobs before the rules. */
  readonly all: Jobs;
  readonly runs: Runs;
  /** By source, the tables that columns may be joined from. */
  readonly tables: Map<string, Trace>;
  readonly #computed: ComputedColumns;
  /** By source, the brushes that the figures on screen can make. */
  readonly #brushes = new Map<string, ExpectedBrush[]>();
  /** One for each workload, and new ones whenever a column changes. */
  #selectors = new WeakMap<Jobs, Selector>();
  #rules: Rule[] = [];
  #workload: Workload;

  constructor(trace: Trace, results = new Results(), tables?: Map<string, Trace>) {
    this.tables = new Map(tables);
    this.trace = trace;
    this.results = results;
    this.all = new Jobs({ ...trace.jobs, synthetic: trace.info.synthetic });
    this.runs = new Runs(this.all);
    this.#computed = new ComputedColumns(this.all, this.tables);
    this.#workload = this.#workloadUnder([], []);
  }

  get info(): TraceInfo {
    return this.trace.info;
  }

  get workload(): Workload {
    return this.#workload;
  }

  /** The jobs that the rules leave. */
  get jobs(): Jobs {
    return this.#workload.jobs;
  }

  /** Changes nothing if a rule is refused. */
  setRules(given: Rule[], { isStored, onProblem = rethrow }: ApplyOptions = {}): void {
    const masks: Uint8Array[] = [];
    const rules = given.flatMap((each) => {
      try {
        const rule = this.qualified({ ...each, expression: this.#read(each.expression, isStored) });
        if (rule.enabled) masks.push(matching(rule.expression, this.all));
        return rule;
      } catch (error) {
        onProblem(each.expression, error);
        return [];
      }
    });
    this.#selectors = new WeakMap();
    this.#workload = this.#workloadUnder(rules, masks);
    this.#rules = rules;
  }

  /** Does not evaluate the rules again. */
  setColumns(computed: Computed[], { isStored, onProblem }: ApplyOptions = {}): void {
    this.#selectors = new WeakMap();
    const revise = (expression: string) => this.#read(expression, isStored);
    this.#computed.set(
      computed.map((column) => this.qualified(column)),
      revise,
      onProblem,
    );
  }

  /** Sets the columns and the rules. If either fails, nothing changes. */
  setComputed(computed: Computed[], rules = this.#rules, { isStored }: ApplyOptions = {}): void {
    const before = this.#computed.list;
    try {
      this.setColumns(computed, { isStored });
      this.setRules(rules, { isStored });
    } catch (error) {
      this.#computed.set(before);
      throw error;
    }
  }

  /** Adds a table's columns, and returns an account of what matched. */
  join(table: Trace, source: string): string {
    const { computed, account } = planJoin(this.all, this.#computed.list, table, source);
    this.tables.set(source, table);
    this.setComputed(computed);
    return account;
  }

  setRuns(runs: Run[]): void {
    const { all } = this.runs;
    if (runs.length === all.length && runs.every((run, i) => run === all[i])) return;
    this.#selectors = new WeakMap();
    this.runs.set(runs);
  }

  /** Returns the expression to store for a rule or, with `name`, a column. Throws if it is invalid. */
  validate(expression: string, name?: string): string {
    if (name === undefined) matching(expression, this.all.range(0, 0));
    else this.#computed.check({ name, expression });
    return this.qualified({ expression }).expression;
  }

  /** Fills the cache, so that setting these stored rules or columns then takes no time. */
  evaluateAhead(holders: (Rule | Computed)[]): void {
    const masks: Mask[] = [];
    for (const holder of holders) {
      if ("table" in holder) continue;
      try {
        const { expression } = this.qualified({ expression: this.#read(holder.expression, true) });
        if (!("enabled" in holder)) computedColumn(holder.name, expression, this.all);
        else if (holder.enabled) masks.push(matching(expression, this.all));
      } catch (error) {
        // It is reported when it is set.
        if (!(error instanceof UsageError)) throw error;
      }
    }
    rowsInAll(masks);
  }

  /** The selection within the workload, or within that of a run. */
  select(clauses: Clause[], jobs = this.jobs) {
    const selector = this.#selectors.get(jobs) ?? new Selector(jobs, this.#brushes);
    this.#selectors.set(jobs, selector);
    return selector.select(clauses);
  }

  /** Speeds up brushes on these figures. Not for exports: it changes how sums are rounded. */
  expectBrushes(figures: Figure[]): void {
    const brushable = figures.filter(({ brush }) => brush);
    for (const [source, own] of group(brushable, (figure) => figure.source))
      this.#brushes.set(source, own.map(expectedBrushOf));
  }

  get state(): WorkspaceState {
    const pinned = this.runs.usedBy([...this.#rules, ...this.#computed.list]);
    return {
      info: this.info,
      clock: this.all.clock,
      machineSize: this.all.machineSize,
      resources: this.info.kind === "jobs" ? resourcesIn(this.all) : ["cores"],
      hasNodes: hasNodes(this.all),
      recorded: recordedIn(this.all),
      traceJobs: this.all.count,
      workloadJobs: this.jobs.count,
      fields: fieldsOf(this.all, this.runs, this.info),
      computed: this.#computed.list,
      rules: this.#rules,
      runs: this.runs.all.map((run) => ({
        ...recipeOf(run),
        jobs: run.workload.jobs.count,
        notes: run.result.notes,
        uses: run.result.uses,
        outOfDate:
          this.runs.shownFor(run.analysis).includes(run) &&
          (run.workload.key !== this.#workload.key ||
            !this.#computed.includes(run.workload.computed)),
        pinned: pinned.includes(run),
      })),
    };
  }

  /** The computed columns and the runs that some expressions use. */
  dependenciesOf(expressions: string[], also: Run[] = []): Omit<TraceSetup, "rules"> {
    const computed = this.#computed.usedBy(expressions);
    const named = expressions.map((expression) => this.qualified({ expression }));
    const used = [...also, ...this.runs.usedBy([...named, ...computed])];
    return {
      computed: computed.length > 0 ? computed : undefined,
      runs: this.runs.all.filter((run) => used.includes(run)).map(recipeOf),
    };
  }

  /** Rewrites each bare name of a run's column as `label.name`, using the latest such run. */
  qualified<T extends { expression: string }>(holder: T): T {
    const qualify = (name: string) => {
      const run = this.runs.latestWith(name);
      return run ? `${run.label}.${name}` : name;
    };
    return { ...holder, expression: renameFields(holder.expression, qualify) };
  }

  #read(expression: string, isStored = false): string {
    return isStored ? upgraded(expression, this.all) : expression;
  }

  #workloadUnder(all: Rule[], masks: Uint8Array[]): Workload {
    const rules = all.filter(({ enabled }) => enabled);
    const expressions = expressionsOf(rules);
    const { computed, runs: needs } = this.dependenciesOf(expressions);
    const rows = rowsInAll(masks);
    const jobs = rows ? this.all.subset(rows, timeKept(expressions, this.all)) : this.all;
    return {
      rules,
      computed,
      needs,
      key: JSON.stringify([expressions.toSorted(), computed, needs]),
      rows,
      jobs,
    };
  }
}
