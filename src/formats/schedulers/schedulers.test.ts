import { describe, expect, test } from "vitest";
import { CONDOR, gridEngine, LSF, lines, PBS, QACCT, T } from "../../testing/logs";
import { read, records, recordsIn } from "../../testing/traces";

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
      { ...finished, requestedProcessors: 4 },
      { id: "7.0", submit: T + 1, status: "cancelled" },
    ]);
  });

  test("as JSON", async () => {
    const ad = { ClusterId: 6, ProcId: 1, Owner: "ida", QDate: T, JobStatus: 4, RequestCpus: 4 };
    const ads = [{ ...ad, JobCurrentStartDate: T + 30, CompletionDate: T + 90 }];
    expect(await recordsIn(JSON.stringify(ads, null, 2))).toMatchObject([finished]);
  });
});
