import { mean, pairs, range, shuffler, variance } from "d3-array";
import { expect, test } from "vitest";
import { seededRandom } from "../random";
import { boostTrees } from "./boosted-trees";

const random = seededRandom(4);
const examples = range(4000).map(() => [random(), random(), random() < 0.2 ? NaN : random()]);
const targets = examples.map(
  ([a, , c]) => (a > 0.5 ? 0.6 : 0.2) + (Number.isNaN(c) ? 0.3 : 0) + random() / 10,
);

const squaredError = ({ estimate }, rows, wanted) =>
  mean(rows, (i) => (estimate(examples[i]) - wanted[i]) ** 2);

test("one stump moves each side a tenth of the way to its mean", () => {
  const features = [[1], [2], [3], [4]];
  const { estimate } = boostTrees(features, [0.2, 0.4, 0.8, 1], {
    rounds: 1,
    depth: 1,
    leastInALeaf: 1,
  });
  expect(features.map(estimate)).toEqual(
    [0.57, 0.57, 0.63, 0.63].map((each) => expect.closeTo(each, 9)),
  );
});

test("the training error never rises, and the gains add up to its fall", () => {
  const fits = range(25).map((rounds) =>
    boostTrees(examples.slice(0, 500), targets.slice(0, 500), { rounds }),
  );
  const errors = fits.map((fit) => squaredError(fit, range(500), targets));
  for (const [before, after] of pairs(errors)) expect(after).toBeLessThanOrEqual(before);
  const [first, useless, third] = fits[24].gains;
  expect(first + useless + third).toBeCloseTo(500 * (errors[0] - errors[24]), 6);
  expect(useless).toBeLessThan(first / 100);
});

test("it explains unseen targets, unless they are shuffled", () => {
  const explained = (wanted) => {
    const fit = boostTrees(examples.slice(0, 2000), wanted.slice(0, 2000));
    return 1 - squaredError(fit, range(2000, 4000), wanted) / variance(wanted.slice(2000));
  };
  expect(explained(targets)).toBeGreaterThan(0.9);
  expect(explained(shuffler(seededRandom(5))([...targets]))).toBeLessThan(0.02);
});
