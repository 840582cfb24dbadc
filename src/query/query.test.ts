import { range, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inTurns } from "../math/cache";
import { distributionOf, quantileOf, shareAtMost, twoSampleKs } from "../math/distribution";
import { seededRandom } from "../math/random";
import { quantile } from "../math/statistics";
import { SEEDED } from "../testing/traces";
import { lastInEachBin, sumOf, sumsBy, tallyOf, tallyOfPart, valuesIn } from "./aggregates";
import { comparedDistributions } from "./distances";
import { gapBefore, gapsOf } from "./gaps";
import { quantilesBy } from "./quantiles";
import { amongRows, complementOf, endsOf, inSlices, rowSetOf, unsliced, within } from "./row-set";

const [SLICES, BINS] = [6, 4];
const SHARES = [0, 0.5, 0.95, 1];
// Quarters add up exactly in any order.
const value = fc.oneof(
  fc.constantFrom(NaN, 0, -3, 3600),
  fc.integer({ min: 1000, max: 1100 }),
  fc.integer({ min: -50, max: 4e6 }).map((quarters) => quarters / 4),
);
const item = fc.record({
  slice: fc.integer({ min: -1, max: SLICES - 1 }),
  bin: fc.integer({ min: -1, max: BINS - 1 }),
  isKept: fc.boolean(),
  value,
});
const items = fc.array(item, { maxLength: 200, size: "max" });
const known = (some) => some.map((each) => each.value).filter((each) => !Number.isNaN(each));

/** What the engine says of a set, and what plain loops over its items do. */
function expectAnswers(rows, all, isIn, columns = columnsOf(all)) {
  const { bins, values } = columns;
  const chosen = range(all.length).filter((row) => isIn(all[row]));
  const own = chosen.map((row) => all[row]);
  const byBin = range(BINS).map((bin) => own.filter((each) => each.bin === bin));
  const sums = (some) => ({
    count: known(some).length,
    sum: known(some).length ? sum(known(some)) : NaN,
  });
  expect({
    count: rows.count,
    mask: all.map((_, row) => +rows.has(row)),
    ends: endsOf(rows, all.length),
    first: [...rows.first(3)],
    lastFirst: [...rows.first(3, Uint32Array.from(all.keys()).reverse())],
    values: [...valuesIn(rows, values, 5)],
    sum: sumOf(rows, values),
    counts: [...tallyOf(rows, bins, BINS)],
    sums: sumsBy(rows, bins, BINS, values),
    last: [...lastInEachBin(rows, bins, BINS)],
    quantiles: quantilesBy(rows, values, SHARES, bins, BINS).map(({ quantiles }) => quantiles),
  }).toMatchObject({
    count: own.length,
    mask: all.map((each) => Number(isIn(each))),
    ends: chosen.length ? [chosen[0], chosen.at(-1)] : [],
    first: chosen.slice(0, 3),
    lastFirst: chosen.toReversed().slice(0, 3),
    values: known(own).slice(0, 5),
    sum: sums(own),
    counts: byBin.map(({ length }) => length),
    sums: byBin.map(sums),
    last: range(BINS).map((bin) => chosen.findLast((row) => all[row].bin === bin) ?? -1),
    quantiles: byBin.map((some) =>
      SHARES.map((share) => quantile(Float64Array.from(known(some)), share)),
    ),
  });
}

const columnsOf = (all) => ({
  sliceOf: Int8Array.from(all, ({ slice }) => slice),
  bins: Int16Array.from(all, ({ bin }) => bin),
  values: Float64Array.from(all, ({ value }) => value),
  kept: rowSetOf(Uint8Array.from(all, ({ isKept }) => isKept)),
});

test("every kind of set answers as a pass over its items does", () => {
  const moves = fc.array(fc.uniqueArray(fc.nat(SLICES - 1)), { minLength: 1, maxLength: 2 });
  fc.assert(
    fc.property(items, moves, (all, choices) => {
      const columns = columnsOf(all);
      const { sliceOf, kept } = columns;
      const odd = Uint32Array.from(range(1, all.length, 2));
      for (const wanted of choices) {
        const brushed = inSlices(sliceOf, SLICES, wanted);
        const isBrushed = ({ slice }) => wanted.includes(slice);
        const isBoth = (each) => isBrushed(each) && each.isKept;
        expectAnswers(brushed, all, isBrushed, columns);
        expectAnswers(unsliced(brushed), all, isBrushed, columns);
        expectAnswers(within(brushed, kept), all, isBoth, columns);
        expectAnswers(complementOf(within(brushed, kept)), all, (each) => !isBoth(each), columns);
        expectAnswers(
          within(complementOf(brushed), kept),
          all,
          (each) => !isBrushed(each) && each.isKept,
          columns,
        );
        for (const isComplement of [false, true]) {
          const inPart = all.filter((each, row) => isBrushed(each) && row % 2 !== +isComplement);
          expect([
            ...tallyOfPart(brushed, columns.bins, BINS, { members: odd, isComplement }),
          ]).toEqual(range(BINS).map((bin) => inPart.filter((each) => each.bin === bin).length));
        }
        expectAnswers(
          amongRows(brushed, odd),
          Array.from(odd, (row) => all[row]),
          isBrushed,
        );
      }
    }),
    { ...SEEDED, numRuns: 40 },
  );
});

test("a brush that moves to and fro over many rows leaves nothing behind", () => {
  const [random, count, slices, bins] = [seededRandom(1), 100_000, 50, 30_000];
  const draw = (most) =>
    Int16Array.from({ length: count }, () => Math.floor(random() * (most + 1)) - 1);
  const [sliceOf, binOf] = [draw(slices), draw(bins)];
  const weights = Float64Array.from({ length: count }, () => 10 ** (6 * random()));
  for (const [from, to] of [
    [0, 40],
    [0, 41],
    [2, 41],
    [3, 38],
    [3, 50],
    [20, 21],
  ]) {
    const rows = inSlices(sliceOf, slices, range(from, to));
    const [fast, plain] = [rows, unsliced(rows)].map((each) => tallyOf(each, binOf, bins, weights));
    expect(fast.findIndex((total, bin) => Math.abs(total - plain[bin]) > 1e-9 * plain[bin])).toBe(
      -1,
    );
    const counts = [rows, unsliced(rows)].map((each) => tallyOf(each, binOf, bins).join());
    expect(counts[0] === counts[1]).toBe(true);
  }
});

test("a cube that is broken off between its parts, for another brush, gives each its own totals", async () => {
  const [count, slices, bins] = [60_000, 300, 20_000];
  const sliceOf = Int16Array.from({ length: count }, (_, row) => row % slices);
  const binOf = Int16Array.from({ length: count }, (_, row) => (row * 7) % bins);
  const brushes = [range(0, 250), range(40, 300)].map((some) => inSlices(sliceOf, slices, some));
  let starts = 0;
  const tally = (rows) => {
    starts++;
    return tallyOf(rows, binOf, bins).join();
  };
  const found = await Promise.all(brushes.map((rows) => inTurns(() => tally(rows), undefined, 0)));
  expect(starts).toBeGreaterThan(brushes.length);
  expect(brushes.map((rows, i) => tally(unsliced(rows)) === found[i])).toEqual([true, true]);
});

test("distances and quantiles from buckets are those of all the values", () => {
  function exact(values) {
    const distinct = Float64Array.from(new Set(values)).sort();
    return distributionOf(
      distinct,
      distinct.map((each) => values.filter((other) => other === each).length),
    );
  }
  function facts([a, b]) {
    const { distance, at } = twoSampleKs(a, b);
    return [
      distance,
      at,
      [a, b].map((each) => [
        shareAtMost(each, at),
        SHARES.slice(1, 3).map((share) => quantileOf(each, share)),
      ]),
    ];
  }
  fc.assert(
    fc.property(items, (all) => {
      const { values, kept } = columnsOf(all);
      const sides = [true, false].map((wanted) =>
        known(all.filter(({ isKept }) => isKept === wanted)),
      );
      fc.pre(sides.every(({ length }) => length > 0));
      const found = comparedDistributions(
        [
          [kept, values],
          [complementOf(kept), values],
        ],
        [0.5, 0.95],
      );
      expect(facts(found)).toEqual(facts(sides.map(exact)));
    }),
    SEEDED,
  );
});

test("gaps are between the consecutive rows of a set, across blocks", () => {
  const random = seededRandom(2);
  const steps = [0, 1, 7, 0.5, 20_000];
  let now = 0;
  const times = Float64Array.from(
    { length: 20_000 },
    () => (now += steps[Math.floor(random() * 5)]),
  ).fill(NaN, 0, 9);
  const weights = times.map(() => Math.floor(random() * 9));
  const rows = rowSetOf(Uint8Array.from(times, () => random() < 0.3));
  const chosen = [...rows.first(Infinity)].filter((row) => row >= 9);
  const gaps = chosen.slice(1).map((row, i) => [times[row] - times[chosen[i]], row]);
  const totals = (pairs) =>
    pairs.reduce((by, [gap, amount]) => by.set(gap, (by.get(gap) ?? 0) + amount), new Map());
  for (const given of [undefined, weights]) {
    const { values, amounts } = gapsOf(rows, times, given);
    expect(totals(Array.from(values, (gap, i) => [gap, amounts[i]]))).toEqual(
      totals(gaps.map(([gap, row]) => [gap, given?.[row] ?? 1])),
    );
  }
  expect(chosen.map((row) => gapBefore(row, rows, times))).toEqual([
    NaN,
    ...gaps.map(([gap]) => gap),
  ]);
});
