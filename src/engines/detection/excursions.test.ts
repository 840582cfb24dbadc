import { extent } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY, HOUR } from "../../math/calendar";
import { SEEDED } from "../../testing/traces";
import { excursionsOf } from "./excursions";

/** Three days between 10 and 14, a sample every half hour, but for these. */
function found(changes) {
  const values = new Float64Array(144).map((_, i) => changes[i] ?? 10 + 4 * (i % 2));
  const times = values.map((_, i) => 1800 * i);
  return excursionsOf(times, values).map(({ from, to, peak }) => [
    from / 1800,
    to / 1800,
    peak.value,
  ]);
}

test.each([
  ["a quarter of the range beyond it is not enough", { 60: 15, 130: 9 }, []],
  [
    "more is, either way",
    { 60: 15.1, 130: 8.9 },
    [
      [60, 60, 15.1],
      [130, 130, 8.9],
    ],
  ],
  ["the first day has nothing to be judged by", { 40: 99 }, []],
  [
    "marks within an hour are one",
    { 60: 20, 62: 90, 65: 200 },
    [
      [60, 62, 90],
      [65, 65, 200],
    ],
  ],
  ["an unknown value hides nothing", { 59: NaN, 60: 20 }, [[60, 60, 20]]],
])("%s", (_, changes, wanted) => expect(found(changes)).toEqual(wanted));

test("the moving range is that of the previous day, whatever the gaps", () => {
  const sample = fc.tuple(
    fc.constantFrom(61, 61, 61, 61, 61, 200),
    fc.integer({ min: -9, max: 9 }),
  );
  let marked = 0;
  fc.assert(
    fc.property(fc.array(sample, { minLength: 60, maxLength: 90 }), (samples) => {
      let time = 0;
      const times = Float64Array.from(samples, ([minutes]) => (time += 60 * minutes));
      const values = Float64Array.from(samples, ([, value]) => value ** 5);
      const wanted = times.filter((now, i) => {
        const day = values.filter((_, j) => j < i && times[j] >= now - DAY);
        const [low, high] = extent(day);
        const beyond = Math.max(low - values[i], values[i] - high);
        return now - times[0] >= 24 * HOUR && day.length >= 12 && beyond > (high - low) / 4;
      });
      marked += wanted.length;
      expect(excursionsOf(times, values).map(({ from }) => from)).toEqual([...wanted]);
    }),
    SEEDED,
  );
  expect(marked).toBeGreaterThan(50);
});
