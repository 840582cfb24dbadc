import fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED } from "../testing/traces";
import { rowSetOf } from "./row-set";
import { Slices } from "./slices";

const [SLICES, BINS] = [6, 4];
const value = fc.oneof(
  fc.constantFrom(NaN, 0, -0, -3, 3600),
  fc.integer({ min: 1000, max: 1100 }),
  fc.integer({ min: -50, max: 4e6 }).map((quarters) => quarters / 4),
);
const item = fc.record({
  slice: fc.integer({ min: -1, max: SLICES - 1 }),
  bin: fc.integer({ min: -1, max: BINS - 1 }),
  isKept: fc.boolean(),
  value,
});

test("a choice of slices answers as a pass over its items does", () => {
  const wantedSlices = fc.uniqueArray(fc.nat(SLICES - 1));
  const choices = fc.array(wantedSlices, { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(fc.array(item, { maxLength: 80, size: "max" }), choices, (items, moves) => {
      const [sliceOf, bins] = ["slice", "bin"].map((key) => Int32Array.from(items, (i) => i[key]));
      const values = Float64Array.from(items, (each) => each.value);
      const backwards = Uint32Array.from(items.keys()).reverse();
      const kept = Uint8Array.from(items, ({ isKept }) => isKept);
      const slices = new Slices(sliceOf, SLICES).within(kept);
      const answers = (rowSet) => ({
        mask: rowSet.mask,
        count: rowSet.count,
        first: [rowSet.first(3), rowSet.first(100, backwards)],
        sum: [rowSet.sum(values).count, rowSet.sum(values).sum],
        quantiles: rowSet.quantiles(values, [0, 0.5, 0.95, 1]).map((each) => each + 0),
        tallies: [rowSet.tally(bins, BINS), rowSet.tally(bins, BINS, values)],
      });
      for (const wanted of moves) {
        const mask = Uint8Array.from(
          items,
          ({ slice, isKept }) => isKept && wanted.includes(slice),
        );
        expect(answers(slices.choose(wanted))).toEqual(answers(rowSetOf(mask)));
      }
    }),
    SEEDED,
  );
});
