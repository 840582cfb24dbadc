import { range } from "d3-array";
import { describe, expect, test } from "vitest";
import { DAY, HOUR } from "../math/calendar";
import { hullOf } from "../math/stretches";
import { presentView } from "../project/presenting";
import { rule, run, STOCKHOLM, workspaceOf } from "../testing/traces";

// Every rate and default range goes by the time that a log covers.

const MACHINE = `${STOCKHOLM}; MaxProcs: 4\n`;
/** 1 February 1997. */
const OPENS = 31 * DAY;
const job = (submit, more) => ({ submit, wait: 0, runtime: HOUR, processors: 1, user: 1, ...more });
/** February and March, with one processor of four always busy. */
const STEADY = range(59 * 24).map((hour) => job(OPENS + hour * HOUR));
const LEAD_IN = [job(DAY, { runtime: 30 * DAY + HOUR }), job(20 * DAY, { wait: 11 * DAY })];
const IN_2106 = job(109 * 365 * DAY);

const coverOf = async (jobs) => hullOf((await workspaceOf(jobs, MACHINE)).jobs.cover);
const valuesOf = async (workspace, id, parameters) =>
  (await run(workspace, id, parameters)).result.values;
const halvesOf = async (workspace) => (await run(workspace, "compare")).result.tables[1].rows;

describe("the cover", () => {
  const last = STEADY.at(-1).submit + 1;

  test.each([
    ["of a steady log is all of it", STEADY, OPENS],
    ["starts on the day of the first end after a lead-in", [...LEAD_IN, ...STEADY], OPENS],
    ["has no job from long before or after", [job(0), ...STEADY, IN_2106], OPENS],
    ["has neither, where a log has both", [job(0), job(2 * HOUR), LEAD_IN[1], ...STEADY], OPENS],
  ])("%s", async (_, jobs, from) => {
    expect(await coverOf(jobs)).toEqual({ from, to: last });
  });

  test("of a few jobs leaves out only an absurd date", async () => {
    const few = [job(0), job(HOUR), job(90 * DAY)];
    expect(await coverOf([...few, IN_2106])).toEqual({ from: 0, to: 90 * DAY + 1 });
  });

  test("is not drawn in to a flurry that has nearly all the jobs", async () => {
    const daily = range(60).map((day) => job(day * DAY));
    const flurry = range(5000).map((second) => job(30 * DAY + second));
    expect(await coverOf([...daily, ...flurry])).toEqual({ from: 0, to: 59 * DAY + 1 });
  });
});

describe.each([
  ["a lead-in", [...LEAD_IN, ...STEADY], []],
  ["a job dated 2106", [...STEADY, IN_2106], []],
  ["a rule that removes three weeks", STEADY, ["!(submit >= 1997-02-10 && submit < 1997-03-03)"]],
  ["a rule that keeps working days", STEADY, ["weekday <= 5 && user == 1"]],
])("with %s,", (_, jobs, rules) => {
  const opened = async () => {
    const workspace = await workspaceOf(jobs, MACHINE);
    workspace.setRules(rules.map(rule));
    return workspace;
  };

  test("both halves have 24 jobs a day, and there is no gap", async () => {
    const workspace = await opened();
    expect((await halvesOf(workspace)).map(({ jobsPerDay }) => Math.round(jobsPerDay))).toEqual([
      24, 24,
    ]);
    expect((await valuesOf(workspace, "anomalies")).gaps).toBe(0);
  });

  test("utilisation is a quarter, over time, in a replay and in the report", async () => {
    const workspace = await opened();
    expect(await valuesOf(workspace, "timeline")).toMatchObject({
      utilisation: expect.closeTo(0.25, 2),
      offeredLoad: expect.closeTo(0.25, 2),
    });
    expect((await valuesOf(workspace, "simulate")).utilisation).toBeCloseTo(0.25, 2);
    for (const period of [undefined, "all", "1997-Q1"])
      expect((await valuesOf(workspace, "report", { period })).utilisation).toBeCloseTo(0.25, 2);
  });

  test("no chart over time reaches far beyond the two months", async () => {
    const workspace = await opened();
    for (const id of ["simulate", "forecast"]) await run(workspace, id);
    for (const id of [
      "summary",
      "timeline",
      "compare",
      "report",
      "cycles",
      "simulate",
      "forecast",
    ]) {
      const { figures } = await presentView(workspace, id, {}, [], { sizes: {} });
      const axes = figures
        .filter(({ x, missing }) => x.unit === "time" && !missing)
        .map(({ x }) => x);
      expect(axes.length, id).toBeGreaterThan(0);
      for (const { from, to } of axes) expect(to - from, id).toBeLessThan(62 * DAY);
    }
  });
});

test("a period's totals start where the log does, and the whole log's have the lead-in", async () => {
  const workspace = await workspaceOf([...LEAD_IN, ...STEADY], MACHINE);
  const hoursIn = async (period) => (await valuesOf(workspace, "report", { period })).coreHours;
  // March loses an hour to summer time, and the lead-in runs for two more in February.
  expect(await hoursIn("1997-Q1")).toBe(59 * 24 - 1 + 2);
  expect(await hoursIn("all")).toBe(59 * 24 + 30 * 24 + 2);
});

test("a report opens on a month that the rules keep", async () => {
  const workspace = await workspaceOf(STEADY, MACHINE);
  workspace.setRules([rule('submit < "1997-03-05"')]);
  const { values, notes } = (await run(workspace, "report")).result;
  expect(values).toMatchObject({ from: OPENS, jobs: 28 * 24 });
  expect(notes.join()).toContain("The rules keep nothing after 5 Mar 1997");
});
