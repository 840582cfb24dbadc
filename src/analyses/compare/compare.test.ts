import { range } from "d3-array";
import { expect, test } from "vitest";
import { presentView } from "../../project/presenting";
import { asInput } from "../../project/recipes";
import { Workspace } from "../../project/workspace";
import { workspaceWith } from "../../testing/resources";
import { read, run, STOCKHOLM, workspaceOf } from "../../testing/traces";

const DAY = 86_400;
/** A job at noon on each day of January and February 1997. In the second half, two in three run long. */
const JOBS = range(60).map((day) => ({
  submit: day * DAY + DAY / 2,
  runtime: day >= 30 && day % 3 > 0 ? 7200 : 60,
  processors: 4,
  status: day >= 54 ? 0 : 1,
  user: day % 2,
}));

const log = () => workspaceOf(JOBS, STOCKHOLM);
const result = async (parameters, inputs) =>
  (await run(await log(), "compare", parameters, inputs)).result;
const sizes = ({ tables }) => tables[1].rows.map(({ side, jobs }) => [side, jobs]);
const filter = (expression, source = "filter") => [{ source, expression }];
const shown = (workspace, clauses, parameters = {}, inputs = []) =>
  presentView(workspace, "compare", parameters, clauses, { sizes: {} }, inputs);
const jobsRow = ({ tables }) => tables[1].rows[0];

test("with nothing chosen the halves are compared, and the largest difference comes first", async () => {
  const { values, tables } = await result();
  expect(values.largestDistance).toBeCloseTo(2 / 3);
  expect(tables[0].rows.slice(0, 3).map(({ description }) => description)).toEqual([
    "66.7% of jobs in the second half run for more than 1 min, against 0% in the first half (medians 2 h and 1 min)",
    expect.stringContaining("core-hours"),
    "100% of jobs in the first half have status completed, against 80% in the second half; this may be chance",
  ]);
  expect(tables[1].rows).toMatchObject([
    { side: "First half", jobs: 30, medianRuntime: 60, coreHours: expect.closeTo(2), completed: 1 },
    { side: "Second half", jobs: 30, medianRuntime: 7200, users: 2, completed: 0.8 },
  ]);
  expect(tables[1].rows[0]).not.toHaveProperty("medianWait");
});

test("a difference selects the jobs that its sentence counts", async () => {
  const workspace = await log();
  const { expressions } = (await shown(workspace, [])).tables[0].picks;
  const counts = expressions.map((each) => workspace.select(filter(each)).selection.count(NaN));
  expect(counts.slice(0, 3)).toEqual([20, 20, 54]);
  expect(counts.filter(Number.isNaN)).toEqual([]);
});

test("the time of day and the weekday are compared only on a log with dates", async () => {
  const shifted = JOBS.map((job, day) => ({
    ...job,
    submit: job.submit + (day < 30 ? 0 : 8 * 3600),
  }));
  const [dated, undated] = await Promise.all([
    workspaceOf(shifted, STOCKHOLM),
    workspaceOf(shifted),
  ]);
  const { rows, picks } = (await shown(dated, [])).tables[0];
  expect([rows[0].description, picks.expressions[0]]).toEqual([
    "100% of jobs in the first half are submitted in the afternoon (12–18 h), against 0% in the second half",
    "hour >= 12 && hour < 18",
  ]);
  expect((await shown(undated, [])).tables[0].rows[0].field).toBe("Run time");
});

test("periods are read in the log's zone, and one alone stands against the rest", async () => {
  expect(sizes(await result({ first: "1997-01", second: "1997-02" }))).toEqual([
    ["Jan 1997", 31],
    ["Feb 1997", 28],
  ]);
  expect(sizes(await result({ second: "1997-01-10..1997-01-12" })).map(([, jobs]) => jobs)).toEqual(
    [57, 3],
  );
  await expect(result({ first: "soon" })).rejects.toThrow('"soon" is not a period');
});

test("an expression stands in for the page's selection", async () => {
  const workspace = await log();
  const typed = await shown(workspace, [], { selection: "runtime > 1h" });
  expect(jobsRow(typed)).toMatchObject({ side1: "20", side2: "40" });
  expect((await shown(workspace, filter("runtime > 1h"))).tables).toEqual(typed.tables);
});

test("a selection narrows both periods, but not the chart that made it", async () => {
  const workspace = await log();
  const whole = await shown(workspace, []);
  const narrowed = await shown(workspace, filter("runtime < 1h", "runtime"), {
    between: "periods",
  });
  expect(jobsRow(narrowed)).toMatchObject({ side1: "30", side2: "10" });
  const chart = ({ figures }, field) => figures.find(({ source }) => source === field);
  expect(chart(narrowed, "runtime")).toEqual(chart(whole, "runtime"));
  expect(chart(narrowed, "coreHours")).not.toEqual(chart(whole, "coreHours"));
});

test("one selected job differs only by chance, and none is said to be none", async () => {
  const workspace = await log();
  const { rows } = (await shown(workspace, filter("id == 59"))).tables[0];
  expect(rows[0].description).toMatch(/status .* this may be chance$/);
  const [none] = (await shown(workspace, filter("id == 0"))).tables;
  expect(none).toMatchObject({
    rows: [],
    hint: expect.stringContaining("no jobs in the selection"),
  });
});

test("traces are compared on what they share, under one selection", async () => {
  const other = await workspaceOf(
    range(10).map((i) => ({ runtime: 60, wait: 5, user: i, status: 0 })),
  );
  const inputs = [asInput(other, "other")];
  const compared = await result({}, inputs);
  expect(compared.tables[0].rows.map(({ field, distance }) => [field, distance])).toEqual([
    ["Status", 0.9],
    ["Run time", expect.closeTo(1 / 3)],
  ]);
  expect(compared.notes).toContain("User is not compared: each log has its own numbering.");
  expect(compared.notes).toContain("Only log.swf (2) has a value for wait.");
  const workspace = await log();
  const narrowed = async (...asked) => jobsRow(await shown(workspace, ...asked, inputs));
  expect(await narrowed(filter('status == "completed"'), {})).toMatchObject({
    side1: "54",
    side2: "0",
  });
  // The other log's user 1 is somebody else.
  expect(await narrowed(filter("user == 1"), {})).toMatchObject({ side1: "30", side2: "10" });
  expect(await narrowed([], { selection: "user == 1" })).toMatchObject({
    side1: "30",
    side2: "10",
  });
  const sameLog = [asInput(await log(), "other")];
  expect(jobsRow(await shown(workspace, filter("user == 1"), {}, sameLog))).toMatchObject({
    side2: "30",
  });
  const dated = await shown(workspace, filter('submit < "1997-02"'), {}, inputs);
  expect(jobsRow(dated)).toMatchObject({ side1: "31", side2: "10" });
  expect(dated.tables[0].hint).toContain("Part of the selection does not apply to log.swf (2)");
});

test("names are matched between traces, in whatever order they come", async () => {
  const [a, b] = await Promise.all(
    [
      ["ann", "bo", "bo", "bo"],
      ["bo", "ann", "cy", "ann"],
    ].map(async (users) => {
      const lines = users.map((user, i) => `${i + 1},${i},10,${user}`);
      return new Workspace(await read(["id,submit,runtime,user", ...lines].join("\n")));
    }),
  );
  const [first] = (await run(a, "compare", {}, [asInput(b, "other")])).result.tables[0].rows;
  expect(first).toMatchObject({
    field: "User",
    distance: 0.5,
    description: expect.stringContaining("user bo"),
  });
});

test("a share of few jobs says so, and a running job's time so far is not compared", async () => {
  const statusOn = (day) => ["running", day < 30 ? "failed" : "completed", "", "", ""][day % 5];
  const jobs = range(60).map((day) => ({
    submit: day * DAY,
    runtime: 60 - day,
    status: statusOn(day),
  }));
  const { rows } = (await run(await workspaceWith(jobs), "compare")).result.tables[0];
  expect(rows.map(({ field }) => field)).not.toContain("Run time so far");
  expect(rows.find(({ field }) => field === "Status").description).toMatch(
    /^Of the jobs for which it is known, 50% of 12 in the \w+ half have status \w+, against 0% of 12/,
  );
});
