import { mean, range } from "d3-array";
import { expect, test } from "vitest";
import { simulated } from "../../testing/series";
import { responsibilities } from "../mixture";
import { seededRandom } from "../random";
import { mixtureNetwork } from "./mixture-network";
import { train } from "./training";

test("the gradient of every weight matches central differences", () => {
  const { weights, loss } = mixtureNetwork(
    [
      [0.3, -1, 0.5],
      [1, 0, 2],
    ],
    [1.2, 3],
    3,
    seededRandom(1),
  );
  const gradient = new Float64Array(weights.length);
  loss(0, gradient);
  for (const [i, weight] of weights.entries()) {
    const [above, below] = [1e-5, -1e-5].map((nudge) => {
      weights[i] = weight + nudge;
      return loss(0);
    });
    weights[i] = weight;
    expect(gradient[i]).toBeCloseTo((above - below) / 2e-5, 6);
  }
});

test.each([
  [3, 0.87, 1],
  [1, 2.08, 2.17],
])(
  "with %d components and useless features, two levels cost from %d to %d",
  (components, least, most) => {
    const random = seededRandom(2);
    const targets = [...simulated(9000, (_, __, noise) => (random() < 0.5 ? 4 : 8) + 0.3 * noise)];
    const inputs = targets.map(() => [random() - 0.5, random() - 0.5]);
    const network = mixtureNetwork(
      inputs.slice(0, 4000),
      targets.slice(0, 4000),
      components,
      random,
    );
    train(network, { examples: 4000, random });
    const surprise = mean(
      range(4000, 9000),
      (i) => -responsibilities(network.forecast(inputs[i]), targets[i]).logDensity,
    );
    expect(surprise).toBeGreaterThan(least);
    expect(surprise).toBeLessThan(most);
  },
);
