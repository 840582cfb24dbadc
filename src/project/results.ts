import type { Result } from "../contracts/analysis";
import { bytesHeldBy } from "./run-memory";
import { inputsRead, type KeptResult, type Plan, recipeOfPlan } from "./runs";
import type { RunRecipe } from "./saved";
import { resultFromStored } from "./stored-parts";

const RECENT_KEPT = 4;
/** A larger result goes as soon as its run does, so that removing the run makes room. */
const RECENT_BYTES = 2 ** 28;

/** Where results outlast the process. It may forget any of them. */
export interface ResultStore {
  get(key: string): Promise<Result | undefined>;
  set(key: string, result: Result): void;
}

/**
 * Equal for runs on one trace that give the same result. A label, a colour and the names of rules
 * make no difference. `readings` tell how the run's further inputs were read.
 */
export function resultKey(
  { analysis, parameters, rules, computed, needs, inputs }: Omit<RunRecipe, "label" | "colour">,
  readings: (string | undefined)[] = [],
): string {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  return JSON.stringify([
    analysis,
    given.sort(),
    rules.map(({ expression }) => expression).sort(),
    computed,
    needs.map((run) => [run.label, resultKey(run)]),
    inputs,
    readings,
  ]);
}

export const resultKeyOf = (plan: Plan) =>
  resultKey(
    recipeOfPlan(plan),
    inputsRead(plan).map(({ reading }) => reading),
  );

/** Caches one trace's results for as long as a run uses them or they are among the latest. */
export class Results {
  /** Names the trace and how it was read. */
  readonly reading: string;
  readonly #store?: ResultStore;
  readonly #all = new Map<string, WeakRef<KeptResult>>();
  #recent: KeptResult[] = [];

  constructor(reading = "", store?: ResultStore) {
    this.reading = reading;
    this.#store = store;
  }

  /** From memory, else from the parts that the recipe holds, else from the store. */
  async find(plan: Plan, recipe?: RunRecipe): Promise<KeptResult | undefined> {
    const key = resultKeyOf(plan);
    const held = this.#all.get(key)?.deref();
    const known =
      (held?.stored && held) ??
      (await resultFromStored(plan, recipe)) ??
      held ??
      (await this.#store?.get(this.reading + key));
    return known && this.#hold(key, known);
  }

  keep(plan: Plan, result: KeptResult): KeptResult {
    const key = resultKeyOf(plan);
    if (!result.stored && this.#all.get(key)?.deref() !== result)
      this.#store?.set(this.reading + key, result);
    return this.#hold(key, result);
  }

  #hold(key: string, result: KeptResult): KeptResult {
    this.#all.set(key, new WeakRef(result));
    if (bytesHeldBy([result]) <= RECENT_BYTES)
      this.#recent = [...new Set([result, ...this.#recent])].slice(0, RECENT_KEPT);
    return result;
  }
}
