import { logAxis, shareAxis } from "../../../figures/charts/axes";
import { guide, lineOf } from "../../../figures/charts/lines";
import type { Figure } from "../../../figures/figure";
import { cached } from "../../../math/cache";
import { countAtMost, gather } from "../../../math/order";
import { formatDuration, formatValue } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import type { Seconds } from "../../../trace/metrics";

/**
 * Arrival probabilities from the class's inter-arrival times. The open gap at the log's end counts
 * as one with no arrival.
 */
export const arrivalProbabilities = cached((jobs: Jobs, members: Uint32Array) => {
  const submit = jobs.numbers("submit");
  const times = gather(submit, members);
  const gaps = times
    .subarray(1)
    .map((time, i) => time - times[i])
    .sort();
  const openGap = submit[jobs.count - 1] - times[times.length - 1];
  // The log's last job may well be followed within the same second.
  const passed = openGap > 0 ? countAtMost(gaps, openGap) : 0;
  return {
    openGap,
    longest: gaps.at(-1) ?? 0,
    afterAJob: (within: Seconds) => countAtMost(gaps, within) / (gaps.length + 1),
    afterTheLog: (within: Seconds) =>
      (countAtMost(gaps, openGap + within) - passed) / (gaps.length - passed + 1),
  };
});

export function arrivalFigure(jobs: Jobs, members: Uint32Array, within: Seconds): Figure {
  const { openGap, longest, afterAJob, afterTheLog } = arrivalProbabilities(jobs, members);
  const { axis, edges } = logAxis(
    "Time to the next arrival",
    "duration",
    Float64Array.of(1, within, longest || 1),
  );
  const times = [...new Set([...edges, within])].sort((a, b) => a - b);
  const [afterJob, atLogEnd] = [afterAJob, afterTheLog].map((chance) =>
    formatValue(chance(within), "share", jobs.clock),
  );
  const curve = (label: string, colour: number, chance: (time: Seconds) => number) =>
    lineOf(
      { label, colour },
      times.map((x) => ({ x, y: chance(x) })),
    );
  return {
    id: "arrival",
    source: "arrival",
    title: "Time to the next arrival (CDF)",
    hint: `The probability within ${formatDuration(within)} is ${afterJob} after a job of this class, and ${atLogEnd} at the log's end, after ${formatDuration(openGap)} with none`,
    clock: jobs.clock,
    x: axis,
    y: shareAxis("Probability"),
    titledAxes: true,
    legend: true,
    layers: [
      guide("The chosen time", { x: within, y: 0 }, { x: within, y: 1 }),
      curve("After the log's end", 1, afterTheLog),
      curve("After one of its jobs", 0, afterAJob),
    ],
  };
}
