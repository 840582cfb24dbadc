import fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED } from "../../testing/traces";
import { excursionsOf } from "./excursions";

const [STEP, A_DAY] = [300, 288];
const zigzag = (i) => 10 + 4 * (i % 2);

/** Ten days of five-minute samples, which go to and fro between 10 and 14 unless `valueAt` says. */
function found(valueAt, changes) {
  const values = new Float64Array(10 * A_DAY).map((_, i) => valueAt(i) ?? zigzag(i));
  const times = values.map((_, i) => STEP * i);
  return excursionsOf(times, values, changes);
}

test.each([
  ["3% of the range beyond it is not enough", { 600: 14.1, 900: 9.9 }, []],
  ["more is, either way", { 601: 14.2, 900: 9.8 }, ["601-601 14.2", "900-900 9.8"]],
  ["the first day has nothing to be judged by", { 200: 99 }, []],
  ["a spike is remembered for more than a day", { 200: 99, 2000: 90 }, []],
  ["marks within six hours are one", { 601: 14.5, 673: 16, 747: 17 }, ["601-673 16", "747-747 17"]],
  ["an unknown value hides nothing", { 600: NaN, 601: 15 }, ["601-601 15"]],
])("%s", (_, values, wanted) => {
  // One early wobble, so that the means have a range.
  const markers = found((i) => values[i] ?? (i >= 100 && i < 106 ? 14 - 4 * (i > 102) : undefined));
  expect(markers.map(({ from, to, peak }) => `${from / STEP}-${to / STEP} ${peak.value}`)).toEqual(
    wanted,
  );
});

const officeHours = (i) => (i % A_DAY < 100 ? 50 : 10);

test.each([
  ["hourly mean", (i) => (i >= 8 * A_DAY ? 13 + (i % 2) : undefined)],
  ["hourly variation", (i) => (i >= 8 * A_DAY ? undefined : 10 + 4 * (Math.floor(i / 20) % 2))],
  ["daily mean", (i) => (i >= 8 * A_DAY ? 10 : officeHours(i))],
])("a change that stays within the range of the values shows in the %s", (signal, valueAt) => {
  const [{ from, peak }, ...more] = found(valueAt);
  expect([peak.signal, more]).toEqual([signal, []]);
  expect(from / STEP - 8 * A_DAY).toBeGreaterThanOrEqual(0);
  expect(from / STEP - 8 * A_DAY).toBeLessThan(12);
});

test("a constant, a daily rhythm and an expected jump are no anomalies", () => {
  expect(found(() => 0.1)).toEqual([]);
  expect(found(officeHours)).toEqual([]);
  const jump = (i) => zigzag(i) + (i >= 2200 ? 30 : 0);
  expect(found(jump)).toHaveLength(1);
  expect(found(jump, new Set([2200]))).toEqual([]);
});

test("no later sample changes what was marked", () => {
  const sample = fc.tuple(
    fc.constantFrom(0, 20, 20, 20, 30, 500),
    fc.integer({ min: -99, max: 99 }),
  );
  const samples = fc.array(sample, { minLength: 200, maxLength: 300 });
  let marked = 0;
  fc.assert(
    fc.property(samples, fc.nat(199), (rows, last) => {
      let time = 0;
      const times = Float64Array.from(rows, ([minutes]) => (time += 60 * minutes));
      const values = Float64Array.from(rows, ([, value], i) => value * i);
      const early = excursionsOf(times.slice(0, last + 1), values.slice(0, last + 1));
      const whole = excursionsOf(times, values);
      marked += early.length;
      // The last one may go on.
      expect(whole.slice(0, Math.max(0, early.length - 1))).toEqual(early.slice(0, -1));
      expect(whole[early.length - 1]?.from).toBe(early.at(-1)?.from);
      expect(whole[early.length]?.from ?? Infinity).toBeGreaterThanOrEqual(times[last]);
    }),
    SEEDED,
  );
  expect(marked).toBeGreaterThan(100);
});
