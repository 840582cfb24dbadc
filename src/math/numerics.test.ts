import { quantile as d3Quantile } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED } from "../testing/traces";
import { binsOf } from "./bins";
import { Coverage } from "./coverage";
import { sortOrder } from "./order";
import { quantile } from "./statistics";

const numbers = fc.array(fc.oneof(fc.nat(5), fc.integer()), { minLength: 1, maxLength: 60 });

test("binsOf finds each value's bin, also among values too close for a guess to tell apart", () => {
  const close = fc.integer({ min: -20, max: 20 }).map((step) => 1e9 + step);
  const value = fc.oneof(close, fc.integer({ min: -3, max: 3 }), fc.double());
  const edges = fc.uniqueArray(fc.oneof(close, fc.integer({ min: -3, max: 3 })), { minLength: 2 });
  fc.assert(
    fc.property(fc.array(value, { maxLength: 60 }), edges, (values, edges) => {
      edges.sort((a, b) => a - b);
      const binOf = (value) => edges.findIndex((edge, i) => edge <= value && value < edges[i + 1]);
      expect([...binsOf(Float64Array.from(values), edges)]).toEqual(values.map(binOf));
    }),
    SEEDED,
  );
});

test("sortOrder is a stable sort with NaN last", () => {
  const anyFloats = fc.array(
    fc.oneof(fc.double(), fc.integer({ min: -2, max: 2 }), fc.constant(NaN)),
  );
  const wholeNumbers = fc.array(
    fc.oneof(fc.nat(), fc.nat(3), fc.constantFrom(NaN, -0, 2 ** 31 - 1)),
  );
  fc.assert(
    fc.property(fc.oneof(anyFloats, wholeNumbers), (values) => {
      const compare = (a, b) => Number.isNaN(a) - Number.isNaN(b) || (a > b) - (a < b);
      const wanted = [...values.keys()].sort((a, b) => compare(values[a], values[b]));
      expect([...sortOrder(Float64Array.from(values))]).toEqual(wanted);
    }),
    SEEDED,
  );
});

test("quantiles interpolate as R's default does", () => {
  expect(quantile(Float64Array.of(10, 1, 4, 2), 0.95)).toBeCloseTo(9.1);
  fc.assert(
    fc.property(numbers, fc.nat(100), (values, percent) => {
      expect(quantile(Float64Array.from(values), percent / 100)).toBeCloseTo(
        d3Quantile(values, percent / 100),
        4,
      );
    }),
    SEEDED,
  );
});

test("coverage gives each cell the share that rectangles cover, clipped to the grid", () => {
  const coverage = new Coverage(3, 2);
  coverage.add(-5, 1.5, 0, 1, 1);
  coverage.add(2.75, 9, 0.5, 2, 2);
  coverage.add(NaN, NaN, 0, 2, 1);
  expect([...coverage.cells()]).toEqual([1, 0.5, 0.25, 0, 0, 0.5]);
});

test("a quantile of values that rise, but for a few, takes only a few passes", () => {
  const values = Array.from({ length: 4000 }, (_, i) => (i % 900 === 899 ? 0 : i));
  let reads = 0;
  const counting = new Proxy(values, { get: (all, key) => ++reads && all[key] });
  const sorted = values.toSorted((a, b) => a - b);
  expect(quantile(counting, 0.5)).toBe((sorted[1999] + sorted[2000]) / 2);
  expect(reads).toBeLessThan(20 * values.length);
});
