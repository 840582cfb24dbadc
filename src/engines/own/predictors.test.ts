import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { open, run } from "../../index";
import { job } from "../../testing/replays";
import { SEEDED, swf } from "../../testing/traces";

const logOf = (jobs, options) => open(new File([swf(jobs, "; MaxProcs: 4\n")], "log.swf"), options);
const module = (text) => ({ predictor: "./mine.js", code: { "./mine.js": text } });
const table = (text) => ({ inputs: { columns: new File([text], "mine.csv") } });
const column = (name, values) =>
  table(`id,${name}\n${values.map((value, i) => `${i + 1},${value}\n`).join("")}`);

const TEN = Array.from({ length: 10 }, (_, i) =>
  job(1, 100 + 90 * i, { submit: 2000 * i, requestedTime: 2000 }),
);

test("a module's forecast of a job does not change with any run time that had not ended", () => {
  const greedy = module(`const seen = [];
    export default () => ({
      predict: (job) => 1 + seen.concat(Object.values(job)).join().length + seen.reduce((a, b) => a + b, 0),
      learn: (job, runtime) => seen.push(runtime),
    });`);
  const jobs = fc.array(
    fc.record({ submit: fc.nat(50), runtime: fc.integer({ min: 1, max: 30 }) }),
    { minLength: 2, maxLength: 12 },
  );
  return fc.assert(
    fc.asyncProperty(jobs, fc.nat(50), async (given, now) => {
      const sorted = given.toSorted((a, b) => a.submit - b.submit);
      const forecasts = async (extra) => {
        const all = sorted.map(({ submit, runtime }) => ({
          submit,
          wait: 0,
          processors: 1,
          runtime: runtime + (submit + runtime > now ? extra : 0),
        }));
        const { columns } = await run("forecast", await logOf(all), greedy);
        return columns.forecast.filter((_, i) => sorted[i].submit <= now);
      };
      expect(await forecasts(500)).toEqual(await forecasts(0));
    }),
    { ...SEEDED, numRuns: 40 },
  );
});

test("the example repeats the latest run time, and is a scheduler's estimate too", async () => {
  const { predictor, code } = module(readFileSync("examples/predictor.js", "utf8"));
  const log = await logOf(TEN);
  const { columns, notes } = await run("forecast", log, { predictor, code });
  expect([...columns.forecast.slice(0, 3)]).toEqual([2000, 100, 190]);
  expect(notes.join()).toContain("forecasts of 1 job are the request");
  expect((await run("simulate", log, { estimate: predictor, code })).values.jobs).toBe(10);
});

test.each([
  ["predict: () => 'long'", /line 2, at .* when job 1 was submitted: predict must return seconds/],
  ["predict: () => ({ forecast: 5, low: 9, high: 1 })", /low no greater than high/],
  [
    "predict: () => 5,\nlearn: (job) => job.a.b",
    /line 3, at .*\(now = 100\), when job 1 ended: TypeError/,
  ],
  ["forecast: () => 5", /must return an object with the function predict/],
])("a module with %j is told what is wrong", async (body, message) => {
  await expect(
    run("forecast", await logOf(TEN), module(`export default () => ({\n${body}});`)),
  ).rejects.toThrow(message);
});

test("a column is capped at the request, and its bounds are the interval", async () => {
  const given = table("id,p,p_low,p_high\n1,50,20,150\n2,9000,10,100\n3,-4,,\n");
  const { columns, values, notes } = await run(
    "forecast",
    await logOf(TEN),
    { predictor: "column:p" },
    given,
  );
  expect([...columns.forecast.slice(0, 4)]).toEqual([50, 2000, 1, NaN]);
  expect([0, 1].flatMap((i) => [columns.forecastLow[i], columns.forecastHigh[i]])).toEqual(
    [20, 150, 10, 100].map((end) => expect.closeTo(end)),
  );
  expect(columns.forecastHigh[2]).toBeGreaterThan(columns.forecastLow[2]);
  expect(values.jobs).toBe(3);
  expect(notes.join(" ")).toMatch(/cannot know whether.*Only 3 of the 10 jobs.*negative for 1 job/);
});

test("the leaderboard scores every predictor on the jobs that the column covers", async () => {
  const { tables } = await run(
    "leaderboard",
    await logOf(TEN),
    { predictors: "last-two, column:p" },
    column("p", [1, 2, 3, 4]),
  );
  expect(tables.leaderboard.map(({ predictor, jobs }) => [predictor, jobs])).toEqual([
    ["last-two", 4],
    ["p", 4],
  ]);
});

test("an estimate from a column never cuts a job short, and an exact one is the oracle", async () => {
  const jobs = [
    job(2, 10, { requestedTime: 99 }),
    job(4, 5),
    job(2, 20),
    job(2, 8, { requestedTime: 200 }),
  ];
  const log = await logOf(jobs);
  const waits = async (...given) => [
    ...(await run("simulate", log, ...given)).columns.simulatedWait,
  ];
  expect(await waits({ estimate: "column:p" }, column("p", [10, 5, 20, 8]))).toEqual(
    await waits({ estimate: "exact" }),
  );
  // Planned for a second each, they still run for as long as they did.
  const overwritten = column("requestedTime", [1, 1, 1, 1]);
  expect(await waits({ policy: "fcfs", estimate: "column:requestedTime" }, overwritten)).toEqual([
    0, 10, 15, 15,
  ]);
});

test("a column is a term of a queue order, and reaches a module", async () => {
  const log = await logOf([job(4, 10), job(4, 10), job(4, 10), job(4, 10)]);
  const ranks = table("id,rank\n1,1\n3,2\n4,1\n");
  const code = {
    "./a.js":
      "export default () => ({ free, waiting }) => free ? waiting.sort((a, b) => (a.rank ?? 9) - (b.rank ?? 9)).slice(0, 1) : [];",
  };
  for (const parameters of [{ order: "2 * rank" }, { policy: "./a.js", code }]) {
    const { columns, notes } = await run("simulate", log, parameters, ranks);
    expect([...columns.simulatedWait]).toEqual([0, 30, 20, 10]);
    expect(notes.join()).toContain("whether the column rank looked ahead");
  }
  await expect(run("simulate", log, { order: "runtime" })).rejects.toThrow("does not know runtime");
});

test.each([
  ["the run times", (runtime) => runtime, /suspiciously exact/],
  [
    "a multiple of them with some noise",
    (runtime, i) => 3 * runtime * (i % 2 ? 1.05 : 0.95),
    /suspiciously exact/,
  ],
  ["a constant", () => 500, /^Queuelore cannot know/],
  ["minutes", () => 8, /read as seconds/],
])("a column of %s is judged", async (_, of, caution) => {
  const given = column(
    "p",
    TEN.map(({ runtime }, i) => of(runtime, i)),
  );
  for (const [id, parameters] of [
    ["forecast", { predictor: "column:p" }],
    ["simulate", { estimate: "column:p" }],
  ])
    expect((await run(id, await logOf(TEN), parameters, given)).tables.findings[0].finding).toMatch(
      caution,
    );
});

test("a column computed from the wait is said to look ahead", async () => {
  const log = await logOf(TEN, { define: { p: "wait + 500" } });
  expect((await run("forecast", log, { predictor: "column:p" })).notes.join()).toContain(
    "p looks ahead: it rests on wait",
  );
});

test("a log's own column called forecast is not taken for a run's", async () => {
  const log = await open(
    new File(["id,submit,runtime,forecast\n1,0,50,7\n2,99,60,8\n"], "back.csv"),
  );
  const { dataset } = await run("forecast", log, { predictor: "median" });
  expect([
    ...(await run("forecast", dataset, { predictor: "column:forecast" })).columns.forecast,
  ]).toEqual([7, 8]);
});
