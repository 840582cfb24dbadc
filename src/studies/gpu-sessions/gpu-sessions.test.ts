import { sum } from "d3-array";
import { randomExponential, randomLogNormal } from "d3-random";
import fc from "fast-check";
import { expect, test } from "vitest";
import { resolveParameters } from "../../contracts/parameters";
import { seededRandom } from "../../math/random";
import { run, SEEDED, workspaceOf } from "../../testing/traces";
import { admissionRules, admit, overloadChance, rejectedOf } from "./admission";
import { gpuSessions } from "./declaration";
import { qualityAt, rateLevel, render } from "./rendering";
import { simulate } from "./study";

const KINDS = [
  { name: "light", cost: 5, rate: 60, memory: 2 },
  { name: "medium", cost: 10, rate: 30, memory: 4 },
  { name: "heavy", cost: 20, rate: 30, memory: 6 },
];
const USUAL = resolveParameters(gpuSessions.declaration, { gpus: 2 });
const RULES = admissionRules(0.05, 1 / 3);

test("sessions that aim at 30, 60 and 60 frames get 30, 35 and 35", () => {
  const kinds = [30, 60, 60].map((rate) => ({ cost: 10, rate }));
  expect(rateLevel(kinds)).toBe(35);
  expect(kinds.map((kind) => qualityAt(35, kind, 10))).toEqual(
    [1, 0.699, 0.699].map((each) => expect.closeTo(each, 3)),
  );
});

test("the chance of overload counts the states that exceed the GPU", () => {
  const [light, , heavy] = KINDS;
  expect(overloadChance([heavy, heavy], 1 / 3)).toBeCloseTo(1 / 9);
  expect(overloadChance([light, light, heavy], 1 / 3)).toBeCloseTo(1 / 27);
});

test("dedicated GPUs reject as Erlang's formula says", () => {
  const random = seededRandom(1);
  const [gap, length] = [
    randomExponential.source(random)(2),
    randomLogNormal.source(random)(-0.5, 1),
  ];
  let start = 0;
  const sessions = Array.from({ length: 60_000 }, () => {
    start += gap();
    return { start, end: start + length(), kind: KINDS[0] };
  });
  expect(rejectedOf(admit(sessions, RULES.dedicated, { ...USUAL, gpus: 4 }))).toBeCloseTo(
    0.0952,
    2,
  );
});

const anySessions = fc.array(
  fc
    .record({
      start: fc.nat(600),
      length: fc.integer({ min: 1, max: 900 }),
      kind: fc.constantFrom(...KINDS),
      seed: fc.nat(999),
    })
    .map((session) => ({ ...session, end: session.start + session.length })),
  { minLength: 1, maxLength: 25 },
);

test("under peak admission quality is always 1", () => {
  fc.assert(
    fc.property(anySessions, (sessions) => {
      const { metrics } = simulate(sessions, { admits: RULES.peak, pool: USUAL }, USUAL);
      expect([metrics.quality, metrics.poorTime]).toEqual([expect.closeTo(1, 9), 0]);
    }),
    SEEDED,
  );
});

test("no GPU holds more memory, or renders for longer, than it has", () => {
  fc.assert(
    fc.property(anySessions, fc.constantFrom("pack", "spread"), (sessions, placement) => {
      const places = admit(sessions, RULES.bestEffort, { ...USUAL, placement });
      const own = sessions.filter((_, i) => places[i] === 0);
      const memoryAt = (time) =>
        sum(own, ({ start, end, kind }) => (start <= time && time < end ? kind.memory : 0));
      const milliseconds = new Map();
      render(own, USUAL, (i, from, _, frames) =>
        milliseconds.set(from, (milliseconds.get(from) ?? 0) + frames * own[i].kind.cost),
      );
      expect(Math.max(...own.map(({ start }) => memoryAt(start)))).toBeLessThanOrEqual(16);
      expect(Math.max(0, ...milliseconds.values())).toBeLessThan(1000.001);
    }),
    SEEDED,
  );
});

test("a session larger than a GPU is named", async () => {
  await expect(
    run(await workspaceOf([{ runtime: 5 }]), "gpu-sessions", { gpuMemory: 5 }),
  ).rejects.toThrow("A heavy session needs 6 GB, and a GPU has 5 GB");
});
