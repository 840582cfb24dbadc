import { expect, test } from "vitest";
import { delimited, SACCT, TABLE } from "../../testing/logs";
import { read, records, recordsIn } from "../../testing/traces";
import { Jobs } from "../../trace/jobs";
import { writeTrace } from "./writers";

async function written(content, writing, warn = () => {}) {
  const { jobs, info } = await read(content);
  return [...writeTrace(new Jobs(jobs), info, writing, warn)].join("");
}

test("sacct to SWF and back keeps times, sizes and memory", async () => {
  const kept =
    "submit wait runtime requestedTime processors requestedProcessors memory requestedMemory";
  const amounts = (job) => kept.split(" ").map((field) => job[field]);
  const again = await read(await written(SACCT, { to: "swf" }));
  expect(records(again).map(amounts)).toEqual((await recordsIn(SACCT)).map(amounts));
  expect(again.jobs.clock.origin).toBe(0);
  expect(records(again).map(({ id, user, status }) => [id, user, status])).toEqual([
    [1, "1", "completed"],
    [2, "2", "failed"],
    [3, "1", "cancelled"],
  ]);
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
