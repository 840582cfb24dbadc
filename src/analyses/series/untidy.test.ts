import fc from "fast-check";
import { expect, test } from "vitest";
import { presentView } from "../../project/presenting";
import { drawingSvg } from "../../render/print/svg";
import { inFull } from "../../testing/effort";
import { layoutOf, pinned } from "../../testing/pins";
import { seriesOf } from "../../testing/series";
import { anySeries, expectFairRefusal } from "../../testing/small-inputs";
import { run, SEEDED } from "../../testing/traces";

test.each([
  ["series-forecast", { epochs: 1 }],
  ["host-task", { capacity: 10 }],
])("%s gives numbers and figures for any series, or says what it lacks", async (id, parameters) => {
  let drawn = 0;
  await fc.assert(
    fc.asyncProperty(anySeries, async (measures) => {
      const workspace = await seriesOf(measures);
      const { result } = await run(workspace, id, parameters).catch((error) => {
        expectFairRefusal(error, measures);
        return {};
      });
      if (!result) return;
      const cells = result.tables.flatMap(({ rows }) => rows.flatMap(Object.values));
      const texts = [[...cells, ...result.notes].map(String).join()];
      for (const figure of (await presentView(workspace, id, {}, [], { sizes: {} })).figures) {
        const { drawing, typeface } = await layoutOf(workspace, pinned(workspace, id, figure.id));
        texts.push(drawingSvg(drawing, typeface));
      }
      expect(texts.join()).not.toMatch(/NaN|Infinity|undefined/);
      drawn++;
    }),
    { ...SEEDED, numRuns: inFull(25, 8) },
  );
  expect(drawn).toBeGreaterThan(inFull(10, 1));
});
