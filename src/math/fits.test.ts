import { randomExponential, randomGamma, randomLogNormal, randomWeibull } from "d3-random";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED } from "../testing/traces";
import { fitDistributions, ksDistance } from "./fits";
import { seededRandom } from "./random";

const drawn = (family, ...parameters) =>
  Float64Array.from({ length: 20_000 }, family.source(seededRandom(1))(...parameters)).sort();

test.each([
  ["Log-normal", drawn(randomLogNormal, Math.log(600), 2), 2, 600],
  ["Weibull", drawn(randomWeibull, 0.4, 0, 900), 0.4, 900],
  ["Gamma", drawn(randomGamma, 0.3, 5000), 0.3, 5000],
])(
  "a %s sample gets its parameters back, and that fit is the closest",
  (name, sample, shape, scale) => {
    const [best] = fitDistributions(sample);
    expect(best.name).toBe(name);
    expect(best.shape / shape).toBeCloseTo(1, 1);
    expect(best.scale / scale).toBeCloseTo(1, 1);
    expect(best.distance).toBeLessThan(0.01);
  },
);

test("an exponential sample is also a Weibull and a gamma of shape 1", () => {
  const close = fitDistributions(drawn(randomExponential, 0.01)).filter(
    ({ distance }) => distance < 0.01,
  );
  expect(close.map(({ name }) => name).sort()).toEqual(["Exponential", "Gamma", "Weibull"]);
  for (const { scale } of close) expect(scale / 100).toBeCloseTo(1, 1);
});

test("the pruned search finds the distance that a full one does", () => {
  const cdf = (value) => 1 - Math.exp(-value / 20);
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1, maxLength: 200, size: "max" }),
      (values) => {
        const ascending = Float64Array.from(values).sort();
        const { length } = values;
        const gaps = [...ascending].flatMap((value, i) => [
          cdf(value) - i / length,
          (i + 1) / length - cdf(value),
        ]);
        expect(ksDistance(ascending, cdf)).toBeCloseTo(Math.max(...gaps), 12);
      },
    ),
    SEEDED,
  );
});
