import { HOUR } from "../../math/calendar";
import { chosenIn, type Mask } from "../../math/mask";
import { allIndices } from "../../math/order";
import { totals } from "../../math/statistics";
import type { Result } from "../../result/analysis";
import { counted } from "../../result/format";
import type { Jobs } from "../../trace/jobs";
import { lacking } from "../lacking";
import { staysOf } from "../stays";

export function run(jobs: Jobs): Result<null> {
  const unplaced = lacking(jobs, "wait").count;
  return {
    values: meansOf(jobs),
    tables: [],
    columns: {},
    notes: [
      "Means are over the time from the first submission to the last, of the selected jobs if there are any. A job that crosses a period's edge is split.",
      ...(unplaced > 0
        ? [
            `Those that ran, of the ${counted(unplaced, "job")} with no known wait, count as starting when submitted.`,
          ]
        : []),
    ],
    model: null,
  };
}

/** From the first of the chosen jobs' submissions to the last. */
export function meansOf(jobs: Jobs, mask?: Mask) {
  const rows = mask ? chosenIn(mask) : allIndices(jobs.count);
  const [submit, processors] = [jobs.numbers("submit"), jobs.numbers("processors")];
  const { start, end, leftQueue } = staysOf(jobs);
  const last = submit[rows[rows.length - 1]] + 1;
  let [used, waited] = [0, 0];
  for (const job of rows) {
    used += processors[job] * Math.max(0, Math.min(end[job], last) - start[job]) || 0;
    waited += Math.min(leftQueue[job], last) - submit[job];
  }
  const mean = (seconds: number, field: string) =>
    jobs.has(field) ? seconds / (last - submit[rows[0]]) : NaN;
  const capacity = jobs.machineSize ?? NaN;
  return {
    busyProcessors: mean(used, "coreHours"),
    utilisation: mean(used, "coreHours") / capacity,
    offeredLoad: mean(HOUR * totals(jobs.numbers("coreHours"), mask).sum, "coreHours") / capacity,
    queueLength: mean(waited, "wait"),
  };
}
