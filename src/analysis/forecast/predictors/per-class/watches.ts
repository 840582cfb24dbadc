import { Recent } from "../../../../math/recent";
import { type DetectorConstants, TwoSmoothers } from "../../../../math/two-smoothers";
import type { Watch } from "./class-state";

/** The median absolute value of a standard normal one. */
const MEDIAN_ERROR = 0.6745;

export function twoSmootherWatch(
  constants: DetectorConstants & { watch: "runtimes" | "errors" },
  detector = new TwoSmoothers(constants),
): Watch {
  const latest: number[] = [];
  return (y, error) => {
    if (latest.push(y) > constants.runLength) latest.shift();
    const value = constants.watch === "errors" ? Math.abs(error) || 0 : y;
    return detector.add(value) ? latest : undefined;
  };
}

/** The baseline: one error of over three deviations, as the last 100 errors put them. */
export function threeSigmaWatch({ warmUp }: DetectorConstants): Watch {
  const errors = new Recent(100);
  let seen = 0;
  return (y, error) => {
    const deviation = Math.max(0.05, errors.median / MEDIAN_ERROR);
    if (!Number.isNaN(error)) errors.add(Math.abs(error));
    return ++seen > warmUp && Math.abs(error) > 3 * deviation ? [y] : undefined;
  };
}
