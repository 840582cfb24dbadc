import { randomNormal } from "d3-random";
import { gather } from "../../math/order";
import { seededRandom } from "../../math/random";
import type { Jobs } from "../../trace/jobs";
import { makePredictor } from "../prediction/list";
import { logNormalForecast } from "../prediction/log-normal";
import type { Predictor } from "../prediction/predictor";
import { withExpectedAccuracy } from "../prediction/reliability";
import { usageAccounts } from "./policies/orders";
import type { Estimate, PolicyContext, SimulationOptions } from "./policies/policy";
import type { Replay } from "./simulator";

const ignore = () => {};

const certain = (lengths: Float64Array): Predictor => ({
  forecast: (job) => ({
    point: lengths[job],
    quantile: () => lengths[job],
    cdf: (runtime) => Number(runtime >= lengths[job]),
  }),
  learn: ignore,
  forget: ignore,
});

/** The true run times with log-normal errors, whose draws are the same for every policy and every size of error. */
function noisyOracle({ runtime, limit }: Replay, error: number, seed: number): Predictor {
  const draw = randomNormal.source(seededRandom(seed + 2))();
  const means = runtime.map((seconds) => Math.log(seconds) + error * draw());
  return {
    learn: ignore,
    forget: ignore,
    forecast: (job) =>
      logNormalForecast([{ weight: 1, mean: means[job], variance: error ** 2 }], limit[job]),
  };
}

/** A predictor is given only `known`, and learns only what the simulation tells it. */
function estimator(
  id: Estimate,
  replay: Replay,
  known: Jobs,
  options: SimulationOptions,
): Predictor {
  if (id === "requested") return certain(replay.limit);
  if (options.error) return noisyOracle(replay, options.error, options.seed);
  if (id === "exact" || options.error === 0) return certain(replay.runtime);
  return makePredictor(id, known, options);
}

interface Given {
  /** What a scheduler may know of the replayed jobs. */
  known: Jobs;
  deadline: Float64Array;
  hasRequest(row: number): boolean;
}

/**
 * Returns a function that makes a pool's context from its rows. All pools share their predictors
 * and the users' usage, so what one pool learns when a job ends is known to all.
 */
export function policyContexts(
  input: Replay,
  { known, deadline, hasRequest }: Given,
  options: SimulationOptions,
): (rows: Uint32Array) => PolicyContext {
  const predictors = new Map<Estimate, Predictor>();
  function shared(id: Estimate): Predictor {
    const predictor = predictors.get(id) ?? estimator(id, input, known, options);
    predictors.set(id, predictor);
    return predictor;
  }
  const planner = shared(options.estimate ?? "requested");
  const usage = usageAccounts(known, input.width);
  let accuracyModel: ReturnType<typeof withExpectedAccuracy> | undefined;
  return (rows) => ({
    options,
    jobs: known,
    rows,
    firstSubmit: input.submit[0],
    deadline: rows.length === deadline.length ? deadline : gather(deadline, rows),
    hasRequest: (job) => hasRequest(rows[job]),
    planner: renumbered(planner, rows),
    predictor: (id) => renumbered(shared(id), rows),
    usage,
    plannerWithAccuracy() {
      accuracyModel ??= withExpectedAccuracy(known, planner, options.classes);
      const { predictor, expected } = accuracyModel;
      return {
        predictor: renumbered(predictor, rows),
        accuracyOf: (job) => expected.trees[rows[job]],
      };
    },
    records: {},
  });
}

/** The predictor for a pool, which numbers its own jobs from 0. */
const renumbered = (predictor: Predictor, rows: Uint32Array): Predictor =>
  rows.at(-1) === rows.length - 1
    ? predictor
    : {
        forecast: (job, now) => predictor.forecast(rows[job], now),
        start: (job, now) => predictor.start?.(rows[job], now),
        learn: (job, runtime, now) => predictor.learn(rows[job], runtime, now),
        forget: (job) => predictor.forget(rows[job]),
      };
