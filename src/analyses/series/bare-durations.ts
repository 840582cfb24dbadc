import { UsageError } from "../../trace/errors";
import { counted, formatDuration, formatNumber } from "../../trace/format";

// A number with no unit means seconds. If that is implausible, the user probably meant steps,
// minutes or hours.

export function refuseBareDuration(
  name: string,
  seconds: number,
  cause: string,
  step?: number,
): never {
  const inSteps = step ? `, or ${seconds * step}s for ${counted(seconds, "step")}` : "";
  throw new UsageError(
    `${name} has no unit, so it means ${formatNumber(seconds)} s, ${cause}. Write ${seconds}min, ${seconds}h or ${seconds}d${inSteps}.`,
  );
}

export function checkBareStep(seconds: number, interval: number): void {
  if (seconds < interval / 2)
    refuseBareDuration("step", seconds, `but the samples are ${formatDuration(interval)} apart`);
}
