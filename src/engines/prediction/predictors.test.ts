import { mean, pairs, range, shuffler } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../math/random";
import { inFull } from "../../testing/effort";
import { habitualJobs, inTurn } from "../../testing/habits";
import { run, SEEDED, workspaceOf } from "../../testing/traces";
import { posterior } from "./bayes";
import { replay } from "./forecasting";
import { PREDICTORS } from "./list";
import { holt, smoothing } from "./per-class/models";
import { withExpectedAccuracy } from "./reliability";

const IDS = Object.keys(PREDICTORS);
const SETTINGS = { classes: "user+executable", seed: 1 };

async function forecastsOf(id, rows) {
  const { jobs } = await workspaceOf(rows);
  return [...replay(jobs, PREDICTORS[id](jobs, SETTINGS))];
}
const lastPoint = async (id, rows) => (await forecastsOf(id, rows)).at(-1).point;
const resultOf = async (rows, parameters) =>
  (await run(await workspaceOf(rows), "forecast", parameters)).result;

/** Long enough for the networks to have been trained, with ties, zeros and unknowns. */
const untidyJobs = (seed) =>
  habitualJobs(640, { seed, users: 5 }).map((job, i) => ({
    ...job,
    submit: job.submit - (job.submit % 180),
    runtime: i % 37 === 0 ? 0 : job.runtime,
    requestedTime: [-1, 600, 6000][i % 3],
    executable: (i % 4) - 1,
  }));

test.each(IDS)("%s never looks ahead, and nor does the estimate of its reliability", async (id) => {
  async function saidBy(now, rows) {
    const { jobs } = await workspaceOf(rows);
    const { predictor, expected } = withExpectedAccuracy(
      jobs,
      PREDICTORS[id](jobs, SETTINGS),
      "user",
    );
    return [...replay(jobs, predictor)]
      .filter((_, job) => rows[job].submit <= now)
      .map(({ point, quantile, cdf }, job) => [
        point,
        quantile(0.05),
        quantile(0.95),
        cdf(99),
        expected.trees[job],
      ]);
  }
  const times = fc.oneof(fc.nat(5000), fc.integer({ min: 35_000, max: 38_000 }));
  await fc.assert(
    fc.asyncProperty(fc.nat(), times, async (seed, now) => {
      const rows = untidyJobs(seed);
      const random = seededRandom(seed);
      const altered = rows.map((job) => {
        const elapsed = now - job.submit - job.wait;
        const other = Math.max(elapsed + 1, 0) + Math.floor(random() ** 4 * 5000);
        return job.runtime > elapsed ? { ...job, runtime: other } : job;
      });
      expect(await saidBy(now, altered)).toEqual(await saidBy(now, rows));
    }),
    { ...SEEDED, numRuns: inFull(4, 1), examples: [[1, 37_000]] },
  );
});

test.each(IDS)(
  "%s gives a proper distribution, on untidy jobs and on constant ones",
  async (id) => {
    const constant = inTurn(Array(560).fill(100), { requestedTime: 100 });
    for (const rows of [untidyJobs(2), constant]) {
      const faults = (await forecastsOf(id, rows)).filter(({ point, quantile, cdf }, job) => {
        const limit = rows[job].requestedTime > 0 ? rows[job].requestedTime : Number.MAX_VALUE;
        const quantiles = [
          Number.MIN_VALUE,
          ...[0.05, 0.3, 0.5, 0.95].map(quantile),
          Number.MAX_VALUE,
        ];
        const chances = [0, ...[1, 50, 100, 1e4].map(cdf), 1 + 1e-9];
        const ascends = (values) => pairs(values).every(([a, b]) => a <= b);
        return ![[Number.MIN_VALUE, point, limit], quantiles, chances].every(ascends);
      });
      expect(faults).toEqual([]);
    }
  },
);

test.each(IDS)("the 90% interval of %s holds about 90% of a steady workload", async (predictor) => {
  const { values } = await resultOf(habitualJobs(3000, { requestedTime: 9000 }), { predictor });
  expect(Math.abs(values.coverage90 - 0.9)).toBeLessThan(0.03);
});

test("smoothing and Holt's trend follow their recursions", () => {
  const after = (model) => Math.exp([100, 200, 400].map(Math.log).map(model).at(-1));
  expect(after(smoothing(0.5))).toBeCloseTo(237.84, 2);
  expect(after(holt(0.5, 0.5))).toBeCloseTo(383.04, 2);
});

test("the cubic extends a trend, at most to twice what was seen, and auto comes to follow it", async () => {
  const rising = (growth) => inTurn(range(41).map((i) => 10 * growth ** i));
  expect(await lastPoint("polynomial", rising(1.2))).toBeCloseTo(10 * 1.2 ** 40, 3);
  expect(await lastPoint("auto", rising(1.2))).toBeCloseTo(10 * 1.2 ** 40, 3);
  const steep = inTurn([...Array(17).fill(10), 30, 300, 30_000, 1]);
  expect(await lastPoint("polynomial", steep)).toBeLessThanOrEqual(60_000.001);
});

test("autoregression foresees an alternation that the last value misses", async () => {
  const rows = inTurn(range(101).map((i) => (i % 2 ? 1000 : 10)));
  expect(await lastPoint("autoregression", rows)).toBeLessThan(11);
  expect(await lastPoint("last", rows)).toBeCloseTo(1000);
});

test("a class is used from its fifth finished job, and before that its parent", async () => {
  const rows = inTurn([...Array(6).fill(10), ...Array(6).fill(1000)]);
  const forecasts = await forecastsOf(
    "median-of-ten",
    rows.map((job, i) => ({ ...job, executable: Number(i > 5) })),
  );
  expect(forecasts.map(({ point }) => Math.round(point))).toEqual([
    3600,
    ...Array(10).fill(10),
    1000,
  ]);
});

test("the 0.9 quantile of independent run times covers 0.9", async () => {
  const rows = habitualJobs(10_000, { users: 1, spread: 1 });
  const covered = mean(await forecastsOf("auto", rows), ({ quantile }, job) =>
    Number(rows[job].runtime <= quantile(0.9)),
  );
  expect(Math.abs(covered - 0.9)).toBeLessThan(0.02);
});

test("shuffling the classes removes their advantage", async () => {
  const rows = habitualJobs(4000);
  const users = shuffler(seededRandom(9))(rows.map(({ user }) => user));
  const errorOf = async (jobs, classes) =>
    (await resultOf(jobs, { predictor: "auto", classes })).values.meanLogError;
  const single = await errorOf(rows, "executable");
  expect(await errorOf(rows, "user")).toBeLessThan(single / 2);
  expect(
    await errorOf(
      rows.map((job, i) => ({ ...job, user: users[i] })),
      "user",
    ),
  ).toBeGreaterThan(single * 0.95);
});

test("the Bayesian update is the conjugate one", () => {
  // The values 1 and 3, against a prior at 0 that counts for one value, with a variance that counts for three.
  expect(posterior({ centre: 0, variance: 1 }, { count: 2, sum: 4, squares: 10 })).toEqual({
    centre: 4 / 3,
    variance: expect.closeTo(((3 + 2 + (2 / 3) * 4) / 5) * (4 / 3)),
    freedom: 5,
  });
});

test("a new class starts from its parent, and comes to go by its own jobs", async () => {
  const rows = inTurn([...Array(200).fill(100), ...Array(200).fill(10_000)]);
  const forecasts = await forecastsOf(
    "bayes",
    rows.map((job, i) => ({ ...job, user: Number(i >= 200) })),
  );
  expect(forecasts[200].point / 100).toBeCloseTo(1, 1);
  expect(forecasts[201].point / 1000).toBeCloseTo(1, 1);
  expect(forecasts[399].point / 10_000).toBeCloseTo(1, 1);
});

test("similar scales a run time with the request, and tells executables apart", async () => {
  const [first, second] = inTurn([500, 1], { requestedTime: 1000 });
  expect(await lastPoint("similar", [first, { ...second, requestedTime: 4000 }])).toBe(2000);
  const rows = inTurn(
    range(40).map((i) => (i % 4 === 3 ? 5000 : 50)),
    { requestedTime: 9000 },
  );
  const named = rows.map((job) => ({ ...job, executable: job.runtime }));
  expect(await lastPoint("similar-fixed", named)).toBe(50);
  expect(await lastPoint("similar", named)).toBe(5000);
});

test("a network's training is seeded, and similar stands in until then", async () => {
  const rows = habitualJobs(700);
  const trained = (seed) => resultOf(rows, { predictor: "mixture-network", seed });
  const [first, again, other] = [await trained(1), await trained(1), await trained(2)];
  expect(again.values).toEqual(first.values);
  expect(other.values).not.toEqual(first.values);
  expect(first.notes.join()).toMatch(/The forecasts of 5\d\d jobs come from the predictor similar/);
});
