import { mean, sum } from "d3-array";
import { exponentialDraws } from "../../math/random";
import { InputError } from "../../trace/errors";
import { counted, formatNumber } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { onOneGpu, recordedIn } from "../../trace/recorded-use";
import { assumed, synthetic } from "../frame/sources";
import type { TrialContext } from "../frame/study";
import { arrivalsOf, fromTrace, runtimesOf, type Slice, sliceOf } from "../inputs/slice";
import type { Kind, Session } from "./admission";
import { type Assumptions, JOBS } from "./declaration";

const MOST_SPELLS = 20_000_000;
const USE_STEPS = 20;
const OF_3D_SESSIONS = /^(light|medium|heavy|gpuMemory|active|idle|slowest|acceptable)/;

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

/** A job is active for its recorded share of the time, and then takes all that it asked for. */
function recordedKinds({ jobs, rows }: Slice) {
  const [gpus, uses] = jobs.valuesOf("gpus", "gpuUse");
  const byName = new Map<string, Kind>();
  const kinds = Array.from(rows, (job) => {
    // Rounding up keeps the kinds few, and errs on the safe side.
    const active = uses[job] < 1 ? (Math.ceil(USE_STEPS * uses[job]) || 1) / USE_STEPS : 1;
    const share = Number(gpus[job].toPrecision(6));
    const name = `${share} ${active}`;
    const kind = byName.get(name) ?? { name, cost: 1000 * share, rate: 1, memory: 0, active };
    byName.set(name, kind);
    return kind;
  });
  const metered = rows.filter((job) => uses[job] >= 0).length;
  const source =
    metered > 0
      ? fromTrace(
          jobs,
          "GPU use",
          `${counted(metered, "job is", "jobs are")} active for the recorded share of the time, and any others throughout`,
        )
      : assumed("GPU use", "each job uses all that it asked for, as the log records no use");
  return { kinds, source, isMetered: metered > 0 };
}

export const takesRecorded = (jobs: Jobs, { sessions }: Assumptions) =>
  sessions === "recorded" && recordedIn(jobs).includes("jobs on one GPU");

export function sessionsOf({ jobs, random }: TrialContext, parameters: Assumptions) {
  const isRecorded = takesRecorded(jobs, parameters);
  const {
    jobs: most = isRecorded ? JOBS.recorded : JOBS.madeUp,
    length = 0,
    load = 0,
  } = parameters;
  const small = isRecorded
    ? { keeps: onOneGpu(jobs), that: "take one GPU or part of one" }
    : undefined;
  const slice = sliceOf(jobs, { ...parameters, jobs: most }, small);
  const own = isRecorded ? recordedKinds(slice) : undefined;
  const kinds = own ? [] : kindsOf(parameters);
  const { runtime, source: runtimes } = runtimesOf(slice, length);
  const spells = own ? 0 : (2 * sum(runtime)) / (parameters.active + parameters.idle);
  if (spells > MOST_SPELLS)
    throw new InputError(
      `These sessions have about ${counted(spells, "spell")}, and the limit is ${formatNumber(MOST_SPELLS)}. Take fewer jobs, or a shorter mean run time.`,
    );
  const demand = load * parameters.gpus;
  const recorded = arrivalsOf(slice, { runtime, size: runtime.map(() => 1) }, demand);
  const isPoisson = parameters.arrivals === "poisson";
  const meanGap =
    demand > 0 ? (mean(runtime) ?? 0) / demand : (slice.submit.at(-1) ?? 0) / runtime.length;
  const gap = exponentialDraws(random);
  let start = 0;
  const sessions = Array.from(runtime, (seconds, i): Session => {
    start = isPoisson ? start + meanGap * gap() : recorded.submit[i];
    if (own) return { start, end: start + seconds, kind: own.kinds[i], seed: 0 };
    const kind = kinds[Math.floor(random() * kinds.length)];
    return { start, end: start + seconds, kind, seed: Math.floor(random() * 2 ** 31) };
  });
  const sources = [
    slice.sources.jobs,
    runtimes,
    isPoisson ? synthetic("Arrivals", "a Poisson process") : recorded.source,
    own?.source ??
      synthetic("Sessions", "light, medium or heavy at random, and by turns interacting and idle"),
  ];
  const unused = own ? Object.keys(parameters).filter((name) => OF_3D_SESSIONS.test(name)) : [];
  return { sessions, sources, unused, recorded: own && { isMetered: own.isMetered } };
}
