import { describe, expect, test } from "vitest";
import { delimited, lines, SACCT, T, TABLE } from "../../testing/logs";
import { read, records, recordsIn, STOCKHOLM, swf } from "../../testing/traces";
import { Jobs } from "../../trace/jobs";
import { writeTrace } from "./writers";

async function written(content, writing, warn = () => {}) {
  const { jobs, info } = await read(content);
  return [...writeTrace(new Jobs(jobs), info, writing, warn)].join("");
}

test("sacct to SWF and back keeps times, sizes and memory", async () => {
  const kept = "wait runtime requestedTime processors requestedProcessors cpuTime requestedMemory";
  const amounts = (job) => kept.split(" ").map((field) => job[field]);
  const again = await read(await written(SACCT, { to: "swf" }));
  expect(records(again).map(amounts)).toEqual((await recordsIn(SACCT)).map(amounts));
  expect(again.jobs.clock.origin).toBe(T);
  expect(records(again).map(({ id, submit, user, status }) => [id, submit, user, status])).toEqual([
    [1, 0, "1", "completed"],
    [2, 3600, "2", "failed"],
    [3, 7200, "1", "cancelled"],
  ]);
});

test("SWF made from a table counts from 1 and has whole processors, which keep the job's memory", async () => {
  const table = lines(
    "id,user,submit,runtime_s,cores,memory_mib",
    "70,0,500,9,0.5,3",
    "70,41,560,9,2.5,6",
  );
  const warnings = [];
  const content = await written(table, { to: "swf" }, (message) => warnings.push(message));
  expect(await recordsIn(content)).toEqual([
    { id: 1, user: "1", submit: 0, runtime: 9, processors: 1, memory: 3 },
    { id: 2, user: "2", submit: 60, runtime: 9, processors: 3, memory: 6 },
  ]);
  expect(warnings).toEqual([expect.stringContaining("those of 2 jobs are rounded up")]);
});

describe("an SWF log with dates and a machine", () => {
  const log = swf(
    [
      { id: 7, submit: 40, wait: 1, runtime: 5, user: 3 },
      { id: 9, submit: 90, wait: 1, runtime: 5, precedingJob: 7 },
    ],
    `${STOCKHOLM}; MaxProcs: 64\n`,
  );

  test.each(["csv", "swf"])("reads back from %s as the same workload", async (to) => {
    const [first, again] = [await read(log), await read(await written(log, { to }))];
    expect(records(again)).toEqual(records(first));
    expect(again.jobs).toMatchObject({ clock: first.jobs.clock, machineSize: 64 });
  });

  test("keeps its moments and its links through CSV back to SWF", async () => {
    const again = await read(await written(await written(log, { to: "csv" }), { to: "swf" }));
    expect(again.jobs.clock).toEqual({ origin: 852_073_240, zone: "Europe/Stockholm" });
    expect(records(again)[1]).toMatchObject({ id: 2, submit: 50, precedingJob: 1 });
  });
});

test("our CSV's other columns never stand in for an empty field", async () => {
  const log = lines("id,submit,runtime_s,mem", "1,5,9,400");
  expect(await recordsIn(await written(log, { to: "csv" }))).toEqual(await recordsIn(log));
});

test.each([
  ["batsim", "delay"],
  ["batsim5", "DelayProfile"],
])("%s has profiles of the type %s", async (to, type) => {
  expect(JSON.parse(await written(SACCT, { to })).profiles[600]).toEqual({ type, delay: 600 });
});

test.each([
  ["sacct", SACCT],
  ["a running job", SACCT.replace("TIMEOUT", "RUNNING")],
  ["a table with a formula for a name", delimited(TABLE).replace("Zoë", "=1+1")],
])("CSV of %s reads back as it was", async (_, content) => {
  const csv = await written(content, { to: "csv" });
  expect(csv).not.toMatch(/,"?=/);
  expect(await recordsIn(csv)).toEqual(await recordsIn(content));
});

test("a Batsim workload has the jobs that ran, and says what it left out", async () => {
  const warnings = [];
  const workload = await written(SACCT, { to: "batsim" }, (message) => warnings.push(message));
  expect(JSON.parse(workload).nb_res).toBe(8);
  expect(await recordsIn(workload)).toMatchObject([
    { submit: 0, runtime: 90_000, processors: 8, requestedTime: 172_800 },
    { submit: 3600, runtime: 600, processors: 1 },
  ]);
  expect(warnings).toEqual([expect.stringContaining("Left out 1 job")]);
});

test.each(["csv", "swf", "batsim"])("anonymised %s has no name in it", async (to) => {
  expect(await written(SACCT, { to, anonymise: true })).not.toMatch(/\b(ida|jon|oak|fold|42_1)\b/);
  expect(await written(delimited(TABLE), { to, anonymise: true })).not.toMatch(/Zoë|a, b/);
});
