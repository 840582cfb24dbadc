import { deviation, mean } from "d3-array";
import jStat from "jstat";

/** The mean of the known values, with Student's 95% interval. That is NaN for fewer than two. */
export function meanInterval(values: number[]) {
  const known = values.filter(Number.isFinite);
  const { length } = known;
  const centre = mean(known) ?? NaN;
  const reach =
    length < 2
      ? NaN
      : (jStat.studentt.inv(0.975, length - 1) * (deviation(known) ?? NaN)) / Math.sqrt(length);
  return { mean: centre, low: centre - reach, high: centre + reach };
}

/** The mean and 95% interval of the paired differences. */
export function pairedDifference(values: number[], baseline: number[]) {
  const differences = values.map((value, i) => value - baseline[i]).filter(Number.isFinite);
  const { mean: difference, low, high } = meanInterval(differences);
  return { pairs: differences.length, differences, difference, low, high };
}
