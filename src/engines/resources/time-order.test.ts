import { range } from "d3-array";
import { expect, test } from "vitest";
import { allIndices } from "../../math/order";
import { seededRandom } from "../../math/random";
import { inTimeOrder } from "./time-order";

test.each([
  ["spread out", (draw) => Math.floor(5000 * draw) - 100],
  ["bunched beside an outlier", (draw) => (draw < 0.001 ? 1e12 : draw)],
  ["tied, endless or unknown", (draw) => [7, 7, Infinity, NaN][Math.floor(4 * draw)]],
  ["all unknown", () => NaN],
])("times that are %s are sorted as by comparison", (_, timeOf) => {
  const random = seededRandom(1);
  const times = Float64Array.from(range(3000), () => timeOf(random()));
  const lists = [allIndices(3000).filter((row) => row % 3 > 0), new Uint32Array()];
  const known = [...lists[0]].filter((row) => !Number.isNaN(times[row]));
  const expected = known.sort((a, b) => times[a] - times[b] || 0);
  expect(inTimeOrder(times, lists).map((order) => [...order])).toEqual([expected, []]);
});
