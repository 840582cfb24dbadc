import { range, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inTurn } from "../../../testing/habits";
import { anyJobs, SEEDED, workspaceOf } from "../../../testing/traces";
import { forecastAccuracy } from "../../../trace/metrics";
import { replay } from "../forecasting";
import { scoredJobs } from "../scored";
import { Candidates, candidateArray, softmax } from "./candidates";
import { similar } from "./similar";

async function forecastsOf(rows) {
  const { jobs } = await workspaceOf(rows);
  return [...replay(jobs, similar(jobs))];
}
const pointsOf = async (rows) => (await forecastsOf(rows)).map(({ point }) => point);

test("the expected accuracy and error of each candidate are the weighted means", () => {
  const offers = fc.array(fc.tuple(fc.integer({ min: 1, max: 5000 }), fc.nat(5)), { minLength: 1 });
  fc.assert(
    fc.property(offers, (offered) => {
      const candidates = new Candidates();
      const [weights, accuracies, errors] = range(3).map(candidateArray);
      for (const [runtime, score] of offered)
        weights[candidates.add(runtime, Math.log(runtime), NaN, NaN)] = score;
      candidates.sort();
      softmax(weights, offered.length);
      candidates.expectAccuracies(weights, accuracies);
      candidates.expectErrors(weights, errors);
      const meanOf = (measure) => sum(offered, ([actual], i) => weights[i] * measure(actual));
      for (const [i, [point]] of offered.entries()) {
        expect(accuracies[i]).toBeCloseTo(
          meanOf((actual) => forecastAccuracy(point, actual)),
          6,
        );
        expect(errors[i]).toBeCloseTo(
          meanOf((actual) => Math.abs(point - actual)),
          6,
        );
      }
    }),
    SEEDED,
  );
});

test("any log gets positive forecasts within its requests", async () => {
  const scorable = { submit: 0, wait: 0, runtime: 10, requestedTime: 20 };
  await fc.assert(
    fc.asyncProperty(anyJobs, async (rows) => {
      const { jobs } = await workspaceOf([scorable, ...rows]);
      const request = jobs.numbers("requestedTime");
      for (const [job, { point, quantile }] of [...replay(jobs, similar(jobs))].entries()) {
        expect(quantile(0.05)).toBeGreaterThan(0);
        expect(point).toBeGreaterThan(0);
        expect(point).toBeLessThanOrEqual(request[job] || Number.MAX_VALUE);
      }
    }),
    { ...SEEDED, numRuns: 40 },
  );
});

test("it learns whose run times follow their requests, and whose do not", async () => {
  const rows = inTurn(range(600)).map((job, i) => {
    const requestedTime = 10_000 + 100 * ((i * 7919) % 601);
    return { ...job, user: i % 2, requestedTime, runtime: i % 2 ? requestedTime / 5 : 5000 };
  });
  expect((await pointsOf(rows)).slice(-20)).toEqual(
    rows.slice(-20).map(({ runtime }) => expect.closeTo(runtime, 3)),
  );
});

test("a user's first job gets what other users' first jobs taught", async () => {
  const lastAt = async (runtime) => {
    const rows = inTurn(Array(200).fill(runtime), { requestedTime: 10_000 });
    return (await pointsOf(rows.map((job, user) => ({ ...job, user })))).at(-1);
  };
  expect([await lastAt(1000), await lastAt(7000)]).toEqual([1000, 7000]);
});

test("with no users, groups stand in for them, and a note says so", async () => {
  const rows = inTurn([...Array(5).fill(777), ...Array(100).fill(30), 777], { user: -1 });
  const grouped = rows.map((job) => ({ ...job, group: job.runtime }));
  expect((await pointsOf(rows)).at(-1)).toBe(30);
  expect((await pointsOf(grouped)).at(-1)).toBe(777);
  expect(scoredJobs((await workspaceOf(grouped)).jobs).notes.join()).toMatch("one for each group");
});

test("with no requests, it remembers older jobs of the same size", async () => {
  const rows = inTurn(range(1000).map((i) => (i % 50 === 49 ? 7777 : 30)));
  const sized = rows.map((job) => ({ ...job, processors: job.runtime > 30 ? 64 : 1 }));
  expect((await pointsOf(sized)).at(-1)).toBe(7777);
});

test("with no requests, newcomers' forecasts keep to the scale of the log", async () => {
  const rows = inTurn(Array(20).fill(60)).map((job, user) => ({ ...job, user }));
  expect(Math.max(...(await pointsOf(rows)))).toBeLessThan(600);
});

test("a large unfinished burst keeps long run times within the interval", async () => {
  const earlier = inTurn(Array(100).fill(5), { requestedTime: 7200 });
  const burst = Array(400).fill({ ...earlier[0], submit: 1e8, wait: 1000 });
  const forecasts = await forecastsOf([...earlier, ...burst]);
  expect(forecasts[100].quantile(0.95)).toBe(5);
  expect(forecasts.at(-1).quantile(0.95)).toBeGreaterThan(3600);
});
