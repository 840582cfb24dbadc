import { range, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { run, SEEDED, workspaceOf } from "../../testing/traces";
import { PLACERS, ranksOf, shortestArc } from "./policies";
import { Ring } from "./ring";
import { fragmentationOf, simulate } from "./simulation";

const MACHINE = { rings: 2, devices: 8, budget: 8, reconfiguration: 2, patience: 3600 };
const [RANKED] = PLACERS;
const task = (submit, width, runtime, more) => ({
  submit,
  width,
  runtime,
  bandwidth: 1,
  configuration: 0,
  ...more,
});

function ringWithFree(...free) {
  const ring = new Ring(8, 8);
  ring.setFree(
    range(8).filter((device) => !free.includes(device)),
    false,
  );
  return ring;
}

test("a demand's rank is its height in the order of dominance", () => {
  const demands = [
    [1, 1],
    [2, 1],
    [1, 3],
    [2, 3],
    [4, 1],
  ].map(([width, bandwidth]) => ({ width, bandwidth }));
  expect(
    [...ranksOf(demands).values()].map(
      ({ width, bandwidth, rank }) => `${width},${bandwidth}:${rank}`,
    ),
  ).toEqual(["1,1:0", "1,3:1", "2,1:1", "2,3:2", "4,1:2"]);
});

test("an arc may wrap around, must be unbroken, and is the shortest that will do", () => {
  expect(shortestArc(2, [ringWithFree(7, 0)]).devices).toEqual([7, 0]);
  expect(shortestArc(2, [ringWithFree(0, 2)])).toBeUndefined();
  expect(shortestArc(2, [ringWithFree(0, 1, 2, 4, 5)]).devices).toEqual([4, 5]);
  expect(fragmentationOf([ringWithFree(0, 1, 2, 4, 5), ringWithFree(7, 0)])).toBeCloseTo(2 / 7);
});

test("devices that hold the configuration start at once", () => {
  const { placements } = simulate(
    [task(0, 2, 10), task(20, 2, 10), task(40, 3, 10)],
    MACHINE,
    RANKED,
  );
  expect(placements.map(({ end }) => end)).toEqual([12, 30, 52]);
});

test("a younger task passes one that does not fit, but not once patience has ended", () => {
  const tasks = [task(0, 6, 100), task(1, 8, 10), task(50, 1, 10)];
  const startOfLast = (patience) =>
    simulate(tasks, { ...MACHINE, rings: 1, reconfiguration: 0, patience }, RANKED).placements.find(
      (each) => each.task === tasks[2],
    ).start;
  expect([60, 40].map(startOfLast)).toEqual([50, 110]);
});

test("tasks never share a device or exceed a ring's bandwidth, and the makespan covers their volume", () => {
  const upTo = (max) => fc.integer({ min: 1, max });
  const anyTask = fc.record({
    submit: fc.nat(100),
    width: upTo(8),
    runtime: upTo(50),
    bandwidth: upTo(4),
    configuration: fc.nat(2),
  });
  fc.assert(
    fc.property(
      fc.array(anyTask, { minLength: 1, maxLength: 30 }),
      fc.constantFrom(...PLACERS),
      fc.nat(80),
      (tasks, placer, patience) => {
        const { placements, metrics } = simulate(tasks, { ...MACHINE, patience }, placer);
        expect(placements).toHaveLength(tasks.length);
        expect(metrics.makespan).toBeGreaterThanOrEqual(
          sum(tasks, ({ width, runtime }) => width * runtime) / 16,
        );
        for (const { ring, start, devices, task: own } of placements) {
          const beside = placements.filter(
            (other) => other.ring === ring && other.start <= start && start < other.end,
          );
          const held = beside.flatMap((other) => other.devices);
          expect([new Set(held).size, devices.length]).toEqual([held.length, own.width]);
          expect(sum(beside, (other) => other.task.bandwidth)).toBeLessThanOrEqual(8);
          expect(start).toBeGreaterThanOrEqual(own.submit);
          if (placer.role !== "ideal")
            expect(devices).toEqual(devices.map((_, i) => (devices[0] + i) % 8));
        }
      },
    ),
    SEEDED,
  );
});

test("a task wider than a ring is named", async () => {
  await expect(run(await workspaceOf([{ runtime: 5 }]), "fpga", { devices: 4 })).rejects.toThrow(
    "The widest task needs 8 adjacent devices, and a ring has 4",
  );
});
