import { gather } from "../../math/order";
import type { Jobs } from "../../trace/jobs";
import type { Predictor } from "../forecast/predictors/predictor";
import { judged } from "../forecast/reliability/judge";
import type { Replay } from "./engine/simulator";
import { estimator } from "./estimates";
import type { SimulateParameters } from "./parameters";
import { usageAccounts } from "./policies/orders";
import type { Lab } from "./policies/policy";

interface Given {
  /** What a scheduler may know of the replayed jobs. */
  known: Jobs;
  deadline: Float64Array;
  request: Float64Array;
}

/**
 * Makes what the policy of a pool needs, from the pool's jobs. All pools share their predictors and
 * the users' usage, so what one learns when a job ends, the others know from then on.
 */
export function labsOf(
  input: Replay,
  { known, deadline, request }: Given,
  parameters: SimulateParameters,
): (rows: Uint32Array) => Lab {
  const { estimate, orderEstimate = estimate } = parameters;
  const planner = estimator(estimate, input, known, parameters);
  const orderer =
    orderEstimate === estimate ? undefined : estimator(orderEstimate, input, known, parameters);
  const usage = usageAccounts(known, input.width);
  let judge: ReturnType<typeof judged> | undefined;
  return (rows) => ({
    parameters,
    jobs: known,
    rows,
    firstSubmit: input.submit[0],
    deadline: gather(deadline, rows),
    hasRequest: (job) => request[rows[job]] > 0,
    planner: renumbered(planner, rows),
    orderer: orderer && renumbered(orderer, rows),
    usage,
    judgedPlanner() {
      judge ??= judged(known, planner, parameters.classes);
      const { predictor, expected } = judge;
      return {
        predictor: renumbered(predictor, rows),
        accuracyOf: (job) => expected.trees[rows[job]],
      };
    },
    records: {},
  });
}

/** The predictor for a pool, which numbers its own jobs from 0. */
const renumbered = (predictor: Predictor, rows: Uint32Array): Predictor => ({
  forecast: (job, now) => predictor.forecast(rows[job], now),
  start: (job, now) => predictor.start?.(rows[job], now),
  learn: (job, runtime, now) => predictor.learn(rows[job], runtime, now),
  forget: (job) => predictor.forget(rows[job]),
});
