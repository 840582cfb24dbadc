import { expect, test } from "vitest";
import { replay } from "../simulator";
import { hybrid } from "./hybrid";

/** Each job's start. A job is [submit, width, run time, whether reliable, forecast if not exact]. */
function starts(processors, jobs, options = {}) {
  const column = (i) => Float64Array.from(jobs, (job) => job[i]);
  const [submit, width, runtime] = [0, 1, 2].map(column);
  const predictor = {
    forecast(job) {
      const point = jobs[job][4] ?? runtime[job];
      return { point, quantile: (share) => (share > 0.5 ? runtime[job] : point) };
    },
    learn() {},
  };
  const context = {
    options: { seed: 1 },
    records: {},
    hasRequest: () => true,
    plannerWithAccuracy: () => ({ predictor, accuracyOf: (job) => Number(jobs[job][3]) }),
  };
  const pool = { pools: [{ processors }], poolOf: new Int32Array(jobs.length) };
  const { start } = replay(
    { ...pool, submit, width, runtime, limit: runtime, correction: "steps" },
    (machine) => hybrid(machine, context, { threshold: 0.5, depth: 50, swaps: 0, ...options }),
  );
  return [...start];
}

test("unreliable jobs go before the plan on their share, the smallest first", () => {
  const jobs = [
    [0, 6, 10, true],
    [1, 4, 5, true],
    [1, 4, 9, true],
    [2, 2, 50, false],
    [3, 2, 20, false],
    [4, 4, 500, false],
  ];
  // They asked for 8 of 22 processors, so their share of 6 is 2.
  expect(starts(6, jobs).slice(0, 5)).toEqual([0, 10, 15, 24, 10]);
});

test("the plan uses a share that no unreliable job can", () => {
  const jobs = [
    [0, 3, 100, true],
    [1, 4, 10, false],
    [2, 1, 10, true],
  ];
  expect(starts(4, jobs)).toEqual([0, 100, 2]);
});

test("a job is planned by a high quantile, so that it does not overrun a reservation", () => {
  const jobs = [
    [0, 1, 10, true],
    [1, 2, 1, true],
    [2, 1, 30, true, 3],
  ];
  expect(starts(2, jobs)).toEqual([0, 10, 11]);
});

test("only the oldest overdue job that cannot start holds a reservation", () => {
  const jobs = [
    [0, 3, 100, true],
    [1, 3, 100, true],
    [2, 4, 1000, true],
    [20, 1, 500, true],
  ];
  // The last job would delay the third, which is overdue too, but not the second.
  expect(starts(4, jobs, { ageing: 10 })).toEqual([0, 100, 520, 20]);
});
