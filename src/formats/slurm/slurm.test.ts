import { describe, expect, test } from "vitest";
import { JOBCOMP, lines, SACCT, slurmJson, T } from "../../testing/logs";
import { openTrace, read, records, recordsIn, rowsLost } from "../../testing/traces";

const ROWS = SACCT.trimEnd()
  .split("\n")
  .map((line) => line.split("|"));
const joined = (rows, delimiter = "|") => lines(...rows.map((cells) => cells.join(delimiter)));

function fixedWidth([names, ...rows]) {
  const widths = names.map((name, i) => Math.max(name.length, ...rows.map((row) => row[i].length)));
  const padded = (cells) => `${cells.map((cell, i) => cell.padStart(widths[i])).join(" ")} `;
  return lines(...[names, widths.map((width) => "-".repeat(width)), ...rows].map(padded));
}

test("steps fold into their job, and fields arrive in the product's units", async () => {
  const trace = await read(SACCT);
  const [job, task, cancelled] = records(trace);
  expect(job).toEqual({
    ...{ id: "41", name: "fold", state: "COMPLETED", gpuModel: "a100" },
    ...{ user: "ida", cluster: "oak", partition: "long" },
    ...{ submit: T, wait: 30, runtime: 90_000, requestedTime: 172_800, status: "completed" },
    ...{ processors: 8, requestedProcessors: 8, nodes: 2, gpus: 2 },
    ...{ cpuTime: 300.5, requestedMemory: 4000 },
  });
  expect(task).toMatchObject({ id: "42_1", status: "timeout", requestedMemory: 2048 });
  expect(cancelled).toMatchObject({ status: "cancelled", processors: 4 });
  expect(["wait", "runtime", "requestedTime"].filter((field) => field in cancelled)).toEqual([]);
  expect(trace.info.rows).toMatchObject({ read: 5, folded: [{ count: 2, lines: [3, 4] }] });
});

test.each([
  ["its columns reversed", joined(ROWS.map((cells) => cells.toReversed()))],
  ["a closing delimiter", SACCT.replaceAll("\n", "|\n")],
  ["another delimiter", joined(ROWS, "@@")],
  ["semicolons", joined(ROWS, ";")],
  ["tabs", joined(ROWS, "\t")],
  ["fixed widths", fixedWidth(ROWS)],
  ["Unix times", SACCT.replace(/2024-[\dT:-]+/g, (date) => Date.parse(`${date}Z`) / 1000)],
  ["the command above it", `$ sacct -a -P\n${SACCT}`],
  ["its steps sorted away from their job", joined([0, 2, 4, 5, 1, 3].map((i) => ROWS[i]))],
  ["another export of it joined on", SACCT + SACCT],
])("an export with %s gives the same jobs", async (_, content) => {
  expect(await recordsIn(content)).toEqual(await recordsIn(SACCT));
});

test.each([
  ["first", 0],
  ["in the middle", 3],
  ["last", 17],
])("a name may hold pipes, quotes and line ends when it comes %s", async (_, place) => {
  for (const name of ["a|b|c", 'say "hi', "one\ntwo|three"]) {
    if (place !== 3 && name.includes("\n")) continue;
    const rows = ROWS.map((cells) => cells.slice(0, -1).toSpliced(place, 0, cells.at(-1)));
    const jobs = await recordsIn(joined(rows).replace("scan", name));
    expect(jobs[1]).toEqual({ ...(await recordsIn(SACCT))[1], name });
  }
});

test("NA is a name, a job with no end is running, and sacct's own errors are left out", async () => {
  const trace = await read(
    lines("JobID|Start|End|Elapsed|JobName", `1|${T}|Unknown|00:10:00|NA`, "sacct: error: timeout"),
  );
  expect(records(trace)).toEqual([
    { id: 1, name: "NA", submit: T, status: "running", runtimeSoFar: 600 },
  ]);
  expect(trace.info.rows.leftOut).toMatchObject([{ lines: [3] }]);
});

test("a memory request may be for each CPU or for each node", async () => {
  const rows = ["500Mc", "2Gn", "2147486648Mn", "0n", "16?"].map(
    (request, i) => `${i + 1}|2024-03-25T08:00:00|8|2|${request}`,
  );
  const jobs = await recordsIn(lines("JobID|Submit|NCPUS|NNodes|ReqMem", ...rows));
  expect(jobs.map((job) => job.requestedMemory ?? null)).toEqual([4000, 4096, 24_000, null, null]);
});

test("the two orders without a header are known", async () => {
  const times = "2024-03-25T08:00:00|2024-03-25T08:00:00|2024-03-25T08:00:30";
  const xdmod = `3|3|oak|long|q|lab|bio|50|ida|1001|${times}|2024-03-25T08:01:30|00:01:00|0:0|COMPLETED|1|4|4|1Gn|cpu=4|cpu=4|01:00:00|n1|a|b\n`;
  const aws = `COMPLETED|3|4|1G|1||${times}|00:01:00|00:00:00|2024-03-25T08:01:30|0:0|0:0|1|4||||||00:04:00|00:01|00:01|00:02\n`;
  const job = { id: 3, submit: T, wait: 30, runtime: 60, processors: 4, requestedMemory: 1024 };
  expect(await recordsIn(xdmod)).toMatchObject([{ ...job, user: "ida", name: "a|b" }]);
  expect(await recordsIn(aws)).toMatchObject([{ ...job, cpuTime: 2 }]);
});

test("an export with no times says what to run", async () => {
  await expect(read("JobID|JobName|State|AllocCPUS\n1|a|COMPLETED|4\n")).rejects.toThrow(
    /no Submit or Start column.*sacct -a/,
  );
});

test.each([
  ["21.08", slurmJson(Number, String)],
  [
    "23.11",
    slurmJson(
      (number) => ({ set: true, infinite: false, number }),
      (state) => [state],
    ),
  ],
])("the JSON of Slurm %s", async (_, content) => {
  expect(await recordsIn(content)).toMatchObject([
    { id: 9, submit: T, wait: 30, runtime: 60, requestedTime: 120, processors: 4, memory: 2 },
  ]);
});

test("jobcomp", async () => {
  expect(await recordsIn(JOBCOMP)).toMatchObject([
    {
      ...{ id: "5_2", name: "two words", user: "ida", group: "bio", status: "failed" },
      ...{ submit: T, wait: 30, runtime: 600, requestedTime: 5400, processors: 6 },
    },
  ]);
});

describe("overlapping exports", () => {
  const exported = (...rows) => lines("JobID|User|State|Submit|Start|Elapsed|NCPUS", ...rows);
  const at = (minute) => `2024-03-25T08:0${minute}:00`;
  const earlier = exported(
    `1|ida|RUNNING|${at(0)}|${at(1)}|00:01:00|2`,
    `2_[1-2]|ida|PENDING|${at(1)}|Unknown|00:00:00|1`,
    `3|ida|REQUEUED|${at(2)}|${at(2)}|00:00:10|1`,
  );
  const later = exported(
    `1|ida|COMPLETED|${at(0)}|${at(1)}|00:05:00|2`,
    `2_1|ida|FAILED|${at(1)}|${at(6)}|00:00:20|1`,
    `2_2|ida|RUNNING|${at(1)}|${at(7)}|00:00:30|1`,
    `3|ida|PENDING|${at(3)}|Unknown|00:00:00|1`,
  );

  test.each([[{ earlier, later }], [{ later, earlier }]])(
    "keep each attempt's most advanced state, in order %#",
    async (files) => {
      const trace = await openTrace(files);
      expect(records(trace).map((job) => [job.id, job.status, job.runtime])).toEqual([
        ["1", "completed", 300],
        ["2_1", "failed", 20],
        ["2_2", "running", undefined],
        ["3", "preempted", 10],
        ["3", "pending", undefined],
      ]);
      expect(rowsLost(trace)).toBe(0);
    },
  );

  test("lose a field that only the folded rows had", async () => {
    const running = exported(`1|ida|RUNNING|${at(0)}|${at(1)}|00:01:00|2`);
    const ended = exported(`1|ida|COMPLETED|${at(0)}|${at(1)}|00:05:00|2`);
    expect((await openTrace({ running })).info.known).toHaveProperty("runtimeSoFar", 1);
    expect((await openTrace({ running, ended })).info.known).not.toHaveProperty("runtimeSoFar");
  });
});

describe("when clocks change", () => {
  const timed = (...times) =>
    recordsIn(lines("JobID|State|Submit|Start|End", `1|COMPLETED|${times.join("|")}`), {
      zone: "Europe/Berlin",
    });

  test("the hour that is skipped is no part of a wait", async () => {
    expect(
      await timed("2024-03-31T01:50:00", "2024-03-31T03:10:00", "2024-03-31T03:20:00"),
    ).toMatchObject([{ submit: Date.parse("2024-03-31T00:50:00Z") / 1000, wait: 1200 }]);
  });

  test("a start that seems to precede its submission is in the hour's second turn", async () => {
    expect(
      await timed("2024-10-27T02:50:00", "2024-10-27T02:10:00", "2024-10-27T02:30:00"),
    ).toMatchObject([{ wait: 1200, runtime: 1200 }]);
  });
});
