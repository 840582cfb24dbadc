import fc from "fast-check";
import { expect, test } from "vitest";
import { narrowed, narrowedCodes } from "./numbers";

test.each([
  [[0, 65_535], Uint16Array],
  [[0, 65_536], Int32Array],
  [[-1, 3], Int32Array],
  [[NaN, 2 ** 24, 0.25], Float32Array],
  [[NaN, 2 ** 24 + 1], Float64Array],
  [[2 ** 31 + 1], Float64Array],
  [[0.1], Float64Array],
])("%j is stored in the narrowest array that holds it", (values, kind) => {
  expect(narrowed(Float64Array.from(values))).toEqual(kind.from(values));
});

test("narrowing changes no value", () => {
  const value = fc.oneof(fc.nat(70_000), fc.integer(), fc.float(), fc.double());
  fc.assert(
    fc.property(fc.array(value, { maxLength: 3 }), (values) => {
      const kept = Array.from(narrowed(Float64Array.from(values)), (each) => each + 0);
      expect(kept).toEqual(values.map((each) => each + 0));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([128, 129, 32_768, 32_769])("the last of %i codes survives narrowing", (count) => {
  expect([...narrowedCodes(Int32Array.of(-1, count - 1), count)]).toEqual([-1, count - 1]);
});
