import { range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { workspaceWith } from "../../testing/resources";
import { rule, SEEDED } from "../../testing/traces";
import { matching } from "../../trace/expression/evaluate";
import { wasteOf } from "./advice";
import { PATTERNS, patternCodes } from "./patterns";

const GIB = 1024;
const HEALTHY = {
  wait: 0,
  runtime: 3600,
  requestedTime: 7200,
  processors: 8,
  cpuTime: 8 * 3600,
  requestedMemory: 64 * GIB,
  memory: 50 * GIB,
  user: "ada",
  status: "completed",
  state: "COMPLETED",
};
const DIED = { status: "failed", state: "OUT_OF_MEMORY" };
const some = (count, fields) => range(count).map(() => ({ ...HEALTHY, ...fields }));
const wasteIn = async (...jobs) => wasteOf((await workspaceWith(jobs.flat())).jobs);
const adviceIn = async (...jobs) => (await wasteIn(...jobs)).advice.map(({ text }) => text);

test("jobs that use what they ask for get no pattern and no advice", async () => {
  const { patterns, advice, use } = await wasteIn(some(20));
  expect([patterns, advice]).toEqual([[], []]);
  expect(use).toEqual([
    { of: "cores", jobs: 20, held: 160, used: 160, idle: 0 },
    { of: "memory", jobs: 20, held: 1280, used: 1000, idle: 280 },
  ]);
});

test.each([
  [{ cpuTime: 0 }, "no-cpu", 8],
  [{ cpuTime: 3600 }, "serial", 7],
  [{ cpuTime: 3 * 3600 }, "low-cpu", 5],
  [{ cpuTime: 3600, gpus: 1, gpuUse: 0.9 }, "beside-gpus", 7],
  [{ gpus: 2, gpuUse: 0 }, "no-gpu", 2],
  [{ gpus: 4, gpuUse: 0.25 }, "low-gpu", 3],
  [{ memory: 4 * GIB }, "spare-memory", 60],
  [{ memory: 4 * GIB, ...DIED }, "out-of-memory", 60],
  [{ requestedTime: 86_400 }, "long-limit", 23],
])("%o is the pattern %s", async (fields, id, hours) => {
  const { jobs } = await workspaceWith(some(1, fields));
  expect(wasteOf(jobs).patterns).toMatchObject([{ pattern: { id }, jobs: 1, hours }]);
  const selecting = PATTERNS.filter(({ select }) => select && matching(select, jobs)[0]);
  expect(selecting.map((pattern) => pattern.id)).toEqual([id]);
});

test("each pattern's expression selects the jobs that are counted under it", async () => {
  const oneOf = (...values) => fc.constantFrom(null, ...values);
  const anyJob = fc.record({
    runtime: oneOf(0, 100, 100, 7200),
    requestedTime: oneOf(400, 3700, 30_000),
    processors: oneOf(0, 0.01, 1, 2, 8),
    cpuTime: oneOf(0, 1, 50, 79, 80, 110, 111, 400),
    gpus: oneOf(0, 0, 1),
    gpuUse: oneOf(0, 0.01, 0.5),
    memory: oneOf(49, 50),
    requestedMemory: oneOf(100),
    status: fc.constantFrom("completed", "failed"),
    state: oneOf("COMPLETED", "OUT_OF_MEMORY"),
  });
  const { jobs } = await workspaceWith(fc.sample(anyJob, { ...SEEDED, numRuns: 3000 }));
  for (const [code, { of, select }] of PATTERNS.entries()) {
    if (!select) continue;
    const counted = Uint8Array.from(patternCodes(jobs, of), (each) => each === code);
    expect(counted).toContain(1);
    expect(matching(select, jobs)).toEqual(counted);
  }
});

test("memory is advised from the 95th percentile plus a fifth, with the jobs that it fails", async () => {
  expect(await adviceIn(some(39, { memory: 4 * GIB }), some(1, { memory: 30 * GIB }))).toEqual([
    "For 40 similar jobs with 8 cores, ask for 5 GiB of memory in place of 64 GiB. That would have freed 2,301 GiB-hours, and been too little for 1 of the 40.",
  ]);
});

test.each([
  [{ cpuTime: 3700 }, "ask for 1 core in place of 8 cores. That would have freed 70 core-hours"],
  [{ cpuTime: 7200 }, "ask for 3 cores in place of 8 cores"],
  [{ gpus: 4, gpuUse: 0.2 }, "ask for 1 GPU in place of 4 GPUs"],
  [{ gpus: 1, gpuUse: 0 }, "ask for no GPU in place of 1 GPU"],
  [{ requestedTime: 86_400 }, "ask for a time limit of 2 h in place of 1 d"],
])("ten jobs of %o are told to %s", async (fields, words) => {
  expect(await adviceIn(some(10, fields))).toEqual([expect.stringContaining(words)]);
});

test.each([
  ["few", some(9, { memory: GIB })],
  ["of different users", [...some(5, { memory: GIB }), ...some(5, { memory: GIB, user: "bo" })]],
  ["of no known user", [...some(10, { memory: GIB, user: null }), HEALTHY]],
  ["failed", some(20, { memory: GIB, cpuTime: 3600, status: "failed" })],
  ["too short to measure", some(20, { memory: GIB, runtime: 20, cpuTime: 20, requestedTime: 60 })],
  ["on GPUs, with idle cores", some(20, { cpuTime: 3600, gpus: 1, gpuUse: 0.9 })],
  ["given a whole node for one core", some(20, { cpuTime: 3600, requestedProcessors: 1 })],
  ["stalled", some(20, { cpuTime: 0 })],
])("jobs that are %s get no advice", async (_, jobs) => {
  expect(await adviceIn(jobs)).toEqual([]);
});

test("a death out of memory turns the advice round, however little was recorded", async () => {
  expect(await adviceIn(some(30, { memory: GIB }), some(2, { memory: GIB, ...DIED }))).toEqual([
    "2 of 32 similar jobs with 8 cores died out of memory at 64 GiB. For those, ask for more. Too few others show how much is enough.",
  ]);
});

test("the jobs that were given more say how much is enough", async () => {
  const died = some(3, { requestedMemory: 32 * GIB, memory: 31 * GIB, ...DIED });
  expect(await adviceIn(died, some(10, { memory: 40 * GIB }))).toEqual([
    "3 similar jobs with 8 cores died out of memory at 32 GiB. For those, ask for 48 GiB, which would have been too little for none of the 10 others that needed more than 32 GiB.",
  ]);
});

test("nobody is sent back to an amount at which a job died, even one that a rule hides", async () => {
  const died = some(1, { requestedMemory: 8 * GIB, ...DIED });
  const workspace = await workspaceWith([...died, ...some(20, { memory: GIB })]);
  workspace.setRules([rule('status == "completed"')]);
  expect(wasteOf(workspace.jobs).advice).toHaveLength(1);
  expect(wasteOf(workspace.jobs, workspace.all).advice).toEqual([]);
});
