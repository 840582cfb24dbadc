import { expect, test } from "vitest";
import { presentView } from "../../project/presenting";
import { habitualJobs } from "../../testing/habits";
import { cells, run, workspaceOf } from "../../testing/traces";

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
    errors: column("forecastError"),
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
  const { values, forecasts, errors } = await forecast(
    [job(0, 500), job(0, 0), job(0, 4000)],
    "requested",
  );
  expect(forecasts).toEqual([1000, 1000, 1000]);
  expect(errors).toEqual([1, null, -0.75]);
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

test("fields of the classes that the log lacks are dropped, and a name that is no field is refused", async () => {
  const workspace = await workspaceOf(habitualJobs(50));
  const { result } = await run(workspace, "forecast", { predictor: "auto" });
  expect(result.notes).toContain(
    "No job has a value for executable, so a predictor's classes are defined by user.",
  );
  await expect(run(workspace, "forecast", { predictor: "auto", classes: "usr" })).rejects.toThrow(
    /usr/,
  );
});

test("the figures and tables follow the selection", async () => {
  const workspace = await workspaceOf([
    job(0, 500),
    job(1, 2000),
    job(2, 1000),
    job(3, 100, { user: 2 }),
  ]);
  await run(workspace, "forecast", { predictor: "requested" });
  const clauses = [{ source: "class", expression: "user == 1" }];
  const { tables, figures } = await presentView(workspace, "forecast", {}, clauses, { sizes: {} });
  expect(tables[0].rows).toMatchObject([{ jobs: 3, accuracy: 2 / 3 }]);
  expect(tables[1].rows).toEqual([
    { class: "1", jobs: 3, requested: 2 / 3 },
    { class: "2", jobs: 1, requested: 0.1 },
  ]);
  const signed = figures.find(({ id }) => id === "requested.forecastError");
  expect(signed.hint).toContain("Mean 16.7%, standard deviation 76.4%");
  const last = signed.layers[0].marks.at(-1);
  expect(last.value).toBe(1);
  expect(workspace.select([{ source: "bar", expression: last.select }]).selection.count(4)).toBe(1);
});

test("a calibrated predictor achieves what it promises, with errors that do not come in runs", async () => {
  const workspace = await workspaceOf(habitualJobs(5000));
  await run(workspace, "forecast", { predictor: "smoothing" });
  const { figures } = await presentView(workspace, "forecast", {}, [], { sizes: {} });
  const line = (id) => figures.find((figure) => figure.id === id).layers.at(-1).marks;
  const worst = (id, gap) => Math.max(...line(id).map((mark) => Math.abs(gap(mark))));
  expect(line("coverage")).toHaveLength(20);
  expect(worst("coverage", ({ x, y }) => x - y)).toBeLessThan(0.03);
  expect(worst("percentiles", ({ y }) => y - 0.1)).toBeLessThan(0.02);
  expect(worst("residual-autocorrelation", ({ y }) => y)).toBeLessThan(0.15);
});
