import { range } from "d3-array";
import { expect, test } from "vitest";
import { presentView } from "../../../project/presenting";
import { habitualJobs, inTurn } from "../../../testing/habits";
import { run, workspaceOf } from "../../../testing/traces";

const ID = "class-forecast";
const measures = ({ rows }) =>
  Object.fromEntries(rows.map(({ measure, value }) => [measure, value]));

test("a polynomial is fitted to the brushed stretch alone, in seconds or logarithms", async () => {
  const workspace = await workspaceOf(
    inTurn([...range(1, 11).map((i) => i * i), ...range(10).map((i) => 2 ** i)]),
  );
  const fitted = async (parameters, expression) => {
    await run(workspace, ID, parameters);
    return presentView(workspace, ID, {}, [{ source: "submit", expression }], { sizes: {} });
  };
  const errorOf = async (...given) =>
    measures((await fitted(...given)).tables[2])["Mean absolute error"];
  expect(await errorOf({ degree: 2, fitTo: "seconds" }, "id <= 10")).toBeCloseTo(0, 9);
  expect(await errorOf({ degree: 1 }, "id > 10")).toBeCloseTo(0, 9);
  expect(await errorOf({ degree: 1, fitTo: "seconds" }, "id > 10")).toBeGreaterThan(10);

  const { tables, figures } = await fitted({ degree: 0, fitTo: "seconds" }, "id <= 2");
  expect(figures[1].title).toBe("Polynomial fit to run times");
  expect(measures(tables[2])).toMatchObject({
    Jobs: 2,
    "Root mean square error": expect.closeTo(1.5),
    "Mean signed error": expect.closeTo((1.5 - 0.375) / 2),
  });
  expect((await fitted({ degree: 3 }, "id <= 3")).figures[1].missing).toContain("at least 4 jobs");
});

test("the next job has the class's run time, and its CPU time and memory where the log has them", async () => {
  const rows = inTurn(Array(30).fill(100)).map((job, i) =>
    i % 3 ? job : { ...job, user: 2, runtime: 40, cpuTime: 30, memory: 2048, processors: 1 },
  );
  const workspace = await workspaceOf(rows);
  const next = async (parameters) => (await run(workspace, ID, parameters)).result.tables[0];
  expect((await next({})).rows[0]).toEqual({ part: "Forecast", runtime: 100 });
  expect((await next({})).hint).toBe("The log has no CPU time or memory for this class");
  expect((await next({ class: "2" })).rows[0]).toMatchObject({
    runtime: 40,
    cpuTime: expect.closeTo(30),
    memory: expect.closeTo(2),
  });
  await expect(next({ class: "3" })).rejects.toThrow('The largest classes are "1", "2"');
});

test("the chance of an arrival takes account of the silence so far", async () => {
  const mine = [0, 10, 20, 120, 1120].map((submit) => ({ submit, runtime: 5, user: 1 }));
  const workspace = await workspaceOf([...mine, { submit: 1170, runtime: 5, user: 2 }]);
  const { values } = (await run(workspace, ID, { within: "1min" })).result;
  // The gaps are 10, 10, 100 and 1000 s, and the open one is at 50 s.
  expect(values).toMatchObject({ arrivalChance: 2 / 5, arrivalChanceNow: 1 / 3 });
});

test("the selection chooses the class, and a brush on its plot does not", async () => {
  const workspace = await workspaceOf(habitualJobs(300));
  await run(workspace, ID);
  const titleUnder = async (source, expression) =>
    (await presentView(workspace, ID, {}, [{ source, expression }], { sizes: {} })).figures[0]
      .title;
  const usual = await titleUnder("filter", "true");
  for (const user of range(4)) {
    expect(await titleUnder("class", `user == ${user}`)).toBe(`Run times of user ${user}`);
    expect(await titleUnder("submit", `user == ${user}`)).toBe(usual);
  }
});

test.each([ID, "forecast-alarms"])(
  "%s shows the class that is typed, whatever is selected, until one is clicked",
  async (id) => {
    const rows = inTurn(Array(30).fill(100)).map((job, i) => (i % 3 ? job : { ...job, user: 2 }));
    const workspace = await workspaceOf(rows);
    await run(workspace, id, { class: "2" });
    const titlesUnder = async (source, expression, pin) =>
      (await presentView(workspace, id, {}, [{ source, expression }], { sizes: {}, ...pin })).tables
        .map(({ title }) => title)
        .join();
    expect(await titlesUnder("filter", "runtime > 0")).toContain("user 2");
    expect(await titlesUnder("class", 'user == "1"')).toContain("user 1");
    const [only, options] = [{ figure: "fit" }, { classChoice: "typed" }];
    expect(await titlesUnder("filter", "runtime > 0", { only, options })).toContain("user 2");
    // As release 0.1.0 pinned it.
    expect(await titlesUnder("filter", "runtime > 0", { only })).toContain("user 1");
  },
);
