import { range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED } from "../../testing/traces";
import { changepoints, stretchVariance } from "./changepoints";

test("PELT finds the segmentation that trying every cut finds", () => {
  const stretches = fc.array(
    fc.tuple(fc.nat(9), fc.array(fc.nat(1000), { minLength: 4, maxLength: 30 })),
    {
      minLength: 1,
      maxLength: 5,
    },
  );
  fc.assert(
    fc.property(stretches, (parts) => {
      const values = Float64Array.from(
        parts.flatMap(([level, noise]) => noise.map((each) => level + each / 500)),
      );
      const variance = stretchVariance(values);
      const cost = (from, to) => (to - from) * Math.log(variance(from, to) + 0.05);
      const [penalty, shortest] = [8, 4];
      const best = [0];
      for (let end = 1; end <= values.length; end++) {
        best[end] = Math.min(
          ...range(end - shortest + 1).map((start) => best[start] + cost(start, end) + penalty),
        );
      }
      const bounds = [
        0,
        ...changepoints(values.length, { cost, penalty, shortest }),
        values.length,
      ];
      const total = bounds.slice(1).reduce((sum, to, i) => sum + cost(bounds[i], to) + penalty, 0);
      expect(total).toBeCloseTo(best[values.length], 6);
    }),
    SEEDED,
  );
});
