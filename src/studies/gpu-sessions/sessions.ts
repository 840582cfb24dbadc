import { mean, sum } from "d3-array";
import { exponentialDraws } from "../../math/random";
import { InputError } from "../../trace/errors";
import { counted, formatNumber } from "../../trace/format";
import { synthetic } from "../frame/sources";
import type { TrialContext } from "../frame/study";
import { arrivalsOf, runtimesOf, sliceOf } from "../inputs/slice";
import type { Kind, Session } from "./admission";
import type { Assumptions } from "./declaration";

const MOST_SPELLS = 20_000_000;

function kindsOf(given: Assumptions): Kind[] {
  return (["light", "medium", "heavy"] as const).map((name) => {
    const memory = given[`${name}Memory`];
    if (memory > given.gpuMemory)
      throw new InputError(
        `A ${name} session needs ${memory} GB, and a GPU has ${given.gpuMemory} GB. Lower \`${name}Memory\`, or raise \`gpuMemory\`.`,
      );
    return { name, cost: given[`${name}Cost`], rate: given[`${name}Rate`], memory };
  });
}

export function sessionsOf({ jobs, random }: TrialContext, parameters: Assumptions) {
  const kinds = kindsOf(parameters);
  const slice = sliceOf(jobs, parameters);
  const { runtime, source: runtimes } = runtimesOf(slice, parameters.length);
  const spells = (2 * sum(runtime)) / (parameters.active + parameters.idle);
  if (spells > MOST_SPELLS)
    throw new InputError(
      `These sessions have about ${counted(spells, "spell")}, and the limit is ${formatNumber(MOST_SPELLS)}. Take fewer jobs, or a shorter mean run time.`,
    );
  const demand = parameters.load * parameters.gpus;
  const recorded = arrivalsOf(slice, { runtime, size: runtime.map(() => 1) }, demand);
  const isPoisson = parameters.arrivals === "poisson";
  const meanGap =
    demand > 0 ? (mean(runtime) ?? 0) / demand : (slice.submit.at(-1) ?? 0) / runtime.length;
  const gap = exponentialDraws(random);
  let start = 0;
  const sessions = Array.from(runtime, (seconds, i): Session => {
    start = isPoisson ? start + meanGap * gap() : recorded.submit[i];
    const kind = kinds[Math.floor(random() * kinds.length)];
    return { start, end: start + seconds, kind, seed: Math.floor(random() * 2 ** 31) };
  });
  const sources = [
    slice.sources.jobs,
    runtimes,
    isPoisson ? synthetic("Arrivals", "a Poisson process") : recorded.source,
    synthetic("Sessions", "light, medium or heavy at random, and by turns interacting and idle"),
  ];
  return { sessions, sources };
}
