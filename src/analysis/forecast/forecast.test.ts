import fc from "fast-check";
import { expect, test } from "vitest";
import { sampleTrace } from "../../project/sample";
import { Workspace } from "../../project/workspace";
import { cells, run, SEEDED, workspaceOf } from "../../testing/traces";
import { PREDICTORS } from "./predictors/list";

const job = (submit, runtime, more) => ({
  submit,
  runtime,
  wait: 0,
  requestedTime: 1000,
  user: 1,
  ...more,
});

async function forecast(jobs, predictor = "last-two") {
  const workspace = await workspaceOf(jobs);
  const { result } = await run(workspace, "forecast", { predictor });
  const column = (name) => cells(workspace.jobs, name);
  return {
    ...result,
    forecasts: column("forecast"),
    lows: column("forecastLow"),
    highs: column("forecastHigh"),
  };
}

test("last-two uses the user's two latest jobs to have finished, rounded down and capped", async () => {
  const { forecasts } = await forecast([
    job(0, 500),
    job(0, 10),
    job(5, 10, { user: 2 }),
    job(20, 21),
    job(41, 900, { wait: 300 }),
    job(500, 900),
    job(500, 900, { requestedTime: 60 }),
  ]);
  expect(forecasts).toEqual([1000, 1000, 1000, 1000, 15, 260, 60]);
});

test("scores cover the jobs with a positive run time; the others still get a forecast", async () => {
  const { values, forecasts } = await forecast([job(0, 500), job(0, 0), job(0, 4000)], "requested");
  expect(forecasts).toEqual([1000, 1000, 1000]);
  expect(values).toMatchObject({
    jobs: 2,
    accuracy: 0.375,
    meanAbsoluteError: 1750,
    underestimated: 0.5,
  });
});

test("a log without requests or waits says what stands in for them", async () => {
  const bare = [0, 100, 200].map((submit) => ({ submit, runtime: 40 }));
  const { forecasts, notes } = await forecast(bare);
  expect(forecasts).toEqual([600, 40, 40]);
  expect(notes.join()).toMatch(/With no wait.*no requested time.*names no users/);
  await expect(forecast(bare, "requested")).rejects.toThrow("No job has a value for requestedTime");
});

test.each(Object.keys(PREDICTORS))("%s never looks ahead", async (predictor) => {
  const seconds = fc.integer({ min: 1, max: 200 });
  const anyJob = fc.record({
    submit: fc.nat(900),
    wait: fc.nat(100),
    runtime: seconds,
    requestedTime: fc.oneof(seconds, fc.constant(-1)),
    user: fc.nat(2),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(anyJob, { minLength: 40, maxLength: 60 }),
      fc.nat(900),
      async (drawn, now) => {
        const jobs = [job(0, 1), ...drawn];
        const unfinished = ({ submit, wait, runtime }) => submit + wait + runtime > now;
        const altered = jobs.map((each) =>
          unfinished(each) ? { ...each, runtime: each.runtime * 3 + 50 } : each,
        );
        const issued = jobs.filter(({ submit }) => submit <= now).length;
        const [before, after] = [
          await forecast(jobs, predictor),
          await forecast(altered, predictor),
        ];
        for (const name of ["forecasts", "lows", "highs"]) {
          expect(after[name].slice(0, issued)).toEqual(before[name].slice(0, issued));
        }
      },
    ),
    { ...SEEDED, numRuns: 50 },
  );
});

test.each(Object.keys(PREDICTORS))(
  "the 90% interval of %s holds about 90% of a steady workload",
  async (predictor) => {
    const { values } = (await run(new Workspace(sampleTrace()), "forecast", { predictor })).result;
    expect(Math.abs(values.coverage90 - 0.9)).toBeLessThan(0.03);
  },
);
