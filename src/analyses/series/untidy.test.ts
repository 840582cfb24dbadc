import fc from "fast-check";
import { expect, test } from "vitest";
import { presentView } from "../../project/presenting";
import { drawingSvg } from "../../render/print/svg";
import { pinned, proofOf } from "../../testing/pins";
import { seriesOf, simulated } from "../../testing/series";
import { run, SEEDED } from "../../testing/traces";

const SHAPES = [
  () => 0,
  () => 1e12,
  (_, i) => i,
  (_, i) => i % 2,
  (_, i) => (i > 150 ? 1e-9 : 0),
  (_, __, noise) => noise,
  (_, __, noise) => (noise > 2 ? 1e6 : 0),
  (_, __, noise) => Math.abs(noise),
];

/** Constants, ramps and spikes, of any length, with a gap and empty cells. */
const anySeries = fc
  .record({
    length: fc.integer({ min: 3, max: 320 }),
    step: fc.constantFrom(0.5, 300, 4321, 86_400),
    shapes: fc.array(fc.constantFrom(...SHAPES), { minLength: 2, maxLength: 2 }),
    gap: fc.tuple(fc.nat(320), fc.nat(100)),
    empty: fc.tuple(fc.integer({ min: 1, max: 320 }), fc.nat(100)),
  })
  .map(({ length, step, shapes, gap, empty }) => {
    const [load, memory] = shapes.map((shape) =>
      Array.from(simulated(length, shape), (value, i) =>
        i >= empty[0] && i < empty[0] + empty[1] ? "" : value,
      ),
    );
    const timestamp = load.map((_, i) => step * (i < gap[0] ? i : i + gap[1]));
    return { timestamp, load, memory };
  });

test.each([
  ["series-forecast", { epochs: 1 }],
  ["host-task", { capacity: 10 }],
])("%s gives numbers and figures for any series, or says what it lacks", async (id, parameters) => {
  let drawn = 0;
  await fc.assert(
    fc.asyncProperty(anySeries, async (measures) => {
      const workspace = await seriesOf(measures);
      const { result, message, name } = await run(workspace, id, parameters).catch(
        (error) => error,
      );
      if (!result) return void expect(`${name}: ${message}`).toMatch(/^InputError(?!.*NaN)/);
      const cells = result.tables.flatMap(({ rows }) => rows.flatMap(Object.values));
      const texts = [[...cells, ...result.notes].map(String).join()];
      for (const figure of (await presentView(workspace, id, {}, [], { sizes: {} })).figures) {
        const { drawing, typeface } = await proofOf(workspace, pinned(workspace, id, figure.id));
        texts.push(drawingSvg(drawing, typeface));
      }
      expect(texts.join()).not.toMatch(/NaN|Infinity|undefined/);
      drawn++;
    }),
    { ...SEEDED, numRuns: 25 },
  );
  expect(drawn).toBeGreaterThan(10);
});
