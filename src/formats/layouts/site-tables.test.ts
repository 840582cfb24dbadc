import { describe, expect, test } from "vitest";
import { lines, T } from "../../testing/logs";
import { importAll, openTrace, read, records, recordsIn } from "../../testing/traces";

// Tables of jobs as sites publish them.

/** Each row is submitted at `T`, and has these cells after that. */
const table = (names, ...rows) =>
  lines(`submit_time,${names}`, ...rows.map((row) => `${T},${row}`));

test("names with req, alloc or id are understood, and their columns stay for filters", async () => {
  const names =
    "run_time,procs_req,numCpusAlloc,req_nodes,gpus_requested,wallclock_req_min,account_id,partition_id_x";
  expect(await recordsIn(table(names, "50,6,8,2,4,90,17,3"))).toMatchObject([
    {
      ...{ requestedProcessors: 6, processors: 8, nodes: 2, gpus: 4, requestedTime: 5400 },
      ...{ account: "17", partition: "3", procs_req: 6, account_id: 17 },
    },
  ]);
});

test("a column of TRES fills in what the others lack", async () => {
  const content = table(
    "run_time,cpus,tres_alloc",
    '50,9,"cpu=8,gres/gpu=2,mem=1G,node=2"',
    '50,,"cpu=3"',
  );
  expect(await recordsIn(content)).toMatchObject([
    { processors: 9, gpus: 2, nodes: 2, requestedMemory: 1024 },
    { processors: 3, gpus: 0 },
  ]);
});

test("Slurm's marks for never and for no limit are unknown", async () => {
  const never = 2 ** 32 - 1;
  const content = table("start_time,end_time,time_limit_min", `${T + 5},${never},${never}`);
  expect(await recordsIn(content)).toEqual([{ submit: T, wait: 5 }]);
});

describe("Slurm's ids under other names", () => {
  const jobs = (...rows) => recordsIn(table("job_id,user,run_time,cpus", ...rows));

  test("steps fold into their job, and a list of tasks is one job for each", async () => {
    const found = await jobs("3,ida,50,4", "3.batch,,50,4", "3.0,,40,4", "4_[1-2],ida,,1");
    expect(found.map(({ id }) => id)).toEqual(["3", "4_1", "4_2"]);
  });

  test("ids with a point are jobs where no row is a step of Slurm's own", async () => {
    expect(await jobs("3.0,ida,50,4", "3.1,ida,50,4", "3.2,ida,40,4")).toHaveLength(3);
  });
});

describe("bare limits", () => {
  const short = Array(8).fill("40,120");
  const limitOf = async (rows, options) =>
    records(await read(table("run_time_s,timelimit", ...rows), options))[0].requestedTime;

  test.each([
    ["minutes, where jobs end right at them", [...short, "7210,120"], 7200],
    ["seconds, where no job runs far over", [...short, "170,120"], 120],
    [
      "seconds, where jobs end at them and a few run on",
      [...short, "121,120", "120,120", "5000,120"],
      120,
    ],
  ])("are %s", async (_, rows, seconds) => {
    expect(await limitOf(rows)).toBe(seconds);
  });

  test.each([5000, 200])(
    "are asked about after a run of %i, but not in stored work",
    async (run) => {
      const rows = [...short, `${run},120`];
      await expect(limitOf(rows)).rejects.toMatchObject({
        ambiguity: { about: "units", field: "requestedTime" },
      });
      expect(await limitOf(rows, { reopening: true })).toBe(120);
    },
  );
});

describe("equal rows under one id", () => {
  const jobs = (...rows) => table("job_id,wait_s,runtime_s", ...rows);

  test.each([
    [
      "are tasks beside others that ran at once",
      ["1,0,50", "1,0,50", "1,0,70", "2,0,9", "2,0,9"],
      5,
    ],
    ["are tasks when three follow each other", ["1,0,50", "1,0,50", "1,0,50"], 3],
    ["are otherwise one job, exported again", ["1,0,50", "2,0,9", "1,0,50", "3,0,9", "1,0,50"], 3],
  ])("%s", async (_, rows, count) => {
    expect((await read(jobs(...rows))).jobs.count).toBe(count);
    expect((await openTrace({ a: jobs(...rows), b: jobs(...rows) })).jobs.count).toBe(count);
  });
});

describe("statuses", () => {
  const ended = (...words) =>
    table("job_id,user,runtime_s,state", ...words.map((word) => `${word.length},ida,5,${word}`));
  const mixed = ended("COMPLETED", "Abgebrochen", "constructor!");
  const statusesOf = async (content, options) =>
    records(await read(content, options)).map(({ status }) => status);

  test("that are not known are asked about, with every word and its rows", async () => {
    const failure = await read(mixed).catch((error) => error);
    expect(failure.message).toContain("Abgebrochen (1 row), constructor! (1 row)");
    expect(failure.ambiguity).toMatchObject({
      about: "statuses",
      preview: {
        statuses: [{ word: "COMPLETED", defaultMeaning: "completed" }, { rows: 1 }, { rows: 1 }],
      },
    });
  });

  test("take the answer, which must cover every such word", async () => {
    const statuses = { abgebrochen: "failed" };
    await expect(read(mixed, { settings: { statuses } })).rejects.toThrow(/known: constructor!/);
    expect(
      await statusesOf(mixed, {
        settings: { statuses: { ...statuses, "constructor!": "unknown" } },
      }),
    ).toEqual(["completed", "failed", undefined]);
  });

  test("do not stop stored work from opening", async () => {
    expect(await statusesOf(mixed, { reopening: true })).toEqual([
      "completed",
      undefined,
      undefined,
    ]);
  });

  test("that are all codes are unknown until the user says, and codes among words are asked about", async () => {
    expect(await statusesOf(ended("1", "20"))).toEqual([undefined, undefined]);
    const statuses = { 1: "completed", 20: "timeout" };
    expect(await statusesOf(ended("1", "20"), { settings: { statuses } })).toEqual([
      "completed",
      "timeout",
    ]);
    await expect(read(ended("COMPLETED", "137"))).rejects.toThrow("137 (1 row)");
  });

  test("come from a column of words before one of codes", async () => {
    expect(await statusesOf(table("runtime_s,state,new_status", "5,0,Killed"))).toEqual([
      "cancelled",
    ]);
  });

  test("in one file make the log's other files wait for the answer", async () => {
    const { datasets, problems } = await importAll({ monday: ended("FAILED"), tuesday: mixed });
    expect([datasets, problems.map(({ members }) => members.length)]).toEqual([[], [2]]);
  });
});
