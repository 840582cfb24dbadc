import { sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { resolveParameters } from "../../contracts/parameters";
import { seededRandom } from "../../math/random";
import { seriesOf } from "../../testing/series";
import { run, SEEDED } from "../../testing/traces";
import { consolidation } from "./declaration";
import { CoefficientFit, FactorFilter, HostDemand } from "./interference";
import { simulate } from "./simulation";
import { PLACERS } from "./study";

const TRUTH = [0.1, 0.2, 0.4];

function play(drafts, id, { hosts = 2, observer, ...given } = {}) {
  const machines = drafts.map(({ demand, ...rest }) => ({
    ...{ arrival: 0, duration: 60, kind: 0, isJob: false, memory: 0, demandAt: () => demand },
    ...rest,
  }));
  const placer = PLACERS.find((each) => each.id === id);
  const surroundings = { random: seededRandom(1), observer };
  return simulate(
    { machines, hosts, steps: 60 },
    placer,
    resolveParameters(consolidation.declaration, given),
    surroundings,
  );
}

test.each([
  [0, "true", 237.4],
  [0, "spread", 410],
  [1, "true", 244.6],
])("two machines of kind %d and demand 0.4, placed by %s, draw %d W", (kind, id, watts) => {
  const { metrics } = play(
    [
      { kind, demand: 0.4 },
      { kind, demand: 0.4 },
    ],
    id,
  );
  expect([1000 * metrics.energy, metrics.violations]).toEqual([expect.closeTo(watts), 0]);
});

test("the filter follows its measurements", () => {
  const filter = new FactorFilter();
  const estimates = [1.2, 1.2].map((measured) => filter.add(measured) ?? filter.estimate);
  expect(estimates).toEqual([1.1608, 1.1794].map((each) => expect.closeTo(each, 4)));
});

test("without noise, the fit recovers the coefficients from varied placements", () => {
  const random = seededRandom(3);
  const drafts = Array.from({ length: 40 }, (_, i) => ({
    arrival: i,
    kind: i % 3 === 0 ? 1 : 0,
    demand: 0.05 + 0.3 * random(),
  }));
  expect(play(drafts, "aware", { hosts: 20, noise: 0 }).fitted).toEqual(
    TRUTH.map((each) => expect.closeTo(each, 6)),
  );
});

test("a fitted coefficient is never negative", () => {
  const fit = new CoefficientFit();
  fit.add(0, 0.5, 0, 0.8);
  fit.add(1, 0.5, 0, 1.1);
  fit.solve();
  expect(fit.coefficients).toEqual([0, 0, expect.closeTo(0.2)]);
});

test("packing that ignores interference breaks service levels, and slows jobs", () => {
  const four = (more) => new Array(4).fill({ demand: 0.235, ...more });
  const [blind, aware] = ["best-fit", "aware"].map((id) => play(four({ kind: 1 }), id).metrics);
  expect([blind.violations, blind.hostsOn]).toEqual([1, 1]);
  expect(aware.violations).toBeLessThan(0.1);
  expect(aware.migrations).toBeGreaterThan(0);
  const energyOf = (isJob) =>
    play(four({ isJob }), "best-fit", { cpuInterference: 0.4 }).metrics.energy;
  expect(energyOf(true) / energyOf(false)).toBeCloseTo(0.94 * (1 + 0.4 * 0.705), 1);
});

test("a host is emptied once its guests fit elsewhere, at the cost of a pause", () => {
  const drafts = [
    { demand: 0.6, duration: 5 },
    { demand: 0.6 },
    { demand: 0.5, duration: 5 },
    { demand: 0.3 },
  ];
  const { metrics } = play(drafts, "best-fit", { hosts: 3 });
  expect(metrics.migrations).toBe(1);
  expect(metrics.hostsOn).toBeCloseTo((5 * 3 + 5 * 2 + 50) / 60);
  expect(metrics.violations).toBeCloseTo(1 / 130);
  expect(play(drafts, "best-fit", { hosts: 3, pause: 150 }).metrics.performance).toBeCloseTo(
    1 - 2.5 / 130,
    6,
  );
});

const anyMachines = fc.array(
  fc.record({
    arrival: fc.nat(30),
    duration: fc.integer({ min: 1, max: 40 }),
    kind: fc.nat(1),
    demand: fc.nat(9).map((tenths) => tenths / 10),
    memory: fc.nat(6).map((tenths) => tenths / 10),
  }),
  { minLength: 1, maxLength: 20 },
);

test("a host's need is the sum of its guests', and a newcomer adds what was foreseen", () => {
  fc.assert(
    fc.property(anyMachines, (machines) => {
      const crowd = new HostDemand();
      let foreseen = 0;
      for (const { kind, demand } of machines) {
        foreseen += crowd.increase(kind, demand, TRUTH);
        crowd.add(kind, demand);
      }
      const factorOf = (own) =>
        1 +
        sum(machines, (other) => (other === own ? 0 : TRUTH[own.kind + other.kind] * other.demand));
      const need = sum(machines, (each) => each.demand * factorOf(each));
      expect([crowd.need(TRUTH), foreseen]).toEqual([expect.closeTo(need), expect.closeTo(need)]);
    }),
    SEEDED,
  );
});

test("no host gives more CPU or memory than it has, and every machine lives out its time", () => {
  fc.assert(
    fc.property(anyMachines, fc.constantFrom(...PLACERS), (drafts, { id }) => {
      drafts.sort((a, b) => a.arrival - b.arrival);
      const lived = drafts.map(() => 0);
      let fullest = 0;
      const observer = {
        host(_step, _index, used, { guests }) {
          fullest = Math.max(
            fullest,
            used,
            sum(guests, ({ machine }) => machine.memory),
          );
        },
        guest: (_, { index }) => lived[index]++,
      };
      play(drafts, id, { hosts: 4, observer });
      expect(fullest).toBeLessThan(1 + 1e-6);
      expect(lived).toEqual(drafts.map(({ duration }) => duration));
    }),
    SEEDED,
  );
});

test("each day of a series is a machine, whose use is its demand", async () => {
  const workspace = await seriesOf({
    cpu_percent: Array.from({ length: 576 }, (_, i) => (i < 288 ? 20 : 40)),
  });
  const { values } = (await run(workspace, "consolidation", { size: 0.5, network: 0, pause: 0 }))
    .result;
  expect(values.energy).toBeCloseTo((24 * (175 + 75 * (0.3 + 2 * 0.1 * 0.1 * 0.2))) / 1000);
});
