import { ClassState, twoSmootherWatch } from "../../../engines/prediction/per-class/class-state";
import { ALL_MODELS } from "../../../engines/prediction/per-class/models";
import { logOf } from "../../../engines/prediction/predictor";
import { TwoSmoothers } from "../../../math/two-smoothers";
import type { Jobs } from "../../../trace/jobs";
import type { AlarmsParameters } from "./declaration";

export type Watched = ReturnType<typeof watched>;

/** The detector's state after each of a class's jobs. The first three are no longer logarithms. */
export function watched(jobs: Jobs, rows: Uint32Array, parameters: AlarmsParameters) {
  const runtime = jobs.numbers("runtime");
  const detector = new TwoSmoothers(parameters);
  const state = new ClassState(ALL_MODELS, twoSmootherWatch(parameters, detector));
  const [value, fast, slow, difference, limit, sinceAlarm] = Array.from(
    { length: 6 },
    () => new Float64Array(rows.length),
  );
  for (const [i, job] of rows.entries()) {
    state.add(logOf(runtime[job]), NaN);
    value[i] = Math.exp(detector.latest);
    fast[i] = Math.exp(detector.fast);
    slow[i] = Math.exp(detector.slow);
    difference[i] = detector.difference;
    limit[i] = detector.limit || 0;
    sinceAlarm[i] = state.sinceAlarm;
  }
  return { value, fast, slow, difference, limit, sinceAlarm };
}
