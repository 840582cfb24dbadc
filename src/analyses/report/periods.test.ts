import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { presentView } from "../../project/presenting";
import { report, total } from "../../testing/report";
import { anyJobs, SEEDED, STOCKHOLM, workspaceOf } from "../../testing/traces";

const [HOUR, DAY] = [3600, 86_400];

describe("periods", () => {
  const daily = (days, header = STOCKHOLM) =>
    workspaceOf(
      days.map((day) => ({ submit: day * DAY + HOUR, wait: 0, runtime: HOUR, processors: 1 })),
      header,
    );
  const upTo = (count) => [...Array(count).keys()];

  // The log runs from 1 January to 15 May 1997.
  test.each([
    [{}, "1 Jan 1997 – 31 Mar 1997", undefined],
    [{ period: " Last  Month" }, "1 Apr 1997 – 30 Apr 1997", "Mar 1997"],
    [{ period: "this quarter" }, "1 Apr 1997 – 30 Jun 1997", "1997-Q1"],
    [{ period: "last week" }, "5 May 1997 – 11 May 1997", "28 Apr 1997 – 4 May 1997"],
    [{ period: "last 2 months" }, "1 Mar 1997 – 30 Apr 1997", "1 Jan 1997 – 28 Feb 1997"],
    [{ period: "last month", asOf: "1997-03-31" }, "1 Feb 1997 – 28 Feb 1997", "Jan 1997"],
    [{ period: "Q2 1997" }, "1 Apr 1997 – 30 Jun 1997", "1997-Q1"],
    [{ period: "March 1997" }, "1 Mar 1997 – 31 Mar 1997", "Feb 1997"],
    [{ period: "1997-3" }, "1 Mar 1997 – 31 Mar 1997", "Feb 1997"],
    [
      { period: "1997-03-29..1997-03-31" },
      "29 Mar 1997 – 31 Mar 1997",
      "26 Mar 1997 – 28 Mar 1997",
    ],
    [
      { period: "1997-02-02 06:00 to 1997-02-02 18:00" },
      "2 Feb 1997 06:00 – 2 Feb 1997 18:00",
      "1 Feb 1997 18:00 – 2 Feb 1997 06:00",
    ],
  ])("%o is %s", async (given, dates, before) => {
    const made = await report(await daily(upTo(135)), given);
    expect([made.dates.split(",")[0], made.before]).toEqual([dates, before]);
  });

  test.each([
    "soon",
    "1997-Q5",
    "1997-13",
    "1997-02-30",
    "1997-05..1997-03",
    "last 0 days",
    "last 9999 years",
    "01/03/1997",
  ])("%s is refused by name", async (period) => {
    await expect(report(await daily([0]), { period })).rejects.toMatchObject({
      name: "UsageError",
      message: expect.stringContaining(period),
    });
  });

  test("a log with no dates has periods on its own clock", async () => {
    const workspace = await daily(upTo(40), "");
    expect((await report(workspace, { period: "10d..30d" })).values).toMatchObject({
      jobs: 20,
      previousJobs: 10,
    });
    await expect(report(workspace, { period: "last quarter" })).rejects.toThrow("has no dates");
  });

  test("the default is never a quarter with no jobs", async () => {
    expect((await report(await daily([0, 1, 400]))).values.jobs).toBe(3);
  });

  test("a missing month is pointed out", async () => {
    const times = upTo(900)
      .map((tenth) => tenth / 10)
      .filter((day) => day < 31 || day >= 59);
    const { warnings } = await report(await daily(times), { period: "1997-Q1" });
    expect(warnings).toEqual([
      expect.stringMatching(/only partly \(69%\).*none in 31 Jan.* 1 Mar/),
    ]);
  });

  test("the parts of any log add up to its core-hours and its jobs", async () => {
    await fc.assert(
      fc.asyncProperty(anyJobs, async (rows) => {
        const workspace = await workspaceOf(rows, STOCKHOLM);
        const parts = [];
        for (const period of ["1997-01-01", "1997-01-02..1997-03", "1997-Q2", "1997-07..1998"])
          parts.push((await report(workspace, { period })).values);
        const used = rows.filter(({ runtime, processors }) => runtime > 0 && processors > 0);
        const coreHours = used.reduce((sum, job) => sum + (job.runtime * job.processors) / HOUR, 0);
        expect(total(parts, "coreHours")).toBeCloseTo(coreHours, 6);
        expect(total(parts, "jobs")).toBe(rows.length);
      }),
      { ...SEEDED, numRuns: 60 },
    );
  });
});

describe("a log with January and March, and nothing of February", () => {
  const daily = (from, to) =>
    Array.from({ length: 4 * (to - from) }, (_, i) => ({
      submit: (from + i / 4) * DAY,
      wait: 0,
      runtime: HOUR,
      processors: 1,
      user: i % 2,
    }));
  const gapped = () => workspaceOf([...daily(0, 31), ...daily(59, 90)], STOCKHOLM);

  test("bases no change on February, and knows nothing of it or of May", async () => {
    const workspace = await gapped();
    expect((await report(workspace, { period: "1997-03" })).values).toMatchObject({
      coverage: 1,
      coreHoursChange: NaN,
    });
    for (const period of ["1997-05", "1997-02-02..1997-02-27"])
      expect((await report(workspace, { period })).values).toMatchObject({
        coverage: 0,
        jobs: NaN,
        coreHours: NaN,
      });
  });

  test("keeps every row of the table that a click selects from", async () => {
    const clauses = [{ source: "user", expression: 'user == "1"' }];
    const { tables, report } = await presentView(
      await gapped(),
      "report",
      { period: "1997-01" },
      clauses,
      { sizes: {} },
    );
    expect(tables.find(({ id }) => id === "breakdown").rows.map(({ share }) => share)).toEqual([
      0.5, 0.5,
    ]);
    expect(report.measures[0]).toMatchObject({ measure: "jobs", value: 62 });
  });
});
