import { randomNormal } from "d3-random";
import { seededRandom } from "../../math/random";
import type { Jobs } from "../../trace/jobs";
import { PREDICTORS } from "../forecast/predictors/list";
import { logNormalForecast } from "../forecast/predictors/log-normal";
import type { Predictor } from "../forecast/predictors/predictor";
import type { Replay } from "./engine/simulator";
import type { SimulateParameters } from "./parameters";

const UNTEACHABLE = { learn() {}, forget() {} };

const certain = (lengths: Float64Array): Predictor => ({
  ...UNTEACHABLE,
  forecast: (job) => ({
    point: lengths[job],
    quantile: () => lengths[job],
    cdf: (runtime) => Number(runtime >= lengths[job]),
  }),
});

/** The true run times with log-normal errors, whose draws are the same for every policy and every size of error. */
function erring({ runtime, limit }: Replay, error: number, seed: number): Predictor {
  const draw = randomNormal.source(seededRandom(seed + 2))();
  const means = runtime.map((seconds) => Math.log(seconds) + error * draw());
  return {
    ...UNTEACHABLE,
    forecast: (job) =>
      logNormalForecast([{ weight: 1, mean: means[job], variance: error ** 2 }], limit[job]),
  };
}

/** A predictor is given only `known`, and learns only what the simulation tells it. */
export function estimator(
  id: SimulateParameters["estimate"] = "requested",
  replay: Replay,
  known: Jobs,
  parameters: SimulateParameters,
): Predictor {
  if (id === "requested") return certain(replay.limit);
  if (parameters.error) return erring(replay, parameters.error, parameters.seed);
  if (id === "exact" || parameters.error === 0) return certain(replay.runtime);
  return PREDICTORS[id](known, parameters);
}
