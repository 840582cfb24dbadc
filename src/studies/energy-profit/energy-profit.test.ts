import fc from "fast-check";
import { expect, test } from "vitest";
import { loadSolver } from "../../math/linear-program";
import { sampleTrace } from "../../project/sample";
import { Workspace } from "../../project/workspace";
import { anyBag, schedulesOf, WORKED_BAG } from "../../testing/enumeration";
import { run, SEEDED } from "../../testing/traces";
import { scheduleOf } from "../allocation/schedule";
import { energyOf, Programs } from "./programs";

const solve = await loadSolver();
const POWERS = {
  idle: [0, 0],
  busy: [
    [10, 2],
    [10, 4],
  ],
};
const near = (values) => values.map((each) => expect.closeTo(each, 3));

test("the worked front has its ends, and its fast end rounds to (8, 128)", () => {
  const { front } = new Programs(WORKED_BAG, POWERS, solve);
  expect([front[0], front.at(-1)].flatMap(({ makespan, energy }) => [makespan, energy])).toEqual(
    near([7.2, 124.8, 18, 96]),
  );
  const { amounts, makespan } = scheduleOf(WORKED_BAG, front[0].amounts);
  expect([makespan, energyOf(WORKED_BAG, POWERS, amounts, makespan)]).toEqual([8, 128]);
});

test("the bounds on profit, where idling is best at the lowest revenue", () => {
  const best = [90, 120, 300].map((revenue) =>
    new Programs(WORKED_BAG, POWERS, solve).mostProfitable(revenue, 1),
  );
  expect(best.map(({ bound }) => bound)).toEqual(near([0, 1.333, 24.333]));
  expect(best.map(({ vertex }) => vertex !== undefined)).toEqual([false, true, true]);
});

test("no schedule lies under the front or above the bound on profit, with or without a cap", () => {
  const watts = fc.tuple(fc.nat(9), fc.nat(9));
  fc.assert(
    fc.property(
      anyBag,
      watts,
      watts,
      watts,
      fc.nat(600),
      fc.constantFrom(30, Infinity),
      (bag, idle, a, b, revenue, cap) => {
        const powers = { idle, busy: [a, b].map((row) => row.map((more, j) => idle[j] + more)) };
        const programs = new Programs(bag, powers, solve);
        const { front } = programs;
        const { bound } = programs.mostProfitable(revenue, 1, cap);
        const isUnder = ({ makespan, energy }) =>
          makespan < front[0].makespan - 1e-5 ||
          energy < front.at(-1).energy - 1e-3 ||
          front.slice(1).some((to, i) => {
            const from = front[i];
            return (
              energy <
              from.energy +
                ((to.energy - from.energy) * (makespan - from.makespan)) /
                  (to.makespan - from.makespan) -
                1e-3
            );
          });
        const all = schedulesOf(bag).map(({ amounts, makespan }) => ({
          makespan,
          energy: energyOf(bag, powers, amounts, makespan),
        }));
        expect(all.filter(isUnder)).toEqual([]);
        expect(
          all.filter(
            ({ makespan, energy }) =>
              energy / makespan <= cap && (revenue - energy) / makespan > bound + 1e-5,
          ),
        ).toEqual([]);
      },
    ),
    SEEDED,
  );
});

const studied = async (given) =>
  (await run(new Workspace(sampleTrace(1500)), "energy-profit", given)).result;

test("a budget and a power cap are kept, and one that cannot be is explained", async () => {
  const { tables, values } = await studied();
  const front = tables.find(({ id }) => id === "front").rows;
  const budget = front[1].energy;
  const kept = await studied({ budget, powerCap: 0.8 * values.power });
  expect((await studied({ budget })).values).toMatchObject({
    budgetMakespan: expect.closeTo(front[1].makespan, -3),
  });
  expect(kept.values.power).toBeLessThan(0.8 * values.power + 1e-9);
  expect(kept.values.profit).toBeLessThanOrEqual(kept.values.profitBound);
  await expect(studied({ budget: 1 })).rejects.toThrow(
    /No schedule was found within 1 kWh.*none can take under/,
  );
  await expect(studied({ powerCap: 2 })).rejects.toThrow("The machines draw 2.38 kW when idle");
  expect((await studied({ markUp: 0.5 })).tables[0].rows[1].finding).toContain(
    "leaving the machines idle",
  );
});

test("under a power cap the front has its pauses, so the budget and the ends still hold", async () => {
  const powerCap = 0.5 * (await studied()).values.power;
  const { tables, values } = await studied({ powerCap });
  const front = tables.find(({ id }) => id === "front").rows;
  for (const { energy, makespan } of front)
    expect((3600 * energy) / makespan).toBeLessThan(powerCap + 1e-9);
  expect(front).toContainEqual(
    expect.objectContaining({ makespan: values.makespan, energy: values.energy }),
  );
  await expect(studied({ powerCap, budget: 0.999 * front.at(-1).energy })).rejects.toThrow(
    "No schedule was found",
  );
});

test("dearer electricity lowers the profit in a sweep", async () => {
  const { tables } = await studied({ sweep: "electricity", values: "0.1, 0.2" });
  const [cheap, dear] = tables
    .find(({ id }) => id === "sweep")
    .rows.filter(({ policy }) => policy === "Most profitable");
  expect(dear.profit).toBeLessThan(cheap.profit);
});

test("a small bag is run at a loss if that loses less than idling, though off the front", async () => {
  const { result } = await run(new Workspace(sampleTrace(600)), "energy-profit", { jobs: 20 });
  const { profit, makespan, energy, power } = result.values;
  const idlePower = (25 * (15 + 20 + 25 + 35)) / 1000;
  expect(profit).toBeGreaterThan(-0.15 * idlePower);
  expect(power).toBeCloseTo((3600 * energy) / makespan);
  const [onFront] = result.tables.find(({ id }) => id === "front").rows;
  expect(makespan).toBeGreaterThan(onFront.makespan);
  expect(energy).toBeGreaterThan(onFront.energy);
});
