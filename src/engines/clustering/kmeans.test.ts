import { range } from "d3-array";
import { randomNormal } from "d3-random";
import { kmeans } from "ml-kmeans";
import { expect, test } from "vitest";
import { seededRandom } from "../../math/random";
import { lloyd } from "./lloyd";
import { pointsOf } from "./points";
import { proposeK } from "./propose";
import { refineSolution, sweep } from "./sweep";

function blobs(count, centres) {
  const noise = randomNormal.source(seededRandom(5))();
  const rows = range(count).map((i) => centres[i % centres.length].map((value) => value + noise()));
  return {
    rows,
    points: pointsOf(centres[0].map((_, axis) => Float64Array.from(rows, (row) => row[axis]))),
  };
}

test.each([2, 3, 5])(
  "in %i dimensions, Lloyd's iterations end where ml-kmeans's do",
  (dimensions) => {
    const { rows, points } = blobs(
      400,
      [0, 2].map((value) => Array(dimensions).fill(value)),
    );
    const start = rows.slice(0, 9);
    const theirs = kmeans(rows, 9, { initialization: start, maxIterations: 500, tolerance: 0 });
    expect([...lloyd(points, Float64Array.from(start.flat()), 500).labels]).toEqual(
      theirs.clusters,
    );
  },
);

test("the curve never rises, can be reproduced, and leads to the planted k", () => {
  const { points } = blobs(4000, [
    [0, 0, 0],
    [20, 0, 0],
    [0, 20, 0],
    [0, 0, 20],
  ]);
  const solutions = sweep(points, 25, seededRandom(1));
  expect(solutions.every(({ wss }, i) => i === 0 || wss <= solutions[i - 1].wss)).toBe(true);
  expect(solutions.map(({ start }) => refineSolution(points, start).wss)).toEqual(
    solutions.map(({ wss }) => wss),
  );
  expect(sweep(points, 25, seededRandom(1))).toEqual(solutions);
  expect(proposeK(points, solutions, 10, seededRandom(1))).toBe(4);
});

test("the sweep stops at the number of distinct points", () => {
  const solutions = sweep(pointsOf([Float64Array.of(1, 1, 5, 5, 9)]), 100, seededRandom(1));
  expect(solutions.map(({ wss }) => Math.round(wss * 100) / 100)).toEqual([44.8, 10.67, 0]);
});
