import { range, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { presentDeferredParts, presentQuickParts, presentView } from "../../project/presenting";
import { Workspace } from "../../project/workspace";
import { workspaceWith } from "../../testing/resources";
import { anyJobs, read, rule, run, SEEDED, swf, workspaceOf } from "../../testing/traces";

const HOUR = 3600;
const job = (user, waitHours, more) => ({
  wait: waitHours * HOUR,
  runtime: HOUR,
  processors: 8,
  user,
  partition: "small",
  hosts: "n1",
  ...more,
});
/** Ada's five jobs run in turn, and then Bo's. Cy's is held for an hour, and then waits for nothing. */
const JOBS = [
  ...range(5).map((i) => job("ada", i)),
  job("bo", 5),
  job("cy", 3, { partition: "big", hosts: "m[1-4]", eligible: HOUR }),
];
const tableOf = ({ result }, id) => result.tables.find((table) => table.id === id).rows;
const hoursOf = (ran) =>
  tableOf(ran, "causes").flatMap((row) =>
    row.hours ? `${row.class} ${row.cause} ${row.hours}` : [],
  );

test("each partition's hours are split by cause, and the main one is said", async () => {
  const ran = await run(await workspaceWith(JOBS), "waits");
  expect(hoursOf(ran)).toEqual(["small own-jobs 10", "small full 5", "big held 1", "big idle 2"]);
  expect(ran.result.values).toMatchObject({ waitHours: 18, ownJobsShare: 10 / 18 });
  expect(tableOf(ran, "findings").map(({ finding }) => finding)).toEqual([
    "Jobs mostly waited behind their owner's other jobs, which left no room.",
    "That is 55.6% of the 18 hours that they waited.",
    "One user, ada, sent 5 jobs of 8 cores to small, a partition of one node, and they did 100% of that waiting.",
    "By partition, the jobs of small waited most: 83.3% of all hours.",
  ]);
  expect(sum(tableOf(ran, "periods"), ({ waitHours }) => waitHours)).toBe(18);
});

test("other classes change the sums, and not where room is judged", async () => {
  const ran = await run(await workspaceWith(JOBS), "waits", { by: "user" });
  expect(hoursOf(ran)).toEqual(["ada own-jobs 10", "bo full 5", "cy held 1", "cy idle 2"]);
});

test("jobs that a rule removes still take up room", async () => {
  const workspace = await workspaceWith(JOBS);
  workspace.setRules([rule('user == "bo"')]);
  expect(hoursOf(await run(workspace, "waits"))).toEqual(["small full 5"]);
});

test("a peak above the machine's stated size makes no room", async () => {
  const jobs = [0, 0, 2].map((hours) => ({ submit: 0, wait: hours * HOUR, processors: 8 }));
  const runtimes = [2 * HOUR, 36, HOUR];
  const log = jobs.map((each, i) => ({ ...each, runtime: runtimes[i] }));
  expect(hoursOf(await run(await workspaceOf(log, "; MaxProcs: 8\n"), "waits"))).toEqual([
    "All jobs full 2",
  ]);
});

test("queues stand in for partitions, or else all jobs are one class", async () => {
  const hoursWith = async (fields) =>
    hoursOf(
      await run(
        await workspaceWith(fields.map((each, i) => job("ada", i, { partition: null, ...each }))),
        "waits",
      ),
    );
  expect(await hoursWith([{ queue: "a" }, { queue: "b" }, {}])).toEqual([
    "Not known own-jobs 2",
    "b own-jobs 1",
  ]);
  expect(await hoursWith([{}, {}])).toEqual(["All jobs own-jobs 1"]);
});

test("jobs with no wait or no size are counted, and given no cause", async () => {
  const unknown = [job("bo", 0, { wait: null, runtime: null }), job("bo", 2, { processors: null })];
  const { result } = await run(await workspaceWith([job("ada", 1), ...unknown]), "waits");
  expect(result.values.waitHours).toBe(1);
  expect(result.notes.join(" ")).toMatch(/1 job with no known wait.* 1 job of unknown size/);
});

test("a selection narrows the sums, and a class's pick selects its jobs", async () => {
  const workspace = await workspaceWith(JOBS);
  const shown = async (...clauses) =>
    (await presentView(workspace, "waits", {}, clauses, { sizes: {} })).named;
  const { source, expressions } = (await shown()).tables.classes.picks;
  const { tables, figures } = await shown({ source, expression: expressions[1] });
  expect(tables.findings.rows[0].finding).toMatch(
    /^The selected jobs mostly waited while use was below its peak/,
  );
  expect(tables.classes.rows).toHaveLength(2);
  const totals = figures.overTime.layers.map(({ marks }) => sum(marks, ({ value }) => value));
  expect(totals).toEqual([1, 0, 0, 2]);
});

const findingsIn = async (jobs) =>
  tableOf(await run(await workspaceWith(jobs), "waits"), "findings").map(({ finding }) => finding);

test("no room is claimed for a partition that the log shows empty, or that shares its nodes", async () => {
  const other = job("bo", 0, { partition: "all", hosts: "n[1-2]", runtime: 4 * HOUR });
  const last = job("bo", 0, { partition: "all", hosts: "n2", submit: 2 * HOUR - 1 });
  expect((await findingsIn([other, job("ada", 0), job("cy", 4), last])).slice(0, 5)).toEqual([
    "Jobs mostly waited while use was below its peak, for a reason that the log does not show.",
    "That is 75% of the 4 hours that they waited.",
    "While they waited, the log has their partition at 25% of its peak on average, so look for jobs that the log lacks, downtime, reservations, limits and dependencies.",
    "50% of their waiting was before the log begins or after its last submission, when it lacks other jobs.",
    "Other partitions' jobs also ran on the 1 node of small, and may have filled it.",
  ]);
});

test("a partition that was busy, though not at its peak, points to its scheduling", async () => {
  const long = job("bo", 0, { runtime: 9 * HOUR, eligible: 0 });
  expect((await findingsIn([long, job("ada", 3, { processors: 2 })]))[2]).toBe(
    "While they waited, the log has their partition at 80% of its peak on average, so look for fragmentation, large jobs at the head of the queue and limits.",
  );
});

test("waits of seconds point first to the scheduler's own delay", async () => {
  expect((await findingsIn([job("ada", 1 / 60)]))[2]).toContain(
    "so look for the time that it takes to start a job",
  );
});

test("a slice of some users says that it cannot show room, and a slice of time does not", async () => {
  const text = swf([1, 2].map((user) => ({ wait: 9, runtime: 9, processors: 1, user })));
  const topicWith = async (expression) => {
    const trace = await read(text, { settings: { slice: [expression] } });
    return tableOf(await run(new Workspace(trace), "waits"), "findings")[0].topic;
  };
  expect([await topicWith("user == 1"), await topicWith("submit < 1h")]).toEqual([
    "Slice",
    "Waits",
  ]);
});

test("a large log first shows whole waits, under which the causes then stack up", async () => {
  const workspace = await workspaceOf(
    range(100_001).map((i) => ({ submit: i, wait: i % 90, runtime: 5, processors: 1 })),
  );
  const request = [workspace, "waits", {}, [], { sizes: {}, isOnScreen: true }];
  const [quick, later] = [await presentQuickParts(request), await presentDeferredParts(request)];
  const heights = ({ id, layers }) => [
    id,
    layers[0].marks.map((_, bar) => sum(layers, ({ marks }) => marks[bar].value).toFixed(6)),
  ];
  expect(quick.figures.map(({ layers }) => layers.length)).toEqual([1, 1]);
  expect(later.figures.map(({ layers }) => layers.length)).toEqual([4, 4]);
  expect(quick.figures.map(heights)).toEqual(later.figures.map(heights));
  const exported = await presentView(workspace, "waits", {}, [], { sizes: {} });
  expect(exported.figures).toEqual(later.figures);
});

test("every job is either split or counted in a note", async () => {
  const sized = { submit: 0, wait: 1, runtime: 1, processors: 1 };
  await fc.assert(
    fc.asyncProperty(anyJobs, async (rows) => {
      const workspace = await workspaceOf([sized, ...rows]);
      const ran = await run(workspace, "waits");
      const leftOut = sum(ran.result.notes, (note) => Number(/^Left out (\d+)/.exec(note)?.[1]));
      expect(sum(tableOf(ran, "classes"), ({ jobs }) => jobs) + leftOut).toBe(workspace.jobs.count);
    }),
    { ...SEEDED, numRuns: 40 },
  );
});
