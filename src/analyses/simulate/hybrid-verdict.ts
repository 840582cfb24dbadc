import { rowSetOf } from "../../query/row-set";
import { formatDuration, formatNumber } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { metricsOf } from "./metrics";
import type { Simulation } from "./model";
import { replayUnder } from "./on-pools";
import type { SimulateParameters } from "./parameters";

/** Whether a run of `hybrid` beat plain EASY on the same jobs, which on some logs it does not. */
export function hybridVerdict(
  jobs: Jobs,
  parameters: SimulateParameters,
  { simulated, scored }: Simulation,
): string[] {
  const plain = { policy: "easy", estimate: "requested", ageing: undefined } as const;
  const baseline = replayUnder(jobs, { ...parameters, ...plain });
  const own = metricsOf(simulated, rowSetOf(scored));
  const easy = metricsOf(baseline.schedule, rowSetOf(baseline.scored));
  const [ours, theirs] = [own, easy].map((each) => formatNumber(each.meanBoundedSlowdown));
  const outcome =
    ours === theirs
      ? "ties with"
      : own.meanBoundedSlowdown < easy.meanBoundedSlowdown
        ? "beats"
        : "loses to";
  const waits = (metric: "meanWait" | "maxWait") =>
    `${formatDuration(own[metric])} against ${formatDuration(easy[metric])}`;
  return [
    `In this replay hybrid ${outcome} EASY on mean bounded slowdown, with ${ours} against ${theirs}.`,
    `Its mean wait is ${waits("meanWait")}, and its longest wait ${waits("maxWait")}.`,
    "On the public logs tried, its learned labels did no measurably better than random ones. One replay proves little, so test both comparisons with repeats (Is it real?) and the policies easy; hybrid, labels=random; hybrid.",
  ];
}
