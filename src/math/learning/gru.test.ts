import { expect, test } from "vitest";
import { seededRandom } from "../random";
import { Gru } from "./gru";

test.each([
  [[1], 0.55677],
  [[1, 1], 0.83827],
])("one unit with weights of 1 and no bias, after %j", (inputs, state) => {
  const network = new Gru({ window: inputs.length, units: 1, outputs: 1 }, seededRandom(1));
  network.weights.set([1, 1, 0, 1, 1, 0, 1, 1, 0, 1, 0, 0]);
  expect(network.forward(Float64Array.from(inputs))[0]).toBeCloseTo(state, 5);
});

test("every weight's gradient matches central differences", () => {
  const random = seededRandom(2);
  const draw = () => 2 * random() - 1;
  const network = new Gru({ window: 6, units: 3, outputs: 2 }, random);
  const { weights } = network;
  weights.set(weights.map(draw));
  const inputs = new Float64Array(6).map(draw);
  const gradient = new Float64Array(weights.length);
  network.backward(
    network.forward(inputs).map((output) => 2 * output),
    gradient,
  );

  const differences = [...weights].map((weight, i) => {
    const [above, below] = [1e-5, -1e-5].map((nudge) => {
      weights[i] = weight + nudge;
      return Math.hypot(...network.forward(inputs)) ** 2;
    });
    weights[i] = weight;
    return (above - below) / 2e-5;
  });
  expect([...gradient]).toEqual(differences.map((each) => expect.closeTo(each, 6)));
  expect(Math.hypot(...gradient)).toBeGreaterThan(0.1);
});
