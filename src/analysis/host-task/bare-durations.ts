import { formatDuration } from "../../result/format";
import type { Jobs } from "../../trace/jobs";
import { checkBareStep, refuseBare } from "../series/bare-durations";
import { measureCalled, seriesNames, sourceOf } from "../series/source";
import type { HostTaskParameters } from "./declaration";

export function checkBare(samples: Jobs, parameters: HostTaskParameters, bare: string[]): void {
  const { load, series = seriesNames(samples)[0], runtime } = parameters;
  const { interval } = sourceOf(samples, measureCalled(samples, load), series);
  const { step = interval } = parameters;
  if (bare.includes("step")) checkBareStep(step, interval);
  if (runtime && bare.includes("runtime") && runtime < step / 10)
    refuseBare(
      "runtime",
      runtime,
      `which is under a tenth of a step of ${formatDuration(step)}`,
      step,
    );
}
