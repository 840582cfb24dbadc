import fc from "fast-check";
import { expect, test } from "vitest";
import { resolveParameters } from "../../contracts/parameters";
import { loadSolver } from "../../math/linear-program";
import { seededRandom } from "../../math/random";
import { choices } from "../../testing/enumeration";
import { run, SEEDED, workspaceOf } from "../../testing/traces";
import { provisioning } from "./declaration";
import { meanOf, meanScenario, operate, wholeFleet } from "./program";
import { scenariosOf } from "./scenarios";

const solve = await loadSolver();
const profitOf = (scenarios, market, how) =>
  meanOf(operate(scenarios, market, solve, how), "profit");
const meanPlanOf = (scenarios, market) => ({
  fixed: operate([meanScenario(scenarios)], market, solve)[0].fleet,
});

test("with rates of 2, 4 or 12, twelve machines earn 12, the mean's six earn 10, and foresight 18", () => {
  const scenarios = [2, 4, 12].map((rate) => ({ rates: [rate], hours: [[1]], busy: [[0]] }));
  const market = {
    machines: [{ rent: 1, idle: 0, failures: 0, limit: Infinity }],
    rewards: [4],
    works: [1],
    electricity: 0,
    caps: {},
  };
  const profits = [{}, meanPlanOf(scenarios, market), { foresight: true }].map((how) =>
    profitOf(scenarios, market, how),
  );
  expect([...wholeFleet(scenarios, market, solve), ...profits]).toEqual(
    [12, 12, 10, 18].map((each) => expect.closeTo(each, 6)),
  );
});

const pairOf = (arbitrary) => fc.tuple(arbitrary, arbitrary);
const small = (min, max) => fc.integer({ min, max });
const anyScenario = fc.record({
  rates: pairOf(small(0, 3)),
  hours: pairOf(pairOf(fc.constantFrom(0.3, 0.7, 1.1))),
  busy: pairOf(pairOf(small(1, 3))),
});
const anyMarket = fc.record({
  machines: pairOf(
    fc.record({
      rent: small(1, 3),
      idle: small(0, 1),
      failures: small(0, 2),
      limit: fc.constant(3),
    }),
  ),
  rewards: pairOf(small(1, 9)),
  works: fc.constant([1, 2]),
  electricity: fc.constantFrom(0, 0.5),
  caps: fc.constant({}),
});
const anyScenarios = fc.array(anyScenario, { minLength: 1, maxLength: 3 });

test("the mean's plan earns at most the stochastic plan, and that at most foresight; with one day all agree", () => {
  fc.assert(
    fc.property(anyScenarios, anyMarket, (scenarios, market) => {
      const [mean, stochastic, foresight] = [
        meanPlanOf(scenarios, market),
        {},
        { foresight: true },
      ].map((how) => profitOf(scenarios, market, how));
      expect(Math.min(stochastic - mean, foresight - stochastic)).toBeGreaterThan(-1e-6);
      if (scenarios.length === 1) expect(foresight).toBeCloseTo(mean, 6);
    }),
    SEEDED,
  );
});

test("no whole fleet beats the program, and the one chosen keeps its caps and serves no more than is asked", () => {
  const anyCaps = fc.record(
    { rent: small(0, 8), power: small(0, 6), failures: small(0, 4) },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(anyScenarios, anyMarket, anyCaps, (scenarios, uncapped, caps) => {
      const market = { ...uncapped, caps };
      const keeps = (fleet, key, cap = key) =>
        market.machines.reduce((all, type, j) => all + type[key] * fleet[j], 0) <=
        (caps[cap] ?? Infinity);
      const fleets = choices(2, 4).filter(
        (fleet) =>
          keeps(fleet, "rent") && keeps(fleet, "failures") && keeps(fleet, "idle", "power"),
      );
      expect(
        Math.max(...fleets.map((fixed) => profitOf(scenarios, market, { fixed }))),
      ).toBeLessThan(profitOf(scenarios, market) + 1e-6);
      const fixed = wholeFleet(scenarios, market, solve);
      const days = operate(scenarios, market, solve, { fixed });
      expect(fleets).toContainEqual(fixed);
      expect(meanOf(days, "power")).toBeLessThan((caps.power ?? 1e9) + 1e-6);
      expect(days.every(({ served, demand }) => served < demand + 1e-6)).toBe(true);
    }),
    { ...SEEDED, numRuns: 50 },
  );
});

test.each(["random", "later"])(
  "the %s days that are scored were not planned on",
  async (holdOut) => {
    // Day d has d + 1 jobs, so its rate names it.
    const jobs = Array.from({ length: 13 }, (_, day) =>
      new Array(day + 1).fill({ submit: day * 86_400, runtime: 60, processors: 1 }),
    );
    const context = {
      jobs: (await workspaceOf(jobs.flat())).jobs,
      inputs: [],
      random: seededRandom(1),
      seed: 1,
    };
    const { planning, scoring } = scenariosOf(
      context,
      resolveParameters(provisioning.declaration, { types: 1, holdOut }),
    );
    const [planned, scored] = [planning, scoring].map((days) =>
      days.map(({ rates }) => Math.round(24 * rates[0])),
    );
    expect([...planned, ...scored].sort((a, b) => a - b)).toEqual([
      1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12,
    ]);
    expect(Math.max(...planned) < Math.min(...scored)).toBe(holdOut === "later");
  },
);

test("a log with no days to spare is explained", async () => {
  await expect(run(await workspaceOf([{ runtime: 5 }]), "provisioning")).rejects.toThrow(
    "to plan on some and score on others",
  );
});

test("dearer rent lowers the profit, and a free machine type is used", async () => {
  const workspace = await workspaceOf(
    Array.from({ length: 600 }, (_, i) => ({ submit: i * 1800, runtime: 7200, processors: 1 })),
  );
  const valuesWith = async (given) =>
    (await run(workspace, "provisioning", { repeats: 1, ...given })).result.values;
  expect((await valuesWith({ prices: 2 })).profit).toBeLessThan((await valuesWith({})).profit);
  const machines = '[{"name": "Own", "price": 0, "count": 2}, {"price": 0.1, "count": 100}]';
  expect((await valuesWith({ machines, limits: "table" })).machines).toBeGreaterThan(2);
  await expect(valuesWith({ machines: '[{"price": 0}]' })).rejects.toThrow(
    "every machine type is free",
  );
});
