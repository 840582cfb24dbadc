import { describe, expect, test } from "vitest";
import { Workspace } from "../../project/workspace";
import { cells, openTrace, records, rowsLost, run } from "../../testing/traces";

const lines = (rows) => rows.map((row) => `${row.join(",")}\n`).join("");
const idleIn = async (trace) =>
  (await run(new Workspace(trace), "multi-resource")).result.tables
    .find(({ id }) => id === "idle-resources")
    .rows.map(({ idle }) => Number(idle.toFixed(6)));

describe("Google's task usage", () => {
  const JOB = 6_000_000_001;
  const [SUBMIT, SCHEDULE, EVICT, FINISH] = [0, 1, 2, 4];
  const event = (seconds, task, type) => {
    const machine = type === SUBMIT ? "" : 77;
    return [seconds * 1e6, "", JOB, task, machine, type, "ab=", 1, 9, 0.5, 0.25, 0.001, 0];
  };
  const period = (from, to, task, cpu, memory, peak = memory) => [
    ...[from * 1e6, to * 1e6, JOB, task, 77, cpu, memory, 0.3, 0.001, 0.002, peak],
    ...["1.5e-06", 0.0001, 2 * cpu, 0.0003, 2.4, 0.007, 0, 1, 0],
  ];
  // Task 0 is evicted and runs again. Most of task 1's run is in no part of the usage.
  const EVENTS = lines([
    event(610, 0, SUBMIT),
    event(610, 1, SUBMIT),
    event(700, 0, SCHEDULE),
    event(700, 1, SCHEDULE),
    event(1100, 0, EVICT),
    event(1100.5, 0, SUBMIT),
    event(1120, 0, SCHEDULE),
    event(1220, 0, FINISH),
    event(9000, 1, FINISH),
  ]);
  const USAGE = {
    "usage/part-0.csv": lines([
      period(700, 900, 0, 0.1, 0.05),
      period(700, 900, 1, 0.2, 0.1),
      period(600, 900, 5, 0.2, 0.1),
    ]),
    "usage/part-1.csv": lines([
      period(900, 1100, 0, 0.4, 0.1, 0.125),
      period(1120, 1200, 0, 0.5, 0.25),
      period(1200, 1220, 0, 0.5, 0.25),
    ]),
  };

  test("gives each attempt its own use and profiles, across parts and in any order", async () => {
    const trace = await openTrace({ "events/part-0.csv": EVENTS, ...USAGE });
    const [first, partial, second] = records(trace);
    expect(first).toMatchObject({
      id: `${JOB}-0`,
      cpuUsage: 0.25,
      peakCpuUsage: 0.8,
      peakMemoryUsage: 0.125,
      cpuProfile: `${"20 ".repeat(25)}${"80 ".repeat(25)}`.trim(),
    });
    expect(second).toMatchObject({ cpuUsage: 0.5, memoryProfile: "100 ".repeat(50).trim() });
    expect(partial.cpuUsage ?? null).toBe(null);
    expect(trace.info.rows.leftOut).toMatchObject([{ count: 1, lines: [3] }]);
    expect(rowsLost(trace)).toBe(0);
    expect(await idleIn(trace)).toEqual([0.4, 0.4]);
    const reversed = Object.fromEntries(Object.entries(USAGE).reverse());
    expect(records(await openTrace({ ...reversed, events: EVENTS }))).toEqual(records(trace));
  });

  test("alone, it is a series for each task, also in the release with 19 fields", async () => {
    const older = Object.entries(USAGE).map(([name, text]) => [name, text.replace(/,0$/gm, "")]);
    for (const files of [USAGE, Object.fromEntries(older)]) {
      const { jobs, info } = await openTrace(files);
      expect(info.kind).toBe("series");
      expect(cells(jobs, "time")).toEqual([700, 900, 1120, 1200, 700, 600]);
      expect(cells(jobs, "cpuUsage")).toEqual([0.1, 0.4, 0.5, 0.5, 0.2, 0.2]);
    }
  });
});

describe("Alibaba's batch instances", () => {
  const TASKS = lines([
    ["M1", 2, "j_1", 1, "Terminated", 100, 400, 200, 0.5],
    ["M1", 1, "j_2", 1, "Terminated", 100, 400, 50, 0.2],
  ]);
  const INSTANCES = lines([
    ["ins_1", "M1", "j_1", 1, "Terminated", 100, 200, "m_7", 1, 1, 101, 150, 0.1, 0.25],
    ["ins_2", "M1", "j_1", 1, "Failed", 150, 250, "m_8", 1, 2, 49, 90, -1, 101],
    ["ins_2", "M1", "j_1", 1, "Terminated", 300, 400, "m_9", 2, 2, 150, 190, 0.3, 0.5],
    ["ins_9", "R2_1", "j_3", 1, "Running", 350, 0, "m_9", 1, 1, "", "", "", ""],
  ]);

  test("each try is a job, with its task's request", async () => {
    const trace = await openTrace({ "batch_task.csv": TASKS, "batch_instance.csv": INSTANCES });
    const column = (name) => cells(trace.jobs, name);
    expect(column("id")).toEqual(["ins_1", "ins_2", "ins_2", "ins_9"]);
    expect(column("status")).toEqual(["completed", "failed", "completed", "running"]);
    expect(column("hosts")).toEqual(["m_7", "m_8", "m_9", "m_9"]);
    expect(column("processors")).toEqual([2, 2, 2, null]);
    expect(column("cpuTime")).toEqual([101, 49, 150, null]);
    expect(column("mem_max")).toEqual([0.25, null, 0.5, null]);
    expect(trace.jobs.columns.memory).toBeUndefined();
    expect(trace.info.rows.leftOut).toMatchObject([{ count: 1, lines: [2] }]);
    expect(rowsLost(trace)).toBe(0);
    expect(await idleIn(trace)).toEqual([0.5, 0.25]);
  });

  test("alone, they have no request, and the report says where that is", async () => {
    const { jobs, info } = await openTrace({ "batch_instance.csv": INSTANCES });
    expect(jobs.columns.processors).toBeUndefined();
    expect(info.warnings.join()).toContain("Open batch_task together");
  });
});
