import { range, sum } from "d3-array";
import { describe, expect, test } from "vitest";
import { batsimWriter } from "../../formats/write/batsim";
import { presentView } from "../../project/presenting";
import { asInput } from "../../project/recipes";
import { Workspace } from "../../project/workspace";
import { FOUR, job, simulate } from "../../testing/replays";
import { openTrace, rule, run, workspaceOf } from "../../testing/traces";

const shown = (workspace, viewport = {}, filter = "", inputs = []) =>
  presentView(
    workspace,
    "simulate",
    {},
    filter ? [{ source: "filter", expression: filter }] : [],
    { sizes: {}, ...viewport },
    inputs,
  );
const withId = (all, wanted) => all.find(({ id }) => id === wanted);
const boxed = ({ layers }) =>
  Object.fromEntries(
    layers
      .filter(({ kind }) => kind === "boxes")
      .map(({ name, marks }) => [
        name,
        [...new Set(marks.map(({ select }) => Number(select.slice(6))))].sort(),
      ]),
  );

test("waits and metrics of a worked example", async () => {
  expect((await simulate(FOUR, { policy: "fcfs" })).waits).toEqual([0, 10, 15, 15]);
  const { waits, values } = await simulate(FOUR, { policy: "easy" });
  expect(waits).toEqual([0, 10, 15, 0]);
  expect(values).toMatchObject({
    meanWait: 6.25,
    maxWait: 15,
    meanBoundedSlowdown: 5.25 / 4,
    utilisation: 96 / 140,
  });
});

test("the integral of the plotted queue length is the sum of the waits", async () => {
  const { workspace } = await simulate(FOUR, { policy: "fcfs" });
  const { figures } = await presentView(workspace, "simulate", {}, [], { sizes: {} });
  const { marks } = figures.find(({ id }) => id === "queue").layers.at(-1);
  expect(sum(marks, ({ y }) => y) * (marks[1].x - marks[0].x)).toBeCloseTo(40);
});

test("jobs that cannot be replayed are counted by reason, and have no simulated wait", async () => {
  const { waits, notes, tables } = await simulate(
    [job(1, 0), job(-1, 5), job(5, 5, { wait: 99 }), job(1, 5, { wait: 7 })],
    { missingRequest: "runtime" },
  );
  expect(waits).toEqual([null, null, null, 0]);
  expect(notes.join()).toMatch(
    /1 job with no positive run time.*1 job with no size.*1 job wider than/,
  );
  expect(tables[0].rows[0]).toMatchObject({ schedule: "recorded", jobs: 1, meanWait: 7 });
});

test("jobs with no request are left out only while they are under 5%", async () => {
  const log = (count) => [job(1, 5, { requestedTime: -1 }), ...Array(count - 1).fill(job(1, 5))];
  expect((await simulate(log(21), {})).values.jobs).toBe(20);
  expect((await simulate(log(20), {})).values.jobs).toBe(20);
  expect((await simulate(log(20), { missingRequest: "leave-out" })).values.jobs).toBe(19);
});

test.each([
  [{}, 30],
  [{ overrun: "run-on" }, 80],
  [{ load: 2 }, 40],
  [{ processors: 8 }, 0],
])("with %j the second job waits %i s", async (parameters, wait) => {
  const { waits } = await simulate(
    [job(4, 100, { requestedTime: 50 }), job(4, 5, { submit: 20 })],
    parameters,
  );
  expect(waits[1]).toBe(wait);
});

test("trimming leaves out the first 1% to finish, and the jobs still there at the end", async () => {
  const steady = range(200).map((i) => job(1, 5, { submit: 10 * i }));
  expect((await simulate(steady, { trim: "ends" })).values.jobs).toBe(197);
});

test("with no header the machine is the peak use, where an end and a start do not overlap", async () => {
  const { values } = await simulate([job(3, 10), job(2, 10), job(4, 10, { wait: 10 })], {}, "");
  expect(values.processors).toBe(5);
});

test("nor do they by the rounding of their times", async () => {
  const jobs = [job(3, 10.000_001), job(4, 10, { wait: 10 })];
  expect((await simulate(jobs, {}, "")).values.processors).toBe(4);
});

test("backfilled share, fairness and deadlines of a worked example", async () => {
  const jobs = FOUR.map((each, i) => ({ ...each, user: i % 2 }));
  const { values } = await simulate([...jobs, job(4, 40, { user: 1 }), job(4, 1, { user: 0 })], {
    slack: 2,
  });
  // They wait 0, 10, 15, 0, 35 and 75 s, and the last ends past its deadline of a minute.
  const [even, odd] = [(1 + 35 / 20 + 7.6) / 3, (1.5 + 1 + 75 / 40) / 3];
  expect(values).toMatchObject({ backfilled: 1 / 6, deadlinesMet: 5 / 6 });
  expect(values.fairness).toBeCloseTo((even + odd) ** 2 / (2 * (even ** 2 + odd ** 2)));
});

test("runs are scored on the jobs that they all have, and what was removed is stated", async () => {
  const workspace = await workspaceOf(
    [job(1, 100), job(4, 50), job(1, 100), job(2, 300)],
    "; MaxProcs: 4\n",
  );
  workspace.setRules([rule("runtime < 300")]);
  await run(workspace, "simulate");
  await run(workspace, "simulate", { processors: 2 });
  const [metrics] = (await shown(workspace)).tables;
  expect(metrics.rows.map(({ jobs }) => jobs)).toEqual([2, 2, 2]);
  expect(metrics.hint).toMatch(/same 2 jobs.*Rules removed 60%.*The replay left out 20%/);
});

test("a selection narrows the metrics, and clearing it brings them back", async () => {
  const { workspace } = await simulate(FOUR, {});
  const waits = [];
  for (const filter of ["id == 2", "id == 3", ""])
    waits.push((await shown(workspace, {}, filter)).tables[0].rows[1].meanWait);
  expect(waits).toEqual([10, 15, 6.25]);
});

test("the curves give each schedule's share of the selected jobs at or below a wait, and above it", async () => {
  const { workspace } = await simulate(FOUR, {});
  await run(workspace, "simulate", { policy: "fcfs" });
  const sharesAt = async (id, wait, filter) => {
    const { layers } = withId((await shown(workspace, { page: 3 }, filter)).figures, id);
    return layers.slice(-2).map(({ name, marks }) => [name, marks.find(({ x }) => x === wait).y]);
  };
  // The waits are 0, 10, 15 and 0 under EASY, and 0, 10, 15 and 15 under FCFS.
  expect(Object.fromEntries(await sharesAt("curves-wait", 10))).toEqual({ easy: 0.75, fcfs: 0.5 });
  expect(Object.fromEntries(await sharesAt("curves-wait-tail", 15, "id > 2"))).toEqual({
    easy: 0.5,
    fcfs: 1,
  });
});

test("a selected job's wait is explained", async () => {
  const { workspace } = await simulate(
    [job(2, 10), job(4, 5, { submit: 1 }), job(3, 20, { submit: 2 }), job(2, 6, { submit: 3 })],
    {},
  );
  const { tables, figures } = await shown(workspace, {}, "id == 3");
  expect(boxed(withId(figures, "gantt-easy"))).toMatchObject({
    "Running when it came": [1],
    "Ahead of it": [2],
    "Passed it": [4],
    "This job": [3],
  });
  const told = withId(tables, "why")
    .rows.map(({ finding }) => finding)
    .join(" ");
  expect(told).toMatch(
    /easy: Job 3 waited 13 s. It needed 3 processors, and 1 running job left 2 free.*00:10 it got a reservation for .*00:15, and it started then/,
  );
});

test("a Gantt chart is coloured by classes, by ranges, or by its own run's column", async () => {
  const { workspace } = await simulate(
    FOUR.map((each, i) => ({ ...each, user: i % 2 })),
    {},
  );
  await run(workspace, "simulate", { policy: "fcfs" });
  const coloured = async (colour) =>
    boxed(withId((await shown(workspace, { options: { colour } })).figures, "gantt-easy"));
  expect(await coloured("user")).toEqual({ "user 0": [1, 3], "user 1": [2, 4] });
  expect(await coloured("processors")).toEqual({ "< 4": [1, 3, 4], "≥ 4": [2] });
  expect(await coloured("passedOthers")).toEqual({ No: [1, 2, 3], Yes: [4] });
});

test("gains and losses are counted against the chosen schedule, by job and by user", async () => {
  const { workspace } = await simulate(
    FOUR.map((each, i) => ({ ...each, user: i % 2 })),
    {},
  );
  await run(workspace, "simulate", { policy: "fcfs" });
  const { tables, figures } = await shown(workspace, { page: 1, options: { against: "fcfs" } });
  expect(withId(tables, "gains").rows[1]).toMatchObject({
    schedule: "easy",
    gain: 0.25,
    lose: 0,
    bestGain: 15,
    usersGain: 1,
  });
  expect(withId(tables, "gains-by-user").rows.map((row) => row["easy change"])).toEqual([0, -7.5]);
  const easy = withId(figures, "gains-by-size").layers.find(({ name }) => name === "easy");
  expect(easy.marks.map(({ y }) => y)).toEqual([0.5, 1]);
});

test("a Batsim result stands beside the runs, though its jobs are renumbered and in order of ending", async () => {
  const jobs = [job(1, 0), job(2, 10), job(2, 30), job(4, 5, { submit: 3 })].map((each, i) => ({
    ...each,
    id: 70 - i,
    submit: 500 + (each.submit ?? 0),
  }));
  const { workspace } = await simulate(jobs, {});
  const given = JSON.parse(
    [...batsimWriter("delay")(workspace.jobs, workspace.info, () => {})].join(""),
  ).jobs;
  const resultOf = async (shift) => {
    const lines = given.map(
      ({ id, subtime, res, profile }, i) =>
        `${id},${subtime * shift},${res + shift - 1},${profile},${[7, 0, 40][i]},0-${res - 1}`,
    );
    const head =
      "job_id,submission_time,requested_number_of_resources,execution_time,waiting_time,allocated_resources";
    return asInput(
      new Workspace(await openTrace({ "jobs.csv": [head, ...lines.reverse()].join("\n") })),
      "beside",
    );
  };
  const input = await resultOf(1);
  expect((await shown(workspace, {}, "", [input])).tables[0].rows.at(-1)).toMatchObject({
    schedule: "jobs.csv",
    jobs: 3,
    maxWait: 40,
  });
  expect(
    (await shown(workspace, {}, "runtime == 10", [input])).tables[0].rows.at(-1).meanWait,
  ).toBe(7);
  const { tables } = await shown(workspace, {}, "", [await resultOf(2)]);
  expect(withId(tables, "machine").rows[0].finding).toContain(
    "jobs.csv is not a result for these jobs",
  );
});

describe("a schedule that exceeds the machine", () => {
  /** Three jobs of 3 processors and 100 s come at 0, 10 and 20 s. */
  const JOBS = [0, 10, 20].map((submit, i) => job(3, 100, { submit, wait: 90 * i }));
  async function resultWith(waits) {
    const lines = waits.map((wait, i) => `${i + 1},${10 * i},3,100,${wait},0-2`);
    const head =
      "job_id,submission_time,requested_number_of_resources,execution_time,waiting_time,allocated_resources";
    const trace = await openTrace({ "jobs.csv": [head, ...lines].join("\n") });
    return asInput(new Workspace(trace), "beside");
  }
  const REFUSAL =
    /jobs.csv cannot have run .*00:00:25 it uses 9 processors .* has 4, which is 5 too/;

  test("is refused, with when and by how much, and the page keeps its other schedules", async () => {
    const { workspace } = await simulate(JOBS, {});
    const inputs = [await resultWith([0, 0, 5])];
    await expect(run(workspace, "simulate", {}, inputs)).rejects.toThrow(REFUSAL);
    const { tables, figures, notes } = await shown(workspace, {}, "", inputs);
    expect(tables[0].rows.map(({ schedule }) => schedule)).toEqual(["recorded", "easy"]);
    expect(withId(figures, "gantt-jobs.csv")).toBeUndefined();
    expect(withId(tables, "machine").rows[0].finding).toMatch(REFUSAL);
    expect(notes.join()).toMatch(REFUSAL);
  });

  test("is scored beside a run on a machine that holds it", async () => {
    const { workspace } = await simulate(JOBS, {});
    await run(workspace, "simulate", { processors: 9 });
    const [metrics] = (await shown(workspace, {}, "", [await resultWith([0, 0, 5])])).tables;
    expect(metrics.rows.at(-1)).toMatchObject({ schedule: "jobs.csv", processors: 9, maxWait: 5 });
  });

  test("is scored if it does so only by rounding", async () => {
    const { workspace } = await simulate(JOBS, {});
    const inputs = [await resultWith([0, 89.999, 179.998])];
    const { tables } = (await run(workspace, "simulate", {}, inputs)).result;
    expect(tables[0].rows.at(-1)).toMatchObject({ schedule: "jobs.csv", processors: 4 });
  });

  test("keeps its own machine if it is the recorded one", async () => {
    const together = JOBS.map((each) => ({ ...each, wait: 0 }));
    const smaller = await simulate(together, { processors: 3 }, "");
    expect(smaller.tables[0].rows[0]).toMatchObject({ processors: 9, utilisation: 900 / 1080 });
    expect(smaller.notes).toContain(
      "The recorded schedule is scored on the log's own 9 processors.",
    );
    expect((await simulate(together, {})).notes.join()).toMatch(
      /recorded schedule does not always fit: .*00:00:20 it uses 9 processors/,
    );
  });
});

test.each([
  ["a job that outran its request", job(2, 200, { requestedTime: 100 }), {}, 0.25],
  ["one that may run on", job(2, 200, { requestedTime: 100 }), { overrun: "run-on" }, 0],
  ["one that held more than it asked for", job(4, 100, { requestedProcessors: 2 }), {}, 0.25],
  ["one that held less", job(2, 200, { requestedProcessors: 4 }), {}, 0],
  ["one that is too wide", job(8, 50, { requestedTime: 10 }), {}, 0.5],
])("the core-hours left out count %s", async (_, other, parameters, share) => {
  const { values, workspace } = await simulate([job(4, 100), other], parameters);
  expect(values.coreHoursLeftOut).toBeCloseTo(share, 12);
  expect((await shown(workspace)).tables[0].hint).toContain(`left out ${100 * share}%`);
});

test("the recorded mean wait is of the jobs that the replay scores", async () => {
  const jobs = [10, 20, 90].map((wait, i) => job(1, 5, { submit: 100 * i, wait }));
  const tooWide = job(5, 5, { wait: 1000 });
  const meanOf = async (log, parameters) =>
    (await simulate(log, parameters)).values.recordedMeanWait;
  expect(await meanOf([tooWide, ...jobs], {})).toBe(40);
  expect(await meanOf([tooWide, ...jobs], { trim: "ends" })).toBe(15);
  expect(await meanOf([job(1, 5, { wait: -1 })], {})).toBeNaN();
});

test.each([
  [{}, false],
  [{ policy: "tuned" }, false],
  [{ policy: "deadline" }, true],
  [{ policy: "edf" }, true],
  [{ backfill: "deadline - estimate" }, true],
  [{ slack: 3 }, true],
])("with %j, that deadlines met are shown is %s", async (parameters, isShown) => {
  const hasColumn = ({ columns }) => columns.some(({ key }) => key === "deadlinesMet");
  const { workspace, values, tables } = await simulate(FOUR, parameters);
  expect([tables[0], (await shown(workspace)).tables[0]].map(hasColumn)).toEqual([
    isShown,
    isShown,
  ]);
  expect(hasColumn((await shown(workspace, { page: 2 })).tables[0])).toBe(true);
  expect([values.deadlinesMet, tables[0].rows[1].deadlinesMet]).toEqual([1, 1]);
});

test("a log that cannot be replayed says what it lacks", async () => {
  await expect(simulate([{ runtime: 5 }], {})).rejects.toThrow(
    "No job has a value for processors, which a replay needs",
  );
});

test("jobs of no length are not replayed, and get no band among the gains", async () => {
  const chartsOf = async (jobs) => {
    const workspace = await workspaceOf(jobs);
    await run(workspace, "simulate");
    const { figures } = await shown(workspace, { page: 1 });
    return ["length", "volume"].map((by) => {
      const { x, layers } = withId(figures, `gains-slowdown-by-${by}`);
      return { bands: x.bands, layers };
    });
  };
  const jobs = [job(1, 10), job(2, 500), job(2, 40_000)];
  expect(await chartsOf([...jobs, job(1, 0)])).toEqual(await chartsOf(jobs));
});
