import { groups, pairs, range, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../math/random";
import { choices } from "../../testing/enumeration";
import { run, SEEDED, workspaceOf } from "../../testing/traces";
import { Monitor } from "./monitoring";
import { billOf, byRisingCost, firstFit, leastCost, pack, subsetSum } from "./packing";
import { fromSample, pull } from "./pulling";
import { sampleBag } from "./sampling";

const HOUR = 3600;
const WORKED = [5, 4, 4, 3, 2, 2];
const inHours = (works) => works.map((hours) => hours * HOUR);
const binsFor = (works, room, fill) =>
  pack({ works, machines: works.map(() => ({ speed: 1, price: 0 })), billing: HOUR }, room, fill)
    .machines.length;
const sixWorks = fc.array(fc.integer({ min: 1, max: 10 }), { minLength: 6, maxLength: 6 });

test("first fit needs three bins for the worked tasks, and subset sum two", () => {
  expect([firstFit, subsetSum].map((fill) => binsFor(WORKED, 10, fill))).toEqual([3, 2]);
});

test("on equal bins, first fit is within 11/9 of the optimum and two thirds", () => {
  const all = choices(6, 4);
  fc.assert(
    fc.property(sixWorks, (works) => {
      const fitting = all.filter((bins) =>
        range(4).every((bin) => sum(works, (work, i) => (bins[i] === bin ? work : 0)) <= 20),
      );
      const optimum = Math.min(...fitting.map((bins) => new Set(bins).size));
      expect(binsFor(works, 20, firstFit)).toBeLessThanOrEqual((11 * optimum + 6) / 9);
    }),
    { ...SEEDED, numRuns: 40 },
  );
});

test("one private and one public machine take 8 hours at a cost of 18, which is the bound", () => {
  const machines = [
    { speed: 1, price: 0 },
    { speed: 2, price: 3 },
  ];
  const { makespan, cost } = pack(
    { works: inHours(WORKED), machines, billing: HOUR },
    8 * HOUR,
    subsetSum,
  );
  expect([makespan / HOUR, cost, leastCost(20 * HOUR, machines, 8 * HOUR)]).toEqual([8, 18, 18]);
});

const anyMachines = fc
  .array(fc.record({ speed: fc.constantFrom(1, 2, 4), price: fc.nat(5) }), {
    minLength: 3,
    maxLength: 3,
  })
  .map(byRisingCost);

test("no schedule costs less than the bound at its makespan", () => {
  const all = choices(6, 3);
  fc.assert(
    fc.property(sixWorks.map(inHours), anyMachines, (works, machines) => {
      const under = all.filter((places) => {
        const busy = machines.map(
          ({ speed }, m) => sum(works, (work, i) => (places[i] === m ? work : 0)) / speed,
        );
        return (
          sum(machines, (machine, m) => billOf(machine, busy[m], HOUR)) <
          leastCost(sum(works), machines, Math.max(...busy)) - 1e-9
        );
      });
      expect(under).toEqual([]);
    }),
    { ...SEEDED, numRuns: 60 },
  );
});

const anyWorks = fc.array(
  fc.integer({ min: 1, max: 90_000 }).map((tenths) => tenths / 10),
  { minLength: 1, maxLength: 30 },
);

test("a packing has every task once, and keeps its deadline", () => {
  fc.assert(
    fc.property(
      anyWorks,
      anyMachines,
      fc.constantFrom(firstFit, subsetSum),
      (works, machines, fill) => {
        const deadline = Math.max(...works) + sum(works) / 3;
        const packing = pack({ works, machines, billing: HOUR }, deadline, fill);
        expect(packing.machines.flatMap(({ tasks }) => tasks).sort((a, b) => a - b)).toEqual([
          ...works.keys(),
        ]);
        expect(packing.makespan).toBeLessThan(deadline * (1 + 1e-6));
      },
    ),
    SEEDED,
  );
});

test("machines that pull run every task once and one at a time, and cost no less than the bound", () => {
  fc.assert(
    fc.property(anyWorks, anyMachines, fc.boolean(), (works, machines, monitors) => {
      const estimator = monitors ? new Monitor(works, NaN) : fromSample([0], works[0]);
      const { runs, cost, makespan } = pull(
        { works, machines, billing: HOUR },
        [...works.keys()],
        sum(works) / 3,
        estimator,
        1,
      );
      expect(runs.map(({ task }) => task)).toEqual([...works.keys()]);
      expect(
        groups(runs, ({ machine }) => machine).every(([, own]) =>
          pairs(own).every(([a, b]) => a.to <= b.from),
        ),
      ).toBe(true);
      expect(cost).toBeGreaterThan(leastCost(sum(works), machines, makespan) - 1e-9);
    }),
    SEEDED,
  );
});

test("given the true mean of equal tasks, it rents just enough to meet the deadline", () => {
  const machines = [{ speed: 1, price: 0 }, ...new Array(9).fill({ speed: 1, price: 1 })];
  const job = { works: new Array(40).fill(HOUR), machines, billing: HOUR };
  expect(pull(job, range(40), 10 * HOUR, fromSample([], HOUR), 1)).toMatchObject({
    makespan: 10 * HOUR,
    cost: 30,
  });
});

test("monitoring trusts the estimator that erred least in the last period", () => {
  const works = [...new Array(30).fill(100), ...new Array(20).fill(1000)];
  const monitor = new Monitor(works, 5000);
  expect(monitor.mean).toBe(5000);
  for (const task of works.keys()) {
    if (task % 10 === 0) monitor.review();
    monitor.learn(task);
  }
  monitor.review();
  expect([monitor.trusted[0], monitor.trusted.at(-1), monitor.mean]).toEqual([
    "Requested time",
    "Latest ten",
    1000,
  ]);
});

test("sampling is exact once every task has run, and owns up when its budget stops it", () => {
  const sample = (most) =>
    sampleBag([1, 2, 3, 6], 10, { error: 0.1, risk: 0.05 }, most, seededRandom(1));
  expect(sample(100)).toMatchObject({ mean: 3, standing: "exact" });
  expect([sample(2).tasks.length, sample(2).standing]).toEqual([2, "no guarantee"]);
});

test("the pick follows the preference or the budget, and an impossible budget is explained", async () => {
  const workspace = await workspaceOf(
    range(60).map((i) => ({ runtime: 3000 + 97 * i, processors: 1, user: 7 })),
  );
  const valuesWith = async (given) =>
    (await run(workspace, "bag-of-tasks", { repeats: 1, ...given })).result.values;
  const [thrifty, hurried, capped] = [
    await valuesWith({ preference: 0 }),
    await valuesWith({ preference: 1 }),
    await valuesWith({ budget: 3 }),
  ];
  expect(thrifty.cost).toBe(0);
  expect([
    hurried.makespan < capped.makespan,
    capped.makespan < thrifty.makespan,
    capped.cost <= 3,
  ]).toEqual([true, true, true]);
  const { tables } = (await run(workspace, "bag-of-tasks", { repeats: 1, budget: 0 })).result;
  expect(tables[0].rows[1].finding).toMatch(/sampling achieves [^,]* \(over the budget\)/);
  await expect(valuesWith({ own: 0, budget: 1 })).rejects.toThrow(
    "No schedule was found within a budget of 1",
  );
  await expect(valuesWith({ user: "8" })).rejects.toThrow("User 8 has no single-processor job");
});
