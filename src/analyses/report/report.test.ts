import { describe, expect, test } from "vitest";
import { computeHere } from "../../project/execution";
import { planRun } from "../../project/planning";
import { presentView } from "../../project/presenting";
import { Workspace } from "../../project/workspace";
import { CAPACITY, DEPARTMENTS, EXPORTS, Q1, Q2, truth, ZONE } from "../../testing/quarters";
import { filesIn, open } from "../../testing/reference";
import { opened, report, total } from "../../testing/report";
import { openTrace, rule } from "../../testing/traces";

const near = (values) =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, expect.closeTo(value, 6)]),
  );

test("a day of a small log has the figures that were worked out by hand", async () => {
  const log = `JobID|User|State|Submit|Eligible|Start|End|NCPUS|AllocTRES|TotalCPU|ReqMem|MaxRSS
1|ada|COMPLETED|04T00:00|04T00:00|04T00:00|04T01:00|1|cpu=1,node=1|01:00:00|4000M|100M
2|ada|COMPLETED|04T20:00|04T20:00|04T22:00|05T02:00|4|cpu=4,gres/gpu=1,node=1|08:00:00|4000M|1000M
3|bo|FAILED|04T23:00|05T00:30|05T01:00|05T04:00|2|cpu=2,node=1|06:00:00|4000M|2000M
4|ada|COMPLETED|05T06:00|05T06:00|05T06:00|05T07:00|1|cpu=1,node=1|00:30:00|4000M|4000M
5|bo|CANCELLED|05T10:00|05T10:00|None|05T10:01|1||00:00:00|4000M|
6|ada|COMPLETED|05T15:00|05T16:00|05T22:00|06T02:00|8|cpu=8,gres/gpu=2,node=1|08:00:00|4000M|3000M
7|bo|TIMEOUT|05T21:00|05T21:00|06T01:00|06T03:00|1|cpu=1,node=1|02:00:00|4000M|500M
8|ada|COMPLETED|06T00:00|06T00:00|06T05:00|06T06:00|1|cpu=1,node=1|01:00:00|4000M|100M
`
    .replace(/\d\dT\d\d:\d\d/g, "2024-03-$&:00")
    // sacct gives the peak memory on the line of a step.
    .replace(/^(\d)(.*\|)(\d+M)$/gm, "$1$2\n$1.batch$2$3");
  const given = { period: "2024-03-05", capacity: 10, gpuCapacity: 2 };
  const { values, rows } = await report(await opened({ "sacct.txt": log }), given);
  expect(values).toMatchObject(
    near({
      // Jobs 4 to 7 were submitted on the 5th, and 4 and 6 completed.
      jobs: 4,
      completedShare: 0.5,
      // Jobs 3, 4 and 6 started, after 2, 0 and 7 hours, of which 0.5, 0 and 6 while eligible.
      jobsStarted: 3,
      medianWait: 7200,
      meanWait: 10_800,
      medianEligibleWait: 1800,
      meanEligibleWait: 7800,
      // Jobs 2, 3, 4 and 6 ran for 2, 3, 1 and 2 hours of it: 8 + 6 + 1 + 16 of 240 core-hours.
      coreHours: 31,
      utilisation: 0.129_166_7,
      gpuHours: 6,
      gpuUtilisation: 0.125,
      // They computed for 4 + 6 + 0.5 + 4 hours, and held 2 + 6 + 4 + 6 of 32 GB-hours.
      cpuEfficiency: 0.467_741_9,
      memoryEfficiency: 0.5625,
      previousJobs: 3,
      previousCoreHours: 9,
      coreHoursChange: 2.444_444_4,
    }),
  );
  expect(rows.breakdown).toMatchObject([
    { name: "ada", jobs: 2, coreHours: 25, gpuHours: 6, meanWait: 12_600 },
    { name: "bo", jobs: 2, coreHours: 6, gpuHours: 0, meanWait: 7200 },
  ]);
});

const QUARTERS = await openTrace(EXPORTS, { settings: { zone: ZONE } });
const quarters = () => new Workspace(QUARTERS);

describe("two quarters of overlapping sacct exports", () => {
  test("hold requeues, and jobs that were running or waiting at each export", () => {
    for (const text of Object.values(EXPORTS))
      for (const word of ["REQUEUED", "RUNNING", "PENDING", "gres/gpu"])
        expect(text).toContain(word);
  });

  // The first quarter lost an hour to the clocks.
  test.each([
    ["2024-Q1", Q1, 91 * 24 - 1],
    ["last quarter", Q2, 91 * 24],
  ])("give the generator's totals for %s", async (period, quarter, hours) => {
    const { values, rows } = await report(quarters(), {
      period,
      by: "account",
      capacity: CAPACITY,
    });
    const known = truth(quarter);
    const utilisation = known.coreHours / CAPACITY / hours;
    expect(values).toMatchObject(near({ ...known, ...quarter, utilisation, coverage: 1 }));
    expect(rows.breakdown).toHaveLength(3);
    for (const row of rows.breakdown)
      expect(row).toMatchObject(near(truth(quarter, ({ account }) => account === row.name)));
    for (const table of ["parts", "outcomes"])
      for (const key of ["jobs", "coreHours", "gpuHours"])
        expect(total(rows[table], key)).toBeCloseTo(known[key], 6);
    const requeued = truth(quarter, ({ state }) => state === "REQUEUED");
    if (quarter === Q1)
      expect(rows.outcomes.find(({ name }) => name === "preempted")).toMatchObject(
        near({ jobs: requeued.jobs, coreHours: requeued.coreHours }),
      );
  });

  test("open on the last quarter, with its change, and ask for the capacity", async () => {
    const { values, period, before, warnings, text } = await report(quarters());
    expect([period, before, warnings]).toEqual(["2024-Q2", "2024-Q1", []]);
    expect(values.coreHoursChange).toBeCloseTo(truth(Q2).coreHours / truth(Q1).coreHours - 1, 9);
    expect(values.utilisation).toBeNaN();
    expect(text).toContain("Utilisation needs the machine's capacity");
  });

  test("the older jobs in one export do not pass for the quarter before", async () => {
    const { values, before } = await report(await opened({ "q2.txt": EXPORTS["q2.txt"] }));
    expect(values.coreHours).toBeCloseTo(truth(Q2).coreHours, 6);
    expect([before, values.previousCoreHours]).toEqual([undefined, NaN]);
  });

  test("say when a period is covered partly, or not at all", async () => {
    const workspace = quarters();
    const year = await report(workspace, { period: "2024", capacity: CAPACITY });
    expect(year.period).toBe("2024 (part)");
    expect(year.warnings[0]).toContain("covers 2024 only partly (50%)");
    expect(year.values.utilisation).toBeCloseTo(
      year.values.coreHours / CAPACITY / (182 * 24 + 8),
      3,
    );
    expect((await report(workspace, { period: "2022" })).warnings[0]).toContain(
      "does not cover 2022",
    );
  });

  test("regroup by a side table as people type it", async () => {
    const table =
      "Full name;Login;Department\nAda L; ADA ;Physics\nBo B;bo;physics \nCy C;Cy;Biology\nJ B;7;Chemistry\nZed Z;zed;Biology\n";
    const { rows, form, warnings } = await report(quarters(), {}, table);
    expect(form.by).toBe("user");
    expect(rows.groups.map(({ name }) => name).sort()).toEqual([
      "(unmatched)",
      "Biology",
      "Chemistry",
      "Physics",
    ]);
    for (const row of rows.groups) {
      const isIn = ({ user }) => (DEPARTMENTS[user] ?? "(unmatched)") === row.name;
      expect(row).toMatchObject(
        near({ ...truth(Q2, isIn), previousCoreHours: truth(Q1, isIn).coreHours }),
      );
    }
    expect(rows.unmatched.map(({ key, side }) => [key, side])).toEqual([
      ["eve", "log"],
      ["zed", "side table"],
    ]);
    expect(warnings).toEqual([expect.stringContaining("(eve)")]);
  });

  test("count a repeated key once, and name one that is in two groups", async () => {
    const table =
      "user,department\nada,Physics\nada,Physics\nbo,Physics\nBO ,Law\ncy,Law\ncy,Biology\neve,\n";
    const { rows, values, warnings } = await report(quarters(), { by: "account" }, table);
    expect(rows.groups.find(({ name }) => name === "Physics")).toMatchObject(
      near(truth(Q2, ({ user }) => user === "ada" || user === "bo")),
    );
    expect(total(rows.groups, "coreHours")).toBeCloseTo(values.coreHours, 6);
    expect(warnings[0]).toContain("more than one department for the user cy");
    expect(Object.fromEntries(rows.unmatched.map(({ key, reason }) => [key, reason]))).toEqual({
      cy: "Listed under Law and Biology",
      eve: "Listed with no department",
      "007": "Not in the side table",
    });
  });

  test.each([
    ["no heading", "Physics", "ada,Physics\nbo,Physics\ncy,Law\n"],
    [
      "codes and dates",
      "0042",
      "grant,user,joined\n0042,ada,2020-01-01\n0042,bo,2021-01-01\n7,cy,2019-01-01\n",
    ],
  ])("regroup by a side table with %s", async (_, group, table) => {
    const { rows } = await report(quarters(), {}, table);
    const known = truth(Q2, ({ user }) => user === "ada" || user === "bo");
    expect(rows.groups.find(({ name }) => name === group)).toMatchObject(near(known));
  });

  test("name a side table's columns when asked for another, and say when no key matches", async () => {
    const [workspace, table] = [quarters(), "account,grant\nx,1\ny,2\n"];
    await expect(report(workspace, { regroup: "dept" }, table)).rejects.toThrow(
      "Its columns are account, grant",
    );
    expect((await report(workspace, {}, table)).warnings[0]).toContain(
      "No key of people.csv matches any account",
    );
  });

  test("state the share of core-hours that the rules remove", async () => {
    const workspace = quarters();
    workspace.setRules([rule('user != "ada"')]);
    const { values, removal } = await report(workspace);
    const share = truth(Q2, ({ user }) => user === "ada").coreHours / truth(Q2).coreHours;
    expect(values.removedShare).toBeCloseTo(share, 9);
    expect(removal).toContain(
      `remove ${Number((100 * share).toFixed(1))}% of the period's core-hours`,
    );
  });

  test.each([
    ['!(user == "ada" && submit >= "2024-03-01" && submit < "2024-04-01")', true],
    ['submit < "2024-04-01"', true],
    ['end - "2024-02-01" > 1d || !known(end)', true],
    [`submit > ${Q1.from}`, true],
    ['submit < "2025-01-01"', true],
    ['submit >= "2024-04-01"', false],
    ['!(submit >= "2024-05-01" && submit < "2024-05-03")', false],
    ['start - submit < 1d && account != "2024-01-01"', false],
  ])("in the second, %s is flagged: %s", async (expression, isFlagged) => {
    const workspace = quarters();
    await presentView(workspace, "report", {}, [], { sizes: {} });
    workspace.setRules([rule(expression)]);
    const { report } = await presentView(workspace, "report", { period: "last quarter" }, [], {
      sizes: {},
    });
    expect(report.warnings.some((warning) => warning.includes("is tied to dates"))).toBe(isFlagged);
  });

  test("are narrowed by a selection, and say so", async () => {
    const clauses = [{ source: "account", expression: 'account == "beta"' }];
    const { report, figures } = await presentView(quarters(), "report", {}, clauses, {
      sizes: {},
    });
    const values = Object.fromEntries(
      report.measures.map(({ measure, value }) => [measure, value]),
    );
    const known = truth(Q2, ({ account }) => account === "beta");
    expect(values).toMatchObject(near(known));
    expect(report.narrowing).toContain("A selection narrows this report");
    for (const [id, key] of Object.entries({
      "core-hours": "coreHours",
      "gpu-hours": "gpuHours",
      submitted: "jobs",
      largest: "coreHours",
      sizes: "coreHours",
      waits: "jobsStarted",
    })) {
      const [all, selected] = figures.find((figure) => figure.id === id).layers;
      expect(total(all.marks, "value")).toBeCloseTo(truth(Q2)[key], 6);
      expect(total(selected.marks, "value")).toBeCloseTo(known[key], 6);
    }
  });
});

test.each(filesIn("swf"))("%s has a report with no parameter set", async (file) => {
  const workspace = await open(file);
  const { figures, report: usage } = await presentView(workspace, "report", {}, [], {
    sizes: {},
  });
  expect(figures.filter(({ missing }) => !missing).length).toBeGreaterThanOrEqual(2);
  expect(usage.measures.find(({ measure }) => measure === "coreHours").value).toBeGreaterThan(0);
  const summary = await computeHere(planRun(workspace, "summary", {}));
  const { values } = await report(workspace, { period: "all" });
  expect(values.jobs).toBe(summary.values.jobs);
  expect(values.coreHours / summary.values.coreHours).toBeCloseTo(1, 9);
});

test("a report on a slice says so first, and one on some columns does not", async () => {
  const warningsWith = async (settings) => {
    const trace = await openTrace(EXPORTS, { settings: { zone: ZONE, ...settings } });
    return (await report(new Workspace(trace))).warnings.join(" ");
  };
  expect(await warningsWith({ slice: ["processors > 1"] })).toMatch(
    /^This report is of a slice of the log: the jobs where processors > 1\./,
  );
  const sliced = await openTrace(EXPORTS, { settings: { slice: ["processors > 1"] } });
  expect((await report(new Workspace(sliced), { period: "all" })).period).toBe("The whole slice");
  expect(await warningsWith({ keep: ["user"] })).not.toContain("slice");
});
