import { mean, range } from "d3-array";
import { randomNormal } from "d3-random";
import { expect, test } from "vitest";
import { seededRandom } from "../../../math/random";
import { inFull } from "../../../testing/effort";
import { cells, run, workspaceOf } from "../../../testing/traces";

/** Each user's flurries of 100 jobs share a level that their earlier ones do not foretell. */
function flurries(count, { wait = 0, limit = 10 ** 7 } = {}) {
  const noise = randomNormal.source(seededRandom(5))();
  return range(count).flatMap((flurry) => {
    const level = 6 + 1.5 * noise();
    return range(100).map((i) => {
      const runtime = Math.ceil(Math.exp(level + 0.2 * noise()));
      return {
        submit: 5000 * flurry + i,
        user: flurry % 4,
        wait,
        requestedTime: limit,
        runtime: runtime < limit ? runtime : limit + (i % 3) * 20,
      };
    });
  });
}

const WORKLOADS = {
  "flurries whose run times are known late": flurries(200, { wait: 20_000 }),
  "flurries that often run to their limit": flurries(200, { limit: 900 }),
};
const PREDICTORS = [
  "similar",
  ...inFull(["requested", "last-two", "smoothing", "kalman-single", "bayes"], []),
];

test.each(Object.keys(WORKLOADS).flatMap((name) => PREDICTORS.map((id) => [id, name])))(
  "%s keeps its promises at two levels on %s",
  async (predictor, name) => {
    const workspace = await workspaceOf(WORKLOADS[name]);
    const { values } = (await run(workspace, "forecast", { predictor })).result;
    const percentiles = cells(workspace.jobs, "forecastPercentile");
    const within = (level) => mean(percentiles, (p) => Number(Math.abs(p - 0.5) <= level / 2));
    expect(Math.abs(values.coverage90 - 0.9)).toBeLessThan(0.03);
    expect(Math.abs(within(0.9) - values.coverage90)).toBeLessThan(0.005);
    expect(Math.abs(within(0.8) - 0.8)).toBeLessThan(0.04);
  },
);

test("an interval ends five minutes after the request, unless jobs often outrun theirs", async () => {
  async function highest(jobs) {
    const workspace = await workspaceOf(jobs);
    await run(workspace, "forecast", { predictor: "smoothing" });
    return Math.max(...cells(workspace.jobs, "forecastHigh"));
  }
  expect(await highest(flurries(20, { limit: 900 }))).toBe(1200);
  const unenforced = flurries(20).map((job) => ({ ...job, requestedTime: 100 }));
  expect(await highest(unenforced)).toBeGreaterThan(1200);
});
