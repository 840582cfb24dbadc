import { median } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED } from "../../testing/traces";
import { RunningMedian } from "./baselines";

const numbers = fc.array(fc.oneof(fc.nat(5), fc.integer()), { minLength: 1, maxLength: 60 });

test("the running median is the median so far", () => {
  fc.assert(
    fc.property(numbers, (values) => {
      const running = new RunningMedian();
      for (const [i, value] of values.entries()) {
        running.add(value);
        expect(running.value).toBe(median(values.slice(0, i + 1)));
      }
    }),
    SEEDED,
  );
});
