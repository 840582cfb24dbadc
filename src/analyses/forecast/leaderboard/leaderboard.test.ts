import { expect, test } from "vitest";
import { habitualJobs } from "../../../testing/habits";
import { run, workspaceOf } from "../../../testing/traces";

test("it ranks predictors by the scores that each has alone, overall and by class", async () => {
  const workspace = await workspaceOf(habitualJobs(800, { processors: 1 }));
  const { result } = await run(workspace, "leaderboard", { predictors: "median,bayes requested" });
  const [board, fieldSets, byClass] = result.tables;
  const alone = (await run(workspace, "forecast", { predictor: "bayes" })).result.values;
  expect(board.rows).toMatchObject([
    { predictor: "bayes", ...alone },
    { predictor: "median", jobs: 800 },
  ]);
  expect(result.notes.join()).toContain("the predictor requested is left out");
  const total = byClass.rows.reduce((sum, row) => sum + row.jobs * row.bayes, 0);
  expect(total / 800).toBeCloseTo(alone.accuracy, 9);
  expect(byClass.rows.find((row) => row.class === "3").best).toBe("bayes");
  const ranked = fieldSets.rows.map(({ classes }) => classes);
  expect(ranked[0]).toMatch(/^user/);
  expect(ranked.indexOf("none")).toBeGreaterThan(ranked.indexOf("user+weekday"));
});

test("a predictor that does not exist is named", async () => {
  const workspace = await workspaceOf(habitualJobs(5));
  await expect(run(workspace, "leaderboard", { predictors: "similar, oracle" })).rejects.toThrow(
    "There is no predictor oracle",
  );
});
