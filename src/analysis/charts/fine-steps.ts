import { range } from "d3-array";
import { DAY, HOUR, MINUTE } from "../../math/calendar";
import type { Axis } from "../../result/figure";

const tenths = (from: number, to: number, step: number) => range(from, to, step).map((n) => n / 10);
const FINE_STEPS = [...tenths(10, 20, 1), ...tenths(20, 50, 2), ...tenths(50, 100, 5)];
const decades = (from: number, to: number) =>
  range(from, to).flatMap((power) => FINE_STEPS.map((step) => Number(`${step}e${power}`)));
const inUnit = (seconds: number, most: number) =>
  decades(0, 5).flatMap((step) => (step < most ? Math.round(step * seconds) : []));
const DURATIONS = [
  ...decades(-3, 2).filter((seconds) => seconds < MINUTE),
  ...inUnit(MINUTE, 60),
  ...inUnit(HOUR, 24),
  ...inUnit(DAY, Infinity),
];
const NUMBERS = decades(-9, 18);

/** The values inside a log axis that have two significant digits in their unit, about 35 to a decade. */
export function fineSteps({ unit, from, to }: Axis, whole: boolean): number[] {
  const steps = unit === "duration" ? DURATIONS : NUMBERS;
  return [...new Set(whole ? steps.map(Math.ceil) : steps)].filter(
    (step) => step > from && step < to,
  );
}
