import { extent } from "d3-array";
import { Calibration } from "../../../engines/prediction/calibration/calibrated";
import { intervalOf } from "../../../engines/prediction/forecasting";
import { vagueForecast } from "../../../engines/prediction/log-normal";
import { ClassState, LEAST_RESIDUALS } from "../../../engines/prediction/per-class/class-state";
import { ALL_MODELS } from "../../../engines/prediction/per-class/models";
import type { Forecast } from "../../../engines/prediction/predictor";
import { inOrderOfEnd } from "../../../engines/prediction/scored";
import { columnsOf, type Table } from "../../../figures/table";
import { cached } from "../../../math/cache";
import { gather } from "../../../math/order";
import type { Classes } from "../../../trace/classes";
import type { Jobs } from "../../../trace/jobs";

const MAX_VALUES = 500;
const USES = ["cpuTime", "memory"];
const ROWS = { point: "Forecast", low: "90% interval, from", high: "90% interval, to" };

export type Estimate = Record<keyof typeof ROWS, number>;

export const estimateOf = (forecast: Forecast): Estimate => ({
  point: forecast.point,
  ...intervalOf(forecast),
});

/** Forecasts a field from the class's latest positive values, if it has any. */
const nextUse = cached((jobs: Jobs, members: Uint32Array, field: string): Estimate | undefined => {
  const values = gather(jobs.numbers(field), inOrderOfEnd(jobs, members)).filter(
    (value) => value > 0,
  );
  if (values.length === 0) return undefined;
  const state = new ClassState(ALL_MODELS);
  const calibration = new Calibration();
  const forecast = () => {
    const point = Math.exp(state.next);
    const isKnown = state.residuals.ascending.length >= LEAST_RESIDUALS;
    return calibration.issue(isKnown ? state.around(point) : vagueForecast(point));
  };
  for (const value of values.subarray(-MAX_VALUES)) {
    if (state.count > 0) calibration.learn(forecast(), value);
    state.add(Math.log(value), state.next);
  }
  const { point, low, high } = estimateOf(forecast().forecast);
  if (values.length <= LEAST_RESIDUALS) return { point, low, high };
  // The errors made on short jobs would otherwise put a long one's upper end years away.
  const [least = 0, most = 0] = extent(values);
  return { point, low: Math.max(low, least / 2), high: Math.min(high, most * 2) };
});

export function nextJobTable(jobs: Jobs, classes: Classes, code: number, runtime: Estimate): Table {
  const members = classes.members[code];
  const [cpuTime, memory] = USES.map((field) => nextUse(jobs, members, field));
  const lacking = [cpuTime ? [] : "CPU time", memory ? [] : "memory"].flat();
  return {
    id: "next-job",
    title: `The next job of ${classes.name(code)}`,
    hint:
      lacking.length > 0
        ? `The log has no ${lacking.join(" or ")} for this class`
        : "Assuming that it is like the class's last job",
    clock: jobs.clock,
    columns: columnsOf({
      part: ["Estimate", "text"],
      runtime: ["Run time", "duration"],
      ...(cpuTime && { cpuTime: ["CPU time", "duration"] }),
      ...(memory && { memory: ["Memory", "mebibytes"] }),
    }),
    rows: (Object.keys(ROWS) as (keyof Estimate)[]).map((key) => ({
      part: ROWS[key],
      runtime: runtime[key],
      ...(cpuTime && { cpuTime: cpuTime[key] }),
      ...(memory && { memory: memory[key] }),
    })),
  };
}
