import { expect, test } from "vitest";
import { wasteOf } from "../engines/resources/advice";
import { run } from "../testing/traces";
import { cellAt } from "../trace/columns";
import { expandHosts } from "../trace/hosts";
import { sampleTrace } from "./sample";
import { PLAIN_SAMPLE_ID, SAMPLE_ID } from "./sample-ids";
import { sampleWithId } from "./sample-resources";
import { Workspace } from "./workspace";

const sample = sampleWithId(SAMPLE_ID);
const { jobs } = new Workspace(sample);

test("the sample has the plain one's jobs, which stored projects still get", () => {
  const plain = sampleWithId(PLAIN_SAMPLE_ID);
  expect(Object.keys(plain.jobs.columns)).toEqual(Object.keys(sampleTrace(10).jobs.columns));
  for (const name of ["submit", "runtime", "processors"])
    expect(jobs.numbers(name).join()).toBe(plain.jobs.columns[name].values.join());
});

test("no node has more jobs than cores, and no model more GPUs in use than there are", () => {
  const [start, end, gpus] = jobs.valuesOf("start", "end", "gpus");
  const changes = Array.from(start, (_, job) => {
    const hosts = expandHosts(cellAt(jobs.find("hosts"), job));
    const held = [
      ...hosts.map((host) => [host, 1]),
      [cellAt(jobs.find("gpuModel"), job), gpus[job]],
    ];
    return [
      { time: start[job], sign: 1, held },
      { time: end[job], sign: -1, held },
    ];
  }).flat();
  const [now, most] = [{}, {}];
  for (const { sign, held } of changes.sort((a, b) => a.time - b.time || a.sign - b.sign))
    for (const [name, amount] of held) {
      now[name] = (now[name] ?? 0) + sign * amount;
      most[name] = Math.max(most[name] ?? 0, now[name]);
    }
  const { a100, v100, null: none, ...nodes } = most;
  expect([a100, v100]).toEqual([32, 16]);
  expect(none).toBe(0);
  expect(Object.keys(nodes)).toHaveLength(32);
  expect(Math.max(...Object.values(nodes))).toBeLessThanOrEqual(8);
});

test("its one faulty node is found, though a user fails often", async () => {
  const { result } = await run(new Workspace(sample), "nodes");
  expect(result.values).toMatchObject({ nodes: 32, suspects: 1 });
});

test("its waits come from full partitions, and it has waste of each resource", async () => {
  const { result } = await run(new Workspace(sample), "waits");
  const classes = result.tables.find(({ id }) => id === "classes").rows;
  expect(classes.map((row) => row.class).sort()).toEqual(["a100", "cpu", "v100"]);
  for (const { idleShare } of classes) expect(idleShare).toBeLessThan(0.2);
  expect(wasteOf(jobs).patterns.map(({ pattern }) => pattern.id)).toEqual(
    expect.arrayContaining(["no-gpu", "stranding", "serial", "spare-memory", "out-of-memory"]),
  );
});
