import { range } from "d3-array";
import { expect, test } from "vitest";
import { workspaceWith } from "../../testing/resources";
import { matching } from "../../trace/expression/evaluate";
import { expandHosts } from "../../trace/hosts";
import { wasteOf } from "./advice";
import { nodeSizesOf } from "./node-sizes";
import { selectPattern } from "./patterns";

const [HOUR, GIB] = [3600, 1024];
const job = (hour, hosts, processors, gibibytes, more) => ({
  submit: hour * HOUR,
  wait: 0,
  runtime: HOUR,
  hosts,
  nodes: expandHosts(hosts).length,
  processors,
  requestedMemory: gibibytes && gibibytes * GIB,
  gpus: 0,
  user: "ada",
  ...more,
});

async function found(given) {
  const { jobs } = await workspaceWith(given);
  const { patterns, advice } = wasteOf(jobs);
  const placed = patterns.filter(({ pattern }) => !pattern.select);
  for (const { pattern, jobs: count } of placed)
    expect(matching(selectPattern(pattern, jobs), jobs).filter(Boolean)).toHaveLength(count);
  return { texts: placed.map(({ text }) => text), advice: advice.map(({ text }) => text) };
}

test("a node's size is the most that it held at once, with jobs shared evenly", async () => {
  const given = [job(0, "a1", 4, 8, { gpus: 1 }), job(0.5, "a[1-2]", 6, 4), job(1.5, "a2", 2, 16)];
  const { names, peak, largest } = nodeSizesOf((await workspaceWith(given)).jobs);
  expect(names).toEqual(["a1", "a2"]);
  expect([peak.cores, peak.gpus, peak.memory, largest.cores].map((each) => [...each])).toEqual([
    [7, 3],
    [1, 0],
    [10 * GIB, 16 * GIB],
    [4, 3],
  ]);
});

const WHOLE_NODES = [job(0, "c[1-4]", 128, 512), job(0, "big1", 128, 1024)];

test("jobs that would fit on half their nodes are found, and told how many to ask for", async () => {
  const spread = range(1, 11).map((hour) => job(hour, "c[1-4]", 16, 64));
  expect(await found([...WHOLE_NODES, ...spread])).toEqual({
    texts: ["10 jobs would have fitted on half as many nodes: 30 spare node-hours."],
    advice: [expect.stringContaining("ask for 1 node in place of 4 nodes")],
  });
});

test.each([
  ["needs their cores", [job(1, "c[1-2]", 40, 8)]],
  ["needs their memory", [job(1, "c[1-4]", 4, 400)]],
  ["may need their memory", [job(1, "c[1-4]", 4, null)]],
  ["needs their GPUs", [job(1, "c[1-2]", 2, 8, { gpus: 2 })]],
  ["would fit on only one kind of them", [job(1, "big1,c1", 64, 8)]],
  ["shares them with a suspended job", [job(1, "c[1-4]", 128, 64), job(1, "c[1-4]", 128, 64)]],
  ["is the largest that they have run", [job(1, "d[1-4]", 4, 8)]],
])("a job on several nodes is not accused if it %s", async (_, jobs) => {
  expect((await found([...WHOLE_NODES, ...jobs])).texts).toEqual([]);
});

/** Four jobs of one GPU fill the node, after the first job has kept them waiting. */
const queuedBehind = (first, wait = HOUR) => [
  first,
  ...range(4).map(() => job(1 - wait / HOUR, "g1", 8, 32, { gpus: 1, wait, user: "bo" })),
];

test.each([
  [32, 16],
  [2, 128],
])("one GPU with %d cores and %d GiB strands three", async (cores, memory) => {
  expect((await found(queuedBehind(job(0, "g1", cores, memory, { gpus: 1 })))).texts).toEqual([
    "1 job held all of a node's cores or memory, and at most half of its GPUs: 3 stranded GPU-hours.",
  ]);
});

test.each([
  ["left room", queuedBehind(job(0, "g1", 24, 16, { gpus: 1 }))],
  ["held most of them", queuedBehind(job(0, "g1", 32, 16, { gpus: 3 }))],
  ["asked for few cores", queuedBehind(job(0, "g1", 32, 16, { gpus: 1, requestedProcessors: 2 }))],
  ["kept nobody waiting", queuedBehind(job(0, "g1", 48, 16, { gpus: 1 }), 0)],
  [
    "ran beside a larger node of its kind",
    [job(0, "g2", 64, 16, { gpus: 4 }), ...queuedBehind(job(0, "g1", 32, 16, { gpus: 1 }))],
  ],
])("a job is not said to strand GPUs if it %s", async (_, jobs) => {
  expect((await found(jobs)).texts).toEqual([]);
});

test("GPU jobs are told to ask for fewer cores where those strand GPUs", async () => {
  const greedy = job(0, "g1", 32, 16, { gpus: 1, cpuTime: 3 * HOUR });
  const jobs = range(10).flatMap((round) =>
    queuedBehind(greedy).map((each) => ({ ...each, submit: 2 * round * HOUR })),
  );
  expect((await found(jobs)).advice).toEqual([
    expect.stringContaining("ask for 4 cores in place of 32 cores"),
  ]);
});
