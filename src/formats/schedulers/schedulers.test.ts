import { describe, expect, test } from "vitest";
import { CONDOR, gridEngine, LSF, lines, PBS, QACCT, T } from "../../testing/logs";
import { openTrace, read, records, recordsIn, rowsLost } from "../../testing/traces";

const RAN = { submit: T, wait: 30, runtime: 60, user: "ida" };

describe("Grid Engine", () => {
  const job = { ...RAN, id: 5, processors: 4, requestedTime: 3600, memory: 2, cpuTime: 100 };

  test.each([
    ["45 fields", gridEngine()],
    ["43 fields", gridEngine().replace(/:0:0$/, "")],
    [
      "milliseconds and more fields",
      `${gridEngine({ scale: 1000 })}:NONE:NONE:0:0:h:/:qsub a:b:6:0`,
    ],
  ])("an accounting file with %s", async (_, entry) => {
    expect(await recordsIn(lines("# Version: 8.1", entry))).toMatchObject([
      { ...job, name: "fold", status: "completed" },
    ]);
  });

  test("colons in a name move nothing", async () => {
    expect(await recordsIn(gridEngine({ name: "a:1:2" }))).toMatchObject([
      { ...job, name: "a:1:2" },
    ]);
  });

  test("array tasks are jobs, and the parts of a parallel job are not", async () => {
    const log = lines(...[{ task: 1, part: "1.n2" }, { task: 1 }, { task: 2 }].map(gridEngine));
    expect(await recordsIn(log)).toMatchObject([
      { id: "5.1", cpuTime: 200 },
      { id: "5.2", cpuTime: 100 },
    ]);
  });

  test.each(["usage", "eusage"])("JSON lines with usage.%s", async (key) => {
    const entry = {
      ...{ job_number: 5, owner: "ida", slots: 4, category: "-l h_rt=3600" },
      ...{ submission_time: T * 1e6, start_time: (T + 30) * 1e6, end_time: (T + 90) * 1e6 },
      usage: { [key]: { cpu: 100, maxvmem: 2 ** 21 } },
    };
    expect(await recordsIn(JSON.stringify(entry))).toMatchObject([job]);
  });

  test("qacct -j, with its table of totals", async () => {
    const totals = lines("Total System Usage", "  WALLCLOCK  UTIME", "=".repeat(20), "  60  1.0");
    expect(await recordsIn(QACCT + totals)).toMatchObject([
      { ...RAN, id: 5, processors: 4, status: "timeout", memory: 1536 },
    ]);
  });
});

test("PBS: an E record is a job, and every other record is accounted for", async () => {
  const trace = await read(PBS);
  expect(records(trace)).toMatchObject([
    {
      ...{ ...RAN, id: "8.head", name: "a; b", eligible: T + 9, status: "completed" },
      ...{ processors: 7, nodes: 2, requestedTime: 360_000, memory: 2 },
    },
  ]);
  expect(trace.info.rows).toMatchObject({
    read: 4,
    folded: [{ lines: [1] }],
    leftOut: [{ reason: "not about a job" }, { lines: [4] }],
  });
});

test("LSF: hosts are counted by slot, and a command may span lines", async () => {
  const trace = await read(LSF);
  expect(records(trace)).toMatchObject([
    {
      ...{ ...RAN, id: "12[3]", name: 'say "hi"', executable: "sim", project: "lab" },
      ...{ processors: 5, nodes: 2, cpuTime: 10, memory: 2, status: "completed" },
    },
  ]);
  expect(trace.info.rows.leftOut).toMatchObject([{ reason: "another event than JOB_FINISH" }]);
});

describe("HTCondor", () => {
  const finished = { ...RAN, id: "6.1", processors: 4, status: "completed" };

  test("the later value of a name holds, and an expression is unknown", async () => {
    expect(await recordsIn(CONDOR)).toEqual([
      { ...finished, requestedProcessors: 4, state: "Completed" },
      { id: "7.0", state: "Removed", submit: T + 1, status: "cancelled" },
    ]);
  });

  test("as JSON", async () => {
    const ad = { ClusterId: 6, ProcId: 1, Owner: "ida", QDate: T, JobStatus: 4, RequestCpus: 4 };
    const ads = [{ ...ad, JobCurrentStartDate: T + 30, CompletionDate: T + 90 }];
    expect(await recordsIn(JSON.stringify(ads, null, 2))).toMatchObject([finished]);
  });
});

describe("Grid Engine's parallel jobs and limits", () => {
  const entry = ({ from = 0, to = 600, bytes = 2 ** 20, ...more }) =>
    JSON.stringify({
      ...{ job_number: 5, owner: "ida", submission_time: T, category: "-l h_rt=600" },
      ...{ start_time: T + from, end_time: T + to, usage: { eusage: { cpu: 1, maxvmem: bytes } } },
      ...more,
    });

  test("memory is that of the parts that run at once", async () => {
    const part = (from, to, pe_taskid) => entry({ from, to, pe_taskid, bytes: 2 ** 22 });
    const log = lines(part(1, 300, "1.a"), part(1, 300, "1.b"), part(300, 600, "2.a"), entry({}));
    expect(await recordsIn(log)).toMatchObject([{ memory: 9, cpuTime: 4 }]);
  });

  test.each([
    [{ failed: 100, exit_status: 137, to: 601 }, "timeout"],
    [{ failed: 100, exit_status: 137, to: 601, deleted_by: "execd@n1" }, "timeout"],
    [{ failed: 100, exit_status: 137, to: 50, deleted_by: "execd@n1" }, "failed"],
    [{ failed: 37, exit_status: 137, to: 50 }, "failed"],
    [{ failed: 100, exit_status: 137, to: 50, deleted_by: "ida@login" }, "cancelled"],
    [{ failed: 0, exit_status: 1, to: 600 }, "failed"],
  ])("%j is %s", async (ending, status) => {
    expect(await recordsIn(entry(ending))).toMatchObject([{ status }]);
  });

  test("a rescheduled job does not wait while it runs", async () => {
    const log = lines(entry({ failed: 25, from: 5, to: 100 }), entry({ failed: 0, from: 130 }));
    expect((await recordsIn(log)).map(({ wait }) => wait)).toEqual([5, 30]);
  });
});

describe("PBS", () => {
  const record = (type, id, from, to, more = "") =>
    `03/25/2024 09:00:00;${type};${id}.head;user=ida qtime=${T} etime=${T} start=${T + from} end=${T + to} Exit_status=0 ${more}`;

  test("an array's parent is no job", async () => {
    const trace = await read(lines(record("E", "4[1]", 1, 5), record("E", "4[]", 1, 9000)));
    expect(records(trace)).toMatchObject([{ id: "4[1].head", runtime: 4 }]);
    expect(rowsLost(trace)).toBe(0);
  });

  test("an R record with usage is an attempt, even in the file of the day before", async () => {
    const trace = await openTrace({
      25: lines(record("R", 4, 2, 3), record("R", 4, 10, 70, "resources_used.walltime=00:01:00")),
      26: lines(record("E", 4, 100, 130)),
    });
    expect(records(trace)).toMatchObject([
      { status: "preempted", submit: T, wait: 10, runtime: 60 },
      { status: "completed", submit: T + 70, eligible: T + 70, wait: 30, runtime: 30 },
    ]);
    expect(rowsLost(trace)).toBe(0);
  });

  test.each([
    [
      "Resource_List.select=2:ncpus=4:ngpus=2:mem=1gb+ncpus=1:ngpus=1",
      { gpus: 5, processors: 9, requestedMemory: 2048 },
    ],
    ["exec_vnode=(a:ncpus=4:ngpus=2)+(b:ncpus=4:ngpus=1)", { gpus: 3, processors: 8 }],
    ["exec_gpus=a-gpu/0+a-gpu/1", { gpus: 2 }],
    ["Exit_status=-29", { status: "timeout" }],
  ])("%s", async (pairs, job) => {
    expect(await recordsIn(record("E", 4, 1, 5, pairs))).toMatchObject([job]);
  });
});

test.each([
  [5, "timeout"],
  [15, "cancelled"],
  [10, "preempted"],
  [16, "failed"],
])("LSF: a job that exited for reason %i is %s", async (reason, status) => {
  const log = LSF.replace(" 64 1.0", " 32 1.0").replace(/\n$/, ` "" "" "" "" 0 "" ${reason}\n`);
  expect(await recordsIn(log)).toMatchObject([{ status }]);
});

describe("HTCondor's run time", () => {
  const jobOf = async (more) => {
    const ad = { ClusterId: 6, QDate: T, JobStartDate: T + 10, JobCurrentStartDate: T + 10 };
    return (
      await recordsIn(JSON.stringify([{ ...ad, EnteredCurrentStatus: T + 9010, ...more }]))
    )[0];
  };

  test.each([
    ["ends when it was held", { JobStatus: 3, LastJobStatus: 5, RemoteWallClockTime: 50 }, 50],
    [
      "is the last attempt's",
      { JobStatus: 3, LastJobStatus: 1, RemoteWallClockTime: 500, LastRemoteWallClockTime: 70 },
      70,
    ],
    [
      "is whole if it was removed as it ran",
      { JobStatus: 3, LastJobStatus: 2, RemoteWallClockTime: 9070, LastRemoteWallClockTime: 70 },
      9000,
    ],
    ["leaves out suspensions", { JobStatus: 4, CumulativeSuspensionTime: 1000 }, 8000],
  ])("%s", async (_, ad, runtime) => {
    expect(await jobOf(ad)).toMatchObject({ wait: 10, runtime });
  });

  test("is spent on every host of a parallel job", async () => {
    const requests = { RequestCpus: 2, RequestGpus: 1, RequestMemory: 100, MemoryUsage: 50 };
    const job = await jobOf({ JobStatus: 4, JobUniverse: 11, MinHosts: 3, ...requests });
    expect(job).toMatchObject({ processors: 6, gpus: 3, requestedMemory: 300 });
    expect(job.memory).toBeUndefined();
  });
});
