import { mean } from "d3-array";
import type { Result, RunContext } from "../../../contracts/analysis";
import { MOST_STEPS, trainingLength } from "../../../engines/series/grid";
import { hostOf } from "../../../engines/series/host";
import { PREDICTORS, predict, startsOf, trialsOf } from "../../../engines/series/task-trials";
import { InputError } from "../../../trace/errors";
import { counted, formatDuration } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import type { HostTaskParameters } from "./declaration";
import { type HostTaskModel, type Outcome, tablesOf } from "./tables";

const DEFAULT_STEPS = 10;
/** The forecast horizon, as a multiple of the task's running time under the mean load. */
const HORIZONS = 4;
const MAX_LEADS = 200;

export function run(
  samples: Jobs,
  parameters: HostTaskParameters,
  { onProgress, title }: RunContext<HostTaskModel>,
): Result<HostTaskModel> {
  const host = hostOf(samples, parameters, title);
  const { step, length } = host.load;
  const { runtime = step * Math.min(DEFAULT_STEPS, Math.floor(length / 30)) } = parameters;
  const work = runtime / step;
  const starts = startsOf(host.load, work);
  if (starts.length === 0) {
    throw new InputError(
      `Under this load, a task of ${formatDuration(runtime)} never ends within an unbroken stretch of the last 30% of the series, so its forecast cannot be tested. Choose a shorter task, or check the full load. ${host.reading}`,
    );
  }
  const meanLoad = mean(host.load.values.subarray(0, trainingLength(host.load))) ?? 0;
  const expectedSteps = Math.ceil(work * (1 + meanLoad));
  const leads = Math.min(MAX_LEADS, Math.max(DEFAULT_STEPS, expectedSteps));
  const task = {
    ...parameters,
    work,
    discount: parameters.discount / step,
    horizon: Math.min(MOST_STEPS, HORIZONS * Math.max(leads, expectedSteps)),
  };
  const outcomes = PREDICTORS.map((predictor, i): Outcome => {
    onProgress?.(i / PREDICTORS.length);
    const { name, colour } = predictor;
    return {
      name,
      colour,
      now: predict(host, predictor, task, length),
      ...trialsOf(host, predictor, task, starts, leads),
    };
  });

  const [{ now, coverage, span }] = outcomes;
  const headroom = (host.capacity ?? NaN) - now.peak - parameters.demand;
  const model = { host, outcomes, runtime, headroom };
  return {
    values: {
      runtime,
      expected: now.expected * step,
      low: now.low * step,
      high: now.high * step,
      tasks: starts.length,
      coverage,
      span: span * step,
      peak: now.peak,
      headroom,
    },
    tables: tablesOf(model, parameters, samples.clock),
    columns: {},
    notes: [
      ...host.load.notes,
      host.reading,
      `Under a load z, a task gets 1 / (1 + z) of a core. In the last 30% of the series, ${counted(starts.length, "task was", "tasks were")} replayed against the recorded load, leaving out those that met a gap or the end.`,
      `Each forecast was fitted to at most the latest ${counted(parameters.window, "step")}, with at most one coefficient for every ten of them.`,
    ],
    model,
  };
}
