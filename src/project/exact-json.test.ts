import fc from "fast-check";
import { expect, test } from "vitest";
import { fromExactJson, toExactJson } from "./exact-json";

const again = (data) => fromExactJson(toExactJson(data));

test("any plain data comes back as it was", () => {
  const values = [
    fc.double(),
    fc.constantFrom(NaN, -0, -Infinity, undefined, null, true, ["number", "1"], ["same", 0]),
    fc.string({ unit: "binary" }),
    fc.float64Array(),
    fc.float32Array(),
    fc.int32Array(),
    fc.uint8Array(),
  ];
  fc.assert(
    fc.property(fc.anything({ values }), (data) => {
      expect(again(data)).toStrictEqual(data);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("an object that occurs twice is still one object", () => {
  const machine = { speeds: new Float64Array([1, NaN]) };
  const { machines, chosen, speeds } = again({
    machines: [{}, machine],
    chosen: machine,
    speeds: machine.speeds,
  });
  expect(machines.indexOf(chosen)).toBe(1);
  expect(speeds).toBe(chosen.speeds);
});

test("what is not plain data is refused, not emptied", () => {
  expect(() => toExactJson({ byUser: new Map([[1, 2]]) })).toThrow("A Map is not plain data");
  expect(() => toExactJson([() => 1])).toThrow("A Function is not plain data");
});
