import { quantile } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tally } from "./bins";
import { distributionOf, quantileOf, ranksOf, twoSampleKs } from "./distribution";

const SEEDED = { seed: 7, numRuns: 200 };
const sample = fc.array(fc.integer({ min: -5, max: 20 }), { minLength: 1, maxLength: 30 });

/** With an unknown value, and one that is masked out. */
function of(values) {
  const { distinct, places } = ranksOf(Float64Array.of(NaN, 3.5, ...values));
  const mask = new Uint8Array(places.length).fill(1).with(1, 0);
  return distributionOf(distinct, tally(places, distinct.length, mask));
}

test("ranks give back the values, whether they are small whole numbers or not", () => {
  const small = fc.array(fc.oneof(fc.nat(9), fc.constant(NaN)), { maxLength: 30 });
  fc.assert(
    fc.property(fc.oneof(small, sample), (values) => {
      const { distinct, places } = ranksOf(Float64Array.from(values));
      const known = values.filter((value) => !Number.isNaN(value));
      expect([...distinct]).toEqual([...new Set(known)].sort((a, b) => a - b));
      expect(Array.from(places, (place) => (place === -1 ? NaN : distinct[place]))).toEqual(values);
    }),
    SEEDED,
  );
});

test("quantiles are d3's", () => {
  fc.assert(
    fc.property(sample, fc.constantFrom(0, 0.25, 0.5, 0.95, 1), (values, share) => {
      expect(quantileOf(of(values), share)).toBeCloseTo(quantile(values, share), 9);
    }),
    SEEDED,
  );
});

test("the widest gap is the one found by trying every value", () => {
  fc.assert(
    fc.property(sample, sample, (a, b) => {
      const share = (values, limit) =>
        values.filter((each) => each <= limit).length / values.length;
      const gapAt = (limit) => Math.abs(share(a, limit) - share(b, limit));
      const { distance, at } = twoSampleKs(of(a), of(b));
      expect(distance).toBeCloseTo(Math.max(...[...a, ...b].map(gapAt)), 9);
      expect(gapAt(at)).toBeCloseTo(distance, 9);
    }),
    SEEDED,
  );
});
