import { describe, expect, test } from "vitest";
import { JOBCOMP, lines, T } from "../../testing/logs";
import { openTrace, read, records, recordsIn, rowsLost } from "../../testing/traces";
import { LIMITS } from "../limits";

// What Slurm's rows mean, where the plain reading gives a wrong number.

const at = (minutes) => new Date((T + 60 * minutes) * 1000).toJSON().slice(0, 19);

/** sacct's output. Unless a row says otherwise, it is ida's job 1, which waited a minute and ran for ten. */
function sacct(...rows) {
  const usual = {
    JobID: 1,
    User: "ida",
    State: "COMPLETED",
    Submit: at(0),
    Start: at(1),
    End: at(11),
  };
  const all = rows.map((row) => ({ ...usual, NCPUS: 4, ...row }));
  const names = [...new Set(all.flatMap(Object.keys))];
  return lines(
    names.join("|"),
    ...all.map((row) => names.map((name) => row[name] ?? "").join("|")),
  );
}
const step = (name, more) => ({ JobID: `1.${name}`, User: "", ...more });
const fieldOf = async (field, content, settings) =>
  (await recordsIn(content, settings)).map((job) => job[field] ?? null);

describe("array tasks that share a row", () => {
  const waiting = (JobID) => ({ JobID, State: "PENDING", Start: "Unknown", End: "Unknown" });

  test.each([
    ["8_[2-4%1]", ["8_2", "8_3", "8_4"]],
    ["8_[1-7:3,20]", ["8_1", "8_4", "8_7", "8_20"]],
    ["8_[0x16]", ["8_1", "8_2", "8_4"]],
  ])("as in %s are each a job", async (id, ids) => {
    const trace = await read(sacct(waiting(id)));
    expect(records(trace).map((job) => job.id)).toEqual(ids);
    expect(rowsLost(trace)).toBe(0);
  });

  test("count once when a later export has started some", async () => {
    const [a, b] = [sacct(waiting("8_[1-3]")), sacct({ JobID: "8_2" }, waiting("8_[1,3]"))];
    const jobs = records(await openTrace({ a, b }));
    expect(jobs.map(({ id, status }) => `${id} ${status}`).sort()).toEqual([
      "8_1 pending",
      "8_2 completed",
      "8_3 pending",
    ]);
  });

  test("are reported where sacct has cut their list, and refused past the limit", async () => {
    const { info, jobs } = await read(sacct(waiting("8_[1,3,5,1...]")));
    expect([jobs.count, info.warnings.join()]).toEqual([
      3,
      expect.stringContaining("SLURM_BITSTR_LEN"),
    ]);
    await expect(read(sacct(waiting(`8_[0-${LIMITS.jobs}]`)))).rejects.toThrow("limit");
  });
});

describe("a step whose id a spreadsheet has rounded", () => {
  const rounded = { User: "", Submit: at(2), Start: at(2) };

  test.each([
    ["below its job", sacct({}, step("batch"), rounded, { JobID: 2 })],
    ["sorted away from it", sacct(rounded, { JobID: 2 }, {})],
    [
      "among ids that all have a point",
      sacct({ JobID: "1.0" }, { ...rounded, JobID: "1.0" }, step(1), { JobID: "2.0" }),
    ],
    [
      "with no column of users",
      sacct({ User: "", ReqMem: "1G" }, rounded, { JobID: 2, User: "", ReqMem: "1G" }),
    ],
    ["with only times to tell by", sacct({ User: "" }, rounded, { JobID: 2, User: "" })],
  ])("is no job %s", async (_, content) => {
    expect(await fieldOf("runtime", content)).toEqual([600, 600]);
  });

  test("is not taken for a job that merely lacks its user", async () => {
    expect(
      await fieldOf("id", sacct({}, { JobID: 2, User: "" }, { ...step(0), JobID: "2.0" })),
    ).toEqual([1, 2]);
  });
});

describe("the pieces that sacct -T cuts", () => {
  const piece = (from, to, more) =>
    sacct({ Start: at(from), End: at(to), TotalCPU: "50:00", ...more });

  test.each([
    ["follow on", [piece(5, 60), piece(60, 90), piece(90, 100)]],
    ["come in any order", [piece(60, 100), piece(5, 60, { State: "RUNNING" })]],
    ["overlap", [piece(5, 70), piece(50, 100)]],
    ["start with a window in which it waited", [piece(3, 3), piece(5, 100)]],
  ])("are one job when they %s", async (_, exports) => {
    const trace = await openTrace({ ...exports });
    expect(records(trace)).toMatchObject([
      { wait: 300, runtime: 5700, cpuTime: 3000, status: "completed" },
    ]);
    expect(rowsLost(trace)).toBe(0);
  });
});

describe("an attempt before a requeue is a preempted job", () => {
  test("in the job-completion log", async () => {
    expect(await recordsIn(JOBCOMP.replace("FAILED", "PENDING"))).toMatchObject([
      { status: "preempted", wait: 30, runtime: 600 },
    ]);
  });

  test("in JSON with flags, unless it has yet to run", async () => {
    const job = (job_id, start, end) => ({
      job_id,
      state: { current: ["PENDING", "REQUEUED"] },
      time: { submission: T, start, end, elapsed: end - start },
    });
    expect(
      await recordsIn(JSON.stringify({ jobs: [job(1, T + 5, T + 65), job(2, 0, 0)] })),
    ).toMatchObject([{ status: "preempted", runtime: 60 }, { status: "pending" }]);
  });

  test("under the same submission time, and its run is no part of the next one's wait", async () => {
    expect(
      await recordsIn(sacct({ State: "REQUEUED" }, { Start: at(15), End: at(20) })),
    ).toMatchObject([
      { status: "preempted", submit: T, wait: 60, runtime: 600 },
      { status: "completed", submit: T + 660, wait: 240, runtime: 300 },
    ]);
  });
});

test("time suspended is no run time, and is not taken off Elapsed again", async () => {
  expect(await fieldOf("runtime", sacct({ Suspended: "00:04:00" }))).toEqual([360]);
  expect(await fieldOf("runtime", sacct({ Suspended: "00:04:00", Elapsed: "00:06:00" }))).toEqual([
    360,
  ]);
});

test("a job running far past its limit counts up to the limit, and one just past it in full", async () => {
  const running = (JobID, Elapsed) => ({
    JobID,
    Elapsed,
    State: "RUNNING",
    End: "Unknown",
    Timelimit: "02:00:00",
  });
  const trace = await read(sacct(running(1, "90-00:00:00"), running(2, "02:10:00")));
  expect(records(trace).map((job) => job.runtimeSoFar)).toEqual([7200, 7800]);
  expect(trace.info.warnings.join()).toContain("1 job still running far past");
});

test("a job that was cancelled but never ended counts up to its limit", async () => {
  const late = { State: "CANCELLED", Elapsed: "90-00:00:00", Timelimit: "02:00:00" };
  const content = sacct({ ...late, End: "Unknown" }, { ...late, JobID: 2, End: at(1 + 90 * 1440) });
  expect(await fieldOf("runtime", content)).toEqual([7200, 90 * 86_400]);
});

describe("CPU time", () => {
  const busy = { JobID: 2, TotalCPU: "10:00" };
  const zero = { TotalCPU: "00:00:00" };

  test.each([
    ["is unknown without steps", [zero], null],
    ["is unknown while the job runs", [{ State: "RUNNING", TotalCPU: "00:01" }], null],
    [
      "is zero where a step was measured idle",
      [zero, step("extern", { ...zero, MaxRSS: "4K" })],
      0,
    ],
    [
      "comes from the steps' totals",
      [
        zero,
        step(0, { TRESUsageInTot: "cpu=00:02:00" }),
        step(1, { TRESUsageInTot: "cpu=00:01:00" }),
      ],
      180,
    ],
  ])("%s", async (_, rows, seconds) => {
    expect(await fieldOf("cpuTime", sacct(...rows, busy))).toEqual([seconds, 600]);
  });

  test("is unknown where the whole log has zero", async () => {
    expect(await fieldOf("cpuTime", sacct(zero, step("batch", { ...zero, MaxRSS: "4K" })))).toEqual(
      [null],
    );
  });
});

test.each([
  [
    "the total of a step",
    [step(0, { NTasks: 4, MaxRSS: "30M", TRESUsageInTot: "cpu=00:00:01,mem=104857600,vmem=1G" })],
    100,
  ],
  [
    "the peak times the tasks",
    [step("batch", { NTasks: 1, MaxRSS: "50M" }), step(0, { NTasks: 4, MaxRSS: "30M" })],
    120,
  ],
  [
    "the peak of a step of one task",
    [step("batch", { MaxRSS: "50M" }), step(0, { NCPUS: 1, MaxRSS: "70M" })],
    70,
  ],
  [
    "unknown with a step of unknown tasks",
    [step("batch", { MaxRSS: "50M" }), step(0, { MaxRSS: "30M" })],
    null,
  ],
  ["unknown where no sample was taken", [step("batch", { MaxRSS: "0" })], null],
])("memory is %s", async (_, steps, mebibytes) => {
  expect(await fieldOf("memory", sacct({}, ...steps))).toEqual([mebibytes]);
});

test("JSON has CPU time and memory only in its steps", async () => {
  const made = (seconds, bytes) => ({
    time: { total: { seconds, microseconds: 0 } },
    tres: {
      requested: { max: [{ type: "mem", count: 9 }], total: [{ type: "mem", count: bytes }] },
    },
  });
  const time = { submission: T, start: T, end: T + 9, total: { seconds: 0, microseconds: 0 } };
  const jobs = [{ job_id: 1, time, steps: [made(3, 2 ** 20), made(4, 2 ** 22)] }];
  expect(await recordsIn(JSON.stringify({ jobs }))).toMatchObject([{ cpuTime: 7, memory: 4 }]);
});

test.each([
  [{ AllocTRES: "billing=4,cpu=4,gres/gpu:a40=1,gres/gpu:v100=2,gres/gpumem=9G" }, 3],
  [{ AllocTRES: "billing=4,cpu=4" }, 0],
  [{ AllocTRES: "billing=4,cpu=4,gres/gpu=1+" }, null],
  [{ AllocTRES: "cpu=4,gres/gpu=2,me+" }, 2],
  [{ AllocTRES: "billing=4+", ReqTRES: "cpu=4,gres/gpu=2" }, 2],
  [{ AllocTRES: "cpu=4", AllocGRES: "gpu:p100:6", NNodes: 3 }, 6],
  [{ AllocTRES: "cpu=4", ReqGRES: "gpu:2,mps:50", NNodes: 3 }, 6],
  [{ ReqGRES: "gpu:v100", NNodes: 2 }, 2],
  [{ ReqGRES: "PER_JOB:gpu:2", NNodes: 3 }, 2],
  [{ AllocTRES: "cpu=4", ReqGRES: "gpu:2" }, null],
])("%j has %s GPUs", async (row, gpus) => {
  expect(await fieldOf("gpus", sacct(row))).toEqual([gpus]);
});

test("the job-completion log's GRES is for each node, and an empty one is none", async () => {
  const job = (id, gres) =>
    JOBCOMP.replace(/Tres=\S+/, `Gres=${gres}`)
      .replace("NodeCnt=1", "NodeCnt=2")
      .replace("TaskId=2", `TaskId=${id}`);
  expect(await fieldOf("gpus", job(1, "gpu:3") + job(2, ""))).toEqual([6, 0]);
});

test.each(["25 Mar 08:00", "Ystday 08:00", "08:00:00"])(
  "a time such as %s is refused with the remedy",
  async (Submit) => {
    await expect(read(sacct({}, { JobID: 2, Submit }))).rejects.toThrow(
      "SLURM_TIME_FORMAT=standard",
    );
  },
);

describe("slurmdbd's job table", () => {
  const NONE = 2 ** 32 - 2;
  const table = lines(
    ...[
      "id_job id_array_job id_array_task array_task_str state timelimit cpus_req mem_req time_submit time_eligible time_start time_end time_suspended tres_alloc deleted",
      `5 0 ${NONE} NULL 1024 90 1 ${2n ** 63n + 100n} ${T} ${T} ${T + 10} ${T + 70} 20 1=16,4=1,1001=2 0`,
      `7 6 1 NULL 11 ${NONE + 1} 2 300 ${T + 1} ${T} ${T + 10} ${T + 70} 0 1=2,4=2 0`,
      `6 6 ${NONE} 0xC 0 90 2 300 ${T + 1} ${NONE + 1} 0 0 0 NULL 0`,
      `8 0 ${NONE} NULL 3 90 2 300 ${T + 2} ${T} ${T + 10} ${T + 70} 0 1=2 1`,
    ].map((row) => row.replaceAll(" ", "\t")),
  );

  test("has codes, minutes, numbered resources and masks of tasks", async () => {
    const trace = await read(table);
    const jobs = records(trace);
    expect(jobs).toMatchObject([
      {
        id: "5",
        status: "preempted",
        requestedTime: 5400,
        runtime: 40,
        processors: 16,
        requestedMemory: 100,
      },
      { id: "6_1", status: "failed", nodes: 2, requestedMemory: 600 },
      { id: "6_2", status: "pending" },
      { id: "6_3", status: "pending" },
    ]);
    expect([jobs[1].requestedTime, jobs[2].eligible, rowsLost(trace)]).toEqual([
      undefined,
      undefined,
      0,
    ]);
  });

  test("has GPUs once the user says which resource they are", async () => {
    expect(await fieldOf("gpus", table)).toEqual([null, null, null, null]);
    expect((await read(table)).info.warnings.join()).toContain("tres_1001");
    expect(await fieldOf("gpus", table, { columns: { gpus: "tres_1001" } })).toEqual([
      2,
      0,
      null,
      null,
    ]);
  });
});
