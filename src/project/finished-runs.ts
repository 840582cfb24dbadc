import { resultKey } from "./results";
import type { Run } from "./runs";
import type { RunRecipe } from "./saved";

/** A sweep's parts may end faster than the page takes them. */
const MOST_HELD = 4;

/** Runs that have a result, from when they end until the document gives them a place. */
export class FinishedRuns {
  #held: Run[] = [];

  hold(run: Run): Run {
    this.#held = [run, ...this.#held].slice(0, MOST_HELD);
    return run;
  }

  /** The recipes that have a result, here or among the `placed` runs, as runs under their labels. */
  take(recipes: RunRecipe[], placed: readonly Run[], readingOf: (source: string) => string): Run[] {
    const ready = recipes.flatMap((recipe) => {
      const { label, colour, inputs } = recipe;
      const readings = inputs?.map(({ source }) => readingOf(source));
      const key = resultKey(recipe, readings);
      const fitting = [...this.#held, ...placed].filter((run) => run.key === key);
      const run = fitting.find((each) => each.label === label) ?? fitting.at(0);
      if (!run) return [];
      return run.label === label && run.colour === colour ? run : { ...run, label, colour };
    });
    this.#held = this.#held.filter(({ key }) => !ready.some((run) => run.key === key));
    return ready;
  }
}
