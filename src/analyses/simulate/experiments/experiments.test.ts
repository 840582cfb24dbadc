import { describe, expect, test } from "vitest";
import { writeTrace } from "../../../formats/write/writers";
import { pairedDifference } from "../../../math/intervals";
import { computeHere } from "../../../project/execution";
import { planRun } from "../../../project/planning";
import { presentView, runsInView } from "../../../project/presenting";
import { restore } from "../../../project/recipes";
import { sampleTrace } from "../../../project/sample";
import { Workspace } from "../../../project/workspace";
import { job } from "../../../testing/replays";
import { read, run, runInParts, workspaceOf } from "../../../testing/traces";
import { METRICS } from "../values";
import { comparedPolicies } from "./compared-policies";

const TRACE = sampleTrace(1500);
const resultOf = async (id, parameters) => (await run(new Workspace(TRACE), id, parameters)).result;
const findingsOf = ({ tables }) => tables[0].rows.map(({ finding }) => finding).join(" ");

test("policies are read with their own parameters, whatever their expressions hold", () => {
  const all = comparedPolicies(
    'fcfs, sjbf; easy, name=mine, order=max(width, 2) + (user == "a;b"), ageing=2h',
    { load: 2 },
  );
  expect(all.map(({ name }) => name)).toEqual(["fcfs", "sjbf", "mine"]);
  expect(all[2].with()).toMatchObject({
    order: 'max(width, 2) + (user == "a;b")',
    ageing: 7200,
    load: 2,
  });
});

test.each([
  [{ policies: "easy; eazy" }, "policy cannot be eazy"],
  [{ policies: "easy; easy" }, "holds easy twice"],
  [{ policies: "order=width" }, "must start with a policy"],
  [{ values: "1, fast" }, "load cannot be fast"],
  [{ values: "1,,2" }, "values cannot be 1,,2"],
  [{ only: "99" }, "numbered from 0 to 17"],
])("a sweep with %j is refused", (parameters, message) =>
  expect(resultOf("sweep", parameters)).rejects.toThrow(message),
);

describe("a sweep", () => {
  const SWEEP = { policies: "fcfs; easy", values: "0.5, 1" };

  test("gives what single runs do", async () => {
    const sweep = await resultOf("sweep", SWEEP);
    const { values } = await resultOf("simulate", { load: 0.5 });
    const single = Object.fromEntries(Object.keys(METRICS).map((name) => [name, values[name]]));
    expect(sweep.tables[1].rows[1]).toEqual({ policy: "easy", value: 0.5, ...single });
    expect(findingsOf(sweep)).toContain("the best is easy at every value");
  });

  test("of sizes gives every machine the same jobs, and a range has seven steps", async () => {
    const { rows } = (
      await resultOf("sweep", { parameter: "processors", values: "40..160", policies: "easy" })
    ).tables[1];
    expect(rows.map(({ processors }) => processors)).toEqual([40, 60, 80, 100, 120, 140, 160]);
    expect(new Set(rows.map(({ jobs }) => jobs)).size).toBe(1);
  });

  test("says which policy a parameter does not reach", async () => {
    const sweep = await resultOf("sweep", {
      parameter: "error",
      values: "0, 2",
      policies: "easy; easy, estimate=exact",
    });
    expect(findingsOf(sweep)).toContain("no difference to easy.");
  });

  test("that is cancelled keeps its finished runs, can be made again as it is, and goes on from there", async () => {
    const workspace = new Workspace(TRACE);
    const computed = [];
    const attempt = (lost) =>
      runInParts(workspace, planRun(workspace, "sweep", SWEEP), async (plan) => {
        if (lost.includes(plan.parameters.only))
          return new Promise((_, reject) => setTimeout(reject, 0, new Error("Cancelled.")));
        computed.push(plan.parameters.only);
        return (await plan.analysis.load()).run(workspace.jobs, plan.parameters, {});
      });
    const shownIn = async (each) => (await runsInView(each, "sweep", {}, []))[0].result;
    await expect(attempt(["1", "3"])).rejects.toThrow("Cancelled");
    expect(findingsOf(await shownIn(workspace))).toContain("from 2 of the 4 runs");
    const reopened = new Workspace(TRACE);
    await restore(reopened, { rules: [], runs: workspace.state.runs }, computeHere);
    expect(await shownIn(reopened)).toEqual(await shownIn(workspace));

    await attempt([]);
    expect(computed).toEqual(["0", "2", "1", "3"]);
    expect(await shownIn(workspace)).toEqual(await resultOf("sweep", SWEEP));
  });
});

test.each([
  [25, 9],
  [45, 6],
  [500, 3],
])(
  "to keep every wait under %i s, six jobs of 3 processors and 20 s need %i",
  async (target, processors) => {
    const workspace = await workspaceOf(Array(6).fill(job(3, 20)), "; MaxProcs: 4\n");
    expect((await run(workspace, "sizing", { metric: "maxWait", target })).result.values).toEqual({
      processors,
      nodes: NaN,
      today: 4,
    });
  },
);

test.each([
  ["sweep", { values: "1" }, false],
  ["sweep", { values: "1", policies: "easy; edf" }, true],
  ["sweep", { parameter: "slack", values: "10", policies: "easy" }, true],
  ["sizing", {}, false],
  ["sizing", { policies: "edf" }, true],
  ["repeats", { repeats: 2 }, false],
  ["repeats", { repeats: 2, metric: "deadlinesMet" }, true],
])("in %s with %j, that deadlines met are shown is %s", async (id, parameters, isShown) => {
  const workspace = await workspaceOf([job(1, 10), job(2, 10)]);
  await run(workspace, id, parameters);
  const { tables, figures } = await presentView(workspace, id, {}, [], { sizes: {} });
  const labels = [...tables.flatMap(({ columns }) => columns), ...figures.map(({ y }) => y)];
  expect(labels.some(({ label }) => label === "Deadlines met")).toBe(isShown);
});

test("a pin of a sweep's deadlines is still drawn", async () => {
  const workspace = await workspaceOf([job(1, 10), job(2, 10)]);
  await run(workspace, "sweep", { values: "1" });
  const only = { figure: "sweep-deadlinesMet" };
  const { figures } = await presentView(workspace, "sweep", {}, [], { sizes: {}, only });
  expect(figures.map(({ id }) => id)).toContain(only.figure);
});

test("a paired interval is Student's, and skips the pairs that lack a run", () => {
  const { pairs, difference, low, high } = pairedDifference(
    [11, 22, 33, 44, NaN],
    [10, 20, 30, 40, 50],
  );
  // t is 3.1824 on three degrees of freedom, and the standard error is √(5/12).
  expect([pairs, difference]).toEqual([4, 2.5]);
  expect([low, high]).toEqual([expect.closeTo(0.4457, 3), expect.closeTo(4.5543, 3)]);
});

test("repeats tell a real difference from none", async () => {
  const result = await resultOf("repeats", { policies: "easy; fcfs; easy, name=twin", repeats: 5 });
  expect(findingsOf(result)).toMatch(/fcfs is worse than easy.*twin and easy cannot be told apart/);
  expect(result.values.low).toBeGreaterThan(0);
  expect(result.values.high).toBeGreaterThan(result.values.low);
});

test("a saved resampled workload is the one that its repeat ran on", async () => {
  const workspace = new Workspace(sampleTrace(10_000));
  const { model } = (
    await run(workspace, "repeats", { variation: "resample", policies: "easy", repeats: 2 })
  ).result;
  const text = [
    ...writeTrace(workspace.jobs, workspace.info, { to: "swf", resample: 2 }, () => {}),
  ].join("");
  expect(text).toContain("resampled, with the seed 2");
  expect(
    (await run(new Workspace(await read(text)), "simulate", { seed: 2 })).result.values,
  ).toMatchObject({ ...model[1], fairness: expect.closeTo(model[1].fairness, 12) });
  expect(model[0].meanWait).not.toBe(model[1].meanWait);
});

test("a policy has one colour among the runs and in an experiment, and a second of its kind another", async () => {
  const workspace = await workspaceOf([job(1, 10), job(2, 10)]);
  const colours = {};
  for (const policy of ["fcfs", "easy", "tuned", "sjbf"])
    colours[policy] = (await run(workspace, "simulate", { policy })).colour;
  await run(workspace, "repeats", { repeats: 2, policies: "easy; sjbf; tuned; easy, name=mine" });
  const { figures } = await presentView(workspace, "repeats", {}, [], { sizes: {} });
  const { layers } = figures.find(({ id }) => id === "by-repeat");
  const { mine, ...others } = Object.fromEntries(layers.map(({ name, colour }) => [name, colour]));
  expect({ ...others, fcfs: colours.fcfs }).toEqual(colours);
  expect(new Set([mine, ...Object.values(others)]).size).toBe(4);
});
