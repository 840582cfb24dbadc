import { Coverage } from "../math/coverage";

// A profile is a task's use of a resource over even parts of its run, as shares of its request.
// A text column holds it as percentages between spaces.

export const PROFILE_BINS = 50;

/** Averages levels of the given lengths (equal by default) into `PROFILE_BINS` bins. */
export function resampled(
  levels: Float64Array,
  lengths: Float64Array = levels.map(() => 1),
): Float64Array {
  const perBin = lengths.reduce((sum, length) => sum + length, 0) / PROFILE_BINS;
  const coverage = new Coverage(PROFILE_BINS, 1);
  for (let i = 0, from = 0; i < levels.length; from += lengths[i++])
    coverage.add(from / perBin, (from + lengths[i]) / perBin, 0, 1, levels[i]);
  return coverage.cells();
}

export const profileText = (shares: Float64Array) =>
  shares.map((share) => Math.round(100 * share)).join(" ");

/** Undefined unless the text is numbers from 0 up. */
export function profileIn(text: string): Float64Array | undefined {
  const percentages = Float64Array.from(text.match(/[^\s%]+/g) ?? [], Number);
  const isSound =
    percentages.length > 0 && percentages.every((each) => each >= 0 && each < Infinity);
  return isSound ? resampled(percentages.map((each) => each / 100)) : undefined;
}
