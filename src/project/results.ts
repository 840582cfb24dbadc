import type { Compute, Plan, RunResult } from "./runs";
import type { RunRecipe } from "./saved";
import { resultFromStored } from "./stored-parts";

const RECENT_KEPT = 4;

/** A run's label and colour, and the names of its rules, make no difference to its result. */
function keyOf({ analysis, parameters, rules, computed, needs, inputs }: RunRecipe): string {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  const used = needs.map((run) => [run.label, keyOf(run)]);
  return JSON.stringify([
    analysis,
    given.sort(),
    rules.map(({ expression }) => expression).sort(),
    computed,
    used,
    inputs,
  ]);
}

/** The results computed on one trace, for as long as a run holds them or they are among the latest. */
export class Results {
  readonly #all = new Map<string, WeakRef<RunResult>>();
  #recent: RunResult[] = [];

  /** From memory, else from the parts that the recipe has stored, else computed. */
  async obtain(recipe: RunRecipe, plan: Plan, compute: Compute): Promise<RunResult> {
    const held = this.#all.get(keyOf(recipe))?.deref();
    if (held?.stored) return held;
    return (await resultFromStored(plan, recipe)) ?? held ?? compute(plan);
  }

  keep(recipe: RunRecipe, result: RunResult): void {
    this.#all.set(keyOf(recipe), new WeakRef(result));
    this.#recent = [...new Set([result, ...this.#recent])].slice(0, RECENT_KEPT);
  }
}
