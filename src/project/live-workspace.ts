import { inTurns } from "../math/cache";
import { messageOf } from "../trace/errors";
import type { OnProblem } from "./computed";
import { sourcesIn } from "./document";
import { Previews } from "./previews";
import { resultKey } from "./results";
import type { Run } from "./runs";
import type { RunRecipe, TraceSetup } from "./saved";
import type { LiveState } from "./state";
import type { Workspace } from "./workspace";

/** A sweep's partial results may arrive faster than the page adds them to the document. */
const MAX_UNCLAIMED_RUNS = 4;

type SourceOf = (source: string) => Workspace | undefined;

/** Keeps a workspace in step with the document that the page holds. */
export class LiveWorkspace {
  readonly workspace: Workspace;
  readonly previews: Previews;
  /** Finished runs that the document does not list yet. */
  #unclaimed: Run[] = [];
  /** What `apply` was last asked for. */
  #applied = { columns: "", rules: "" };
  #applying: Promise<unknown> = Promise.resolve();
  readonly #problems = { columns: new Map<string, string>(), rules: new Map<string, string>() };

  constructor(workspace: Workspace) {
    this.workspace = workspace;
    this.previews = new Previews(workspace);
  }

  hold(run: Run): Run {
    this.#unclaimed = [run, ...this.#unclaimed].slice(0, MAX_UNCLAIMED_RUNS);
    return run;
  }

  /**
   * Applies as much of a setup as needs no run. The returned state lists the runs without a result,
   * and the rules and columns that failed. `sourceOf` finds another source, if it is open.
   */
  apply(setup: TraceSetup, sourceOf: SourceOf): Promise<LiveState> {
    const state = this.#applying.then(() => this.#apply(setup, sourceOf));
    this.#applying = state.catch(() => {});
    return state;
  }

  /** Resolves once all that it was asked to apply is in force. */
  settled(): Promise<unknown> {
    return this.#applying;
  }

  async #apply({ computed = [], rules, runs }: TraceSetup, sourceOf: SourceOf) {
    const { workspace } = this;
    const ready = this.#take(runs, sourceOf);
    workspace.setRuns(ready);
    workspace.tables.clear();
    const tables = sourcesIn({ computed }).map((source) => {
      const table = sourceOf(source);
      if (table) workspace.tables.set(source, table.trace);
      return table?.results.reading;
    });

    const withRuns = (users: { expression: string }[]) =>
      JSON.stringify([
        users,
        tables,
        workspace.runs.usedBy(users).map(({ label, key }) => [label, key]),
      ]);
    const before = this.#applied;
    this.#applied = { columns: withRuns(computed), rules: withRuns([...computed, ...rules]) };
    const noteIn = (problems: Map<string, string>) => {
      problems.clear();
      const onProblem: OnProblem = (expression, error) =>
        problems.set(expression, messageOf(error));
      return { isStored: true, onProblem };
    };
    if (before.columns !== this.#applied.columns) {
      await inTurns(() => workspace.evaluateAhead(computed));
      workspace.setColumns(computed, noteIn(this.#problems.columns));
    }
    if (before.rules !== this.#applied.rules) {
      await inTurns(() => workspace.evaluateAhead(rules));
      workspace.setRules(rules, noteIn(this.#problems.rules));
    }
    return {
      ...workspace.state,
      waiting: runs.flatMap(({ label }) => (ready.some((run) => run.label === label) ? [] : label)),
      problems: new Map([...this.#problems.columns, ...this.#problems.rules]),
    };
  }

  /** The recipes that have a result, as runs under their labels. */
  #take(recipes: RunRecipe[], sourceOf: SourceOf): Run[] {
    const ready = recipes.flatMap((recipe) => {
      const { label, colour, inputs } = recipe;
      const readings = inputs?.map(({ source }) => sourceOf(source)?.results.reading ?? "");
      const key = resultKey(recipe, readings);
      const fitting = [...this.#unclaimed, ...this.workspace.runs.all].filter(
        (run) => run.key === key,
      );
      const run = fitting.find((each) => each.label === label) ?? fitting.at(0);
      if (!run) return [];
      return run.label === label && run.colour === colour ? run : { ...run, label, colour };
    });
    this.#unclaimed = this.#unclaimed.filter(({ key }) => !ready.some((run) => run.key === key));
    return ready;
  }
}
