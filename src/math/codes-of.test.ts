import { expect, test } from "vitest";
import { codesOf } from "./codes-of";
import { countAtMost, nextAbove } from "./order";
import { seededRandom } from "./random";

const EDGES = [
  -7.5,
  0,
  Number.MIN_VALUE,
  0.1,
  1,
  2,
  nextAbove(3600),
  86_400,
  2 ** 24 + 1,
  2 ** 30 + 64,
];
const SPECIAL = [NaN, Infinity, -Infinity, 1e300, 1e-300, -0];

/** On the edges, just beside them, and far from them. */
function drawn() {
  const random = seededRandom(1);
  const one = (list) => list[Math.floor(random() * list.length)];
  return Array.from({ length: 40_000 }, () =>
    random() < 0.05
      ? one(SPECIAL)
      : one(EDGES) * (1 + one([0, 1e-16, 1e-8, 1e-4, 1]) * (random() - 0.5)) +
        one([0, 0, 0, 1, -1]),
  );
}

test.each([Float64Array, Float32Array, Int32Array, Uint16Array])(
  "each code of a long %o is that of its value",
  (Kind) => {
    const codeOf = (value) => countAtMost(EDGES, value) - 1;
    const count = EDGES.length - 1;
    for (const values of [Kind.from(drawn()), Kind.from(drawn()).sort()]) {
      const wanted = (value) =>
        codeOf(value) < count && !Number.isNaN(value) ? codeOf(value) : -1;
      const codes = codesOf(values, count, codeOf);
      expect([...values.filter((value, i) => codes[i] !== wanted(value))]).toEqual([]);
    }
  },
);
