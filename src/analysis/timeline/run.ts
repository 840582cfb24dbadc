import { sum } from "d3-array";
import type { Mask } from "../../math/mask";
import type { Result } from "../../result/analysis";
import { counted } from "../../result/format";
import type { Jobs } from "../../trace/jobs";
import { lacking } from "../lacking";
import type { TimelineParameters } from "./declaration";
import { type Loads, loadsOf } from "./loads";

export function run(jobs: Jobs, { bins }: TimelineParameters): Result<null> {
  const unplaced = lacking(jobs, "wait").count;
  return {
    values: meansOf(jobs, loadsOf(jobs, bins)),
    tables: [],
    columns: {},
    notes: [
      "Means are over the time from the first submission to the last. A job that crosses a period's edge is split.",
      ...(unplaced > 0
        ? [
            `With no known wait, ${counted(unplaced, "job")} count as starting when submitted, unless pending.`,
          ]
        : []),
    ],
    model: null,
  };
}

export function meansOf(jobs: Jobs, { lengths, busy, offered, waiting }: Loads, mask?: Mask) {
  const overall = (means: Float64Array, field: string) =>
    jobs.has(field) ? sum(means, (mean, i) => mean * lengths[i]) / sum(lengths) : NaN;
  const capacity = jobs.machineSize ?? NaN;
  const busyProcessors = overall(busy(mask), "coreHours");
  return {
    busyProcessors,
    utilisation: busyProcessors / capacity,
    offeredLoad: overall(offered(mask), "coreHours") / capacity,
    queueLength: overall(waiting(mask), "wait"),
  };
}
