import { sum } from "d3-array";
import { expect, test } from "vitest";
import { habitualJobs } from "../../../testing/habits";
import { cells, run, workspaceOf } from "../../../testing/traces";

test("a job's densities are those of the forecasts that it was given", async () => {
  const workspace = await workspaceOf(habitualJobs(300));
  await run(workspace, "forecast", { predictor: "bayes" });
  const { result } = await run(workspace, "job-forecast", {
    job: "200",
    predictors: "bayes, similar",
  });
  for (const [name, value] of Object.entries(result.values))
    expect(value).toBe(cells(workspace.jobs, name)[199]);
  for (const { marks } of result.model.curves) expect(sum(marks, ({ y }) => y)).toBeCloseTo(1, 2);
  const within = result.model.curves[0].marks.filter(
    ({ x }) => result.values.forecastLow <= x && x <= result.values.forecastHigh,
  );
  expect(sum(within, ({ y }) => y)).toBeCloseTo(0.9, 1);
  await expect(run(workspace, "job-forecast", { job: "301" })).rejects.toThrow("has the id 301");
});
