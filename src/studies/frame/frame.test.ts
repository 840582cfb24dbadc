import { describe, expect, test } from "vitest";
import { parametersOf, resolveParameters } from "../../contracts/parameters";
import { STUDIES } from "../../project/catalogue";
import { computeHere } from "../../project/execution";
import { addRun, planRun } from "../../project/planning";
import { runsInView } from "../../project/presenting";
import { readProject, writeProject } from "../../project/project-file";
import { asInput, figureRecipe, fork } from "../../project/recipes";
import { sampleTrace } from "../../project/sample";
import { Workspace } from "../../project/workspace";
import { inFull } from "../../testing/effort";
import { busyHost, seriesOf } from "../../testing/series";
import { briefly, TINY } from "../../testing/small-runs";
import { rule, run, runInParts, workspaceOf } from "../../testing/traces";
import { arrivalsOf, sliceOf } from "../inputs/slice";
import { Scores } from "./scores";
import { verdictOn } from "./verdict";

const TRACE = sampleTrace(400);
const SMALL = { jobs: 20, repeats: 2 };
const tableOf = ({ result }, id) => result.tables.find((table) => table.id === id)?.rows;

describe.each(STUDIES)("$id", (study) => {
  const small = briefly(study, TINY);
  const runWith = (given) => run(new Workspace(TRACE), study.id, { ...small, ...given });

  test("calls nothing in the sample measured, and has intervals if it is random", async () => {
    const one = await runWith();
    expect(JSON.stringify(tableOf(one, "findings"))).not.toMatch(/NaN|undefined|Infinity/);
    expect(tableOf(one, "inputs").map(({ standing }) => standing)).not.toContain("measured");
    const isRandom = !["partitioning", "energy-profit"].includes(study.id);
    expect(tableOf(one, "intervals") !== undefined).toBe(isRandom);
  });

  test("can sweep every numeric assumption, and all but the caps with no values given", async () => {
    const { parts } = await study.load();
    const unused = tableOf(await runWith(), "inputs").filter(
      ({ standing }) => standing === "unused",
    );
    const { jobs } = new Workspace(TRACE);
    const swept = parametersOf(study).find(({ name }) => name === "sweep").enum;
    const numeric = parametersOf(study).filter(
      ({ name, type }) => type !== "string" && !["seed", "repeats"].includes(name),
    );
    expect(swept).toEqual(numeric.map(({ name }) => name));
    const offered = numeric.filter(
      ({ name, unset }) => !unset && !unused.some(({ parameter }) => parameter === name),
    );
    expect(offered).not.toEqual([]);
    for (const { name: sweep } of offered.slice(0, inFull(Infinity, 2))) {
      const { length } = parts(jobs, resolveParameters(study, { ...small, sweep }));
      expect(length, sweep).toBeGreaterThan(3);
      const ends = await runWith({
        sweep,
        only: `1, ${length - 1}`,
        ...(small.repeats && { repeats: 1 }),
      });
      expect(new Set(tableOf(ends, "sweep").map(({ value }) => value)).size, sweep).toBe(2);
    }
  });
});

test("a sweep's point is the study run with that value, however its parts are shared out", async () => {
  const given = { ...SMALL, sweep: "patience", values: "0, 1h" };
  const workspace = new Workspace(TRACE);
  const partial = [];
  await runInParts(workspace, planRun(workspace, "fpga", given), computeHere, ({ parameters }) =>
    partial.push(parameters.only),
  );
  const [pooled] = await runsInView(workspace, "fpga", {}, []);
  expect(partial).toEqual(["0", "0,1", undefined]);
  expect(pooled.result.tables).toEqual(
    (await run(new Workspace(TRACE), "fpga", given)).result.tables,
  );
  const alone = await run(new Workspace(TRACE), "fpga", { ...SMALL, patience: 0 });
  const { demonstration, ...metrics } = alone.result.values;
  expect(tableOf(pooled, "sweep")[0]).toMatchObject({ value: 0, ...metrics });
});

test("a sweep goes on past a value that is impossible, and values need a sweep", async () => {
  const attempt = (given) => run(new Workspace(TRACE), "fpga", { ...SMALL, ...given });
  const partly = await attempt({ sweep: "devices", values: "4, 16" });
  expect(tableOf(partly, "findings").slice(-2)).toMatchObject([
    { finding: "There is no result at 4." },
    { finding: "The widest task needs 8 adjacent devices, and a ring has 4." },
  ]);
  expect(new Set(tableOf(partly, "sweep").map(({ value }) => value))).toEqual(new Set([16]));
  await expect(attempt({ devices: 4 })).rejects.toThrow("The widest");
  await expect(attempt({ values: "4" })).rejects.toThrow("no parameter to sweep");
});

test("a run on series is saved with them and their rules, and made again from those", async () => {
  const [source, other] = ["a", "b"].map((digit) => digit.repeat(64));
  const series = await seriesOf(busyHost(600));
  series.setRules([rule("load < 1.2")]);
  const workspace = new Workspace(TRACE);
  const made = await run(workspace, "meta-scheduler", SMALL, [asInput(series, "usage", other)]);
  expect(tableOf(made, "inputs")[1]).toMatchObject({ input: "Host load", standing: "measured" });
  const whole = await run(workspace, "meta-scheduler", SMALL);
  expect(whole.result.values).not.toEqual(made.result.values);

  addRun(workspace, made, made.result);
  const saved = [source, other].map((sha256) => ({
    name: "",
    size: 1,
    sha256,
    rules: [],
    runs: [],
  }));
  saved[0].runs = workspace.state.runs;
  const [setting] = readProject("", writeProject({ sources: saved, figures: [] })).sources;
  const fresh = await seriesOf(busyHost(600));
  const again = await fork(
    new Workspace(TRACE),
    setting,
    computeHere,
    (id) => id === other && fresh,
  );
  expect((await runsInView(again, "meta-scheduler", {}, []))[0].result.tables).toEqual(
    made.result.tables,
  );
  const request = { source, analysis: "meta-scheduler", parameters: {}, selection: [] };
  expect(figureRecipe(again, request).inputs).toMatchObject([
    { source: other, rules: [{ expression: "load < 1.2" }] },
  ]);
});

describe("the verdict", () => {
  function verdict(method, rival) {
    const repeats = method.map((wait, i) => [
      { policy: { id: "m", name: "Ours", role: "method" }, metrics: { wait } },
      { policy: { id: "b", name: "Theirs", role: "baseline" }, metrics: { wait: rival[i] } },
      { policy: { id: "o", name: "Oracle", role: "ideal" }, metrics: { wait: 0 } },
    ]);
    const scores = new Scores(
      repeats,
      { wait: { label: "Mean wait", unit: "duration", better: "lower" } },
      {},
    );
    return [scores.effect("wait", "b"), ...verdictOn(scores, ["wait"], true)].join(" | ");
  }

  test.each([
    [
      [10, 30, 20],
      [12, 32, 22],
      /^cuts the mean wait by 9.1% \| .*beats the best baseline, Theirs: 20 s against 22 s/,
    ],
    [[12, 32, 22], [10, 30, 20], /^raises the mean wait by 10% \| .*loses to Theirs/],
    [
      [10, 30, 20],
      [30, 12, 24],
      /\(not significant\) \| .*does not differ significantly from.*the 95% confidence interval/,
    ],
    [[10, 30], [10, 30], /^does not change the mean wait \| .*ties with Theirs/],
    [[10], [20], /beats.*one random run/],
  ])("on %j against %j", (method, rival, expected) =>
    expect(verdict(method, rival)).toMatch(expected),
  );
});

test("a slice says which jobs it is, and its arrivals give the load however long one job is", async () => {
  const jobs = Array.from({ length: 300 }, (_, i) => ({
    submit: 7 * i,
    runtime: i === 260 ? 1e9 : 10 * Math.sign(i),
    processors: 2,
  }));
  const slice = sliceOf((await workspaceOf(jobs)).jobs, { jobs: 100, every: 2, position: 1 });
  expect(slice.sources.jobs).toMatchObject({
    standing: "measured",
    detail: expect.stringContaining("100, one in 2 of numbers 101 to 299 of the 299 jobs that ran"),
  });
  const long = sliceOf(slice.jobs, { jobs: 100, position: 1 });
  const { submit } = arrivalsOf(long, { runtime: long.runtime, size: long.cpu }, 6);
  const held = submit.reduce(
    (sum, time, i) => sum + 2 * Math.min(long.runtime[i], submit[99] - time),
    0,
  );
  expect(held / submit[99]).toBeCloseTo(6);
});
