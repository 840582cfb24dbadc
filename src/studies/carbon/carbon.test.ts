import { range, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { asInput } from "../../project/recipes";
import { Workspace } from "../../project/workspace";
import { read, run, SEEDED, workspaceOf } from "../../testing/traces";
import { Intensity } from "./intensity";
import { aligned, regionSeries } from "./series";
import { gramsOf, shift } from "./shifting";
import { bestSites, greedySites, totalWith } from "./sites";

const HOUR = 3600;

function regionOf(values, processors = Infinity) {
  const truth = new Intensity(Float64Array.from(values));
  return { truth, forecast: truth, kilowatts: 1, processors, transfer: 0 };
}

const totalOf = (tasks, regions, flexibility) =>
  sum(shift(tasks, regions, flexibility), ({ region, pieces }, i) =>
    gramsOf(tasks[i], regions[region], pieces),
  );

test("a two-hour job emits 500 g at once, 270 g from hour 3, and 220 g if it may be interrupted", () => {
  const [tasks, regions] = [
    [{ submit: 0, runtime: 2 * HOUR, width: 1 }],
    [regionOf([400, 100, 300, 120, 150, 500])],
  ];
  const slack = 4 * HOUR;
  expect(
    [{ slack: 0 }, { slack }, { slack, canInterrupt: true }].map((flexibility) =>
      totalOf(tasks, regions, flexibility),
    ),
  ).toEqual([500, 270, 220]);
  expect(shift(tasks, regions, { slack })[0].pieces).toEqual([[3 * HOUR, 5 * HOUR]]);
});

test("ties go to home and then to the earliest, a transfer counts, and a full home makes a miss", () => {
  const task = { submit: 0, runtime: HOUR, width: 1 };
  const flexibility = { slack: HOUR / 2, canMove: true };
  const where = (tasks, regions) =>
    shift(tasks, regions, flexibility).map(({ region, pieces, isMiss }) => [
      region,
      pieces[0][0],
      isMiss,
    ]);
  expect(where([task], [regionOf([100]), regionOf([100])])).toEqual([[0, 0, undefined]]);
  expect(where([task], [regionOf([100]), { ...regionOf([50]), transfer: 60 }])).toEqual([
    [0, 0, undefined],
  ]);
  expect(where([task, task, task], [regionOf([100], 1), regionOf([50], 1)])).toEqual([
    [1, 0, undefined],
    [0, 0, undefined],
    [0, HOUR, true],
  ]);
});

const quarters = (min, max) => fc.integer({ min, max }).map((count) => count * 900);
const anyTasks = fc
  .array(
    fc.record({
      submit: quarters(0, 20),
      runtime: quarters(1, 12),
      width: fc.integer({ min: 1, max: 3 }),
    }),
    { minLength: 1, maxLength: 12 },
  )
  .map((tasks) => tasks.sort((a, b) => a.submit - b.submit));
const anyCurves = fc.array(fc.array(fc.nat(500), { minLength: 6, maxLength: 24 }), {
  minLength: 2,
  maxLength: 3,
});

test("with room and a perfect forecast, each job has the best of all starts, so more slack or regions never hurt", () => {
  fc.assert(
    fc.property(anyTasks, anyCurves, quarters(0, 16), (tasks, curves, slack) => {
      const regions = curves.map((values) => regionOf(values));
      const gramsAt = ({ runtime, width }, values, start) =>
        sum(
          range(start, start + runtime, 900),
          (time) => (width * values[Math.floor(time / HOUR) % values.length]) / 4,
        );
      const best = (task) =>
        Math.min(
          ...curves.flatMap((values) =>
            range(task.submit, task.submit + slack + 1, 900).map((start) =>
              gramsAt(task, values, start),
            ),
          ),
        );
      const total = totalOf(tasks, regions, { slack, canMove: true });
      expect(total).toBeCloseTo(sum(tasks, best), 5);
      expect(total).toBeLessThan(
        Math.min(
          totalOf(tasks, regions, { slack }),
          totalOf(tasks, regions, { slack: 0, canMove: true }),
        ) + 1e-5,
      );
      expect(totalOf(tasks, regions, { slack, canMove: true, canInterrupt: true })).toBeLessThan(
        total + 1e-5,
      );
    }),
    SEEDED,
  );
});

test("no region is overfull, every job runs in full, and only a miss ends past its slack", () => {
  fc.assert(
    fc.property(
      anyTasks,
      anyCurves,
      quarters(0, 16),
      fc.boolean(),
      (tasks, curves, slack, interrupts) => {
        const placements = shift(
          tasks,
          curves.map((values) => regionOf(values, 3)),
          { slack, canInterrupt: interrupts, canMove: true },
        );
        const heldAt = (region, time) =>
          sum(placements, (each, i) =>
            each.region === region && each.pieces.some(([from, to]) => from <= time && time < to)
              ? tasks[i].width
              : 0,
          );
        for (const [i, { region, pieces, isMiss = false }] of placements.entries()) {
          const { submit, runtime } = tasks[i];
          expect(sum(pieces, ([from, to]) => to - from)).toBe(runtime);
          expect([pieces[0][0] >= submit, pieces.at(-1)[1] > submit + slack + runtime]).toEqual([
            true,
            isMiss,
          ]);
          expect(Math.max(...pieces.map(([from]) => heldAt(region, from)))).toBeLessThanOrEqual(3);
        }
      },
    ),
    SEEDED,
  );
});

test("sites chosen in turn save at least 1 − 1/e of what the best do", () => {
  const column = fc.array(fc.nat(100), { minLength: 8, maxLength: 8 });
  fc.assert(
    fc.property(
      fc.array(column, { minLength: 6, maxLength: 6 }),
      fc.integer({ min: 1, max: 3 }),
      (grams, count) => {
        const [home, greedy] = [[], greedySites(grams, count)].map((sites) =>
          totalWith(grams, sites),
        );
        const best = bestSites(grams, count).grams;
        expect(best).toBeLessThanOrEqual(greedy);
        expect(home - greedy).toBeGreaterThanOrEqual(0.632 * (home - best));
      },
    ),
    { ...SEEDED, numRuns: 1000 },
  );
});

/** Half-hourly from 1 January 2020, with each hour's mean its own number. */
async function seriesOf(days, { heading = "Carbon Intensity", gap = 0 } = {}) {
  const rows = range(48 * days).map(
    (i) =>
      `${new Date(1_577_836_800_000 + i * 1_800_000).toISOString()},${(i >> 1) + (i % 2 ? 0.5 : -0.5) + 1}`,
  );
  return {
    ...asInput(
      new Workspace(await read(`Time,${heading}\n${rows.toSpliced(4, 48 * gap).join("\n")}\n`)),
      "intensity",
    ),
    title: "de.csv.gz",
  };
}

test("a series is used on the trace's own dates, or else moved by whole weeks to its season, weekday and local hour", async () => {
  const [year] = regionSeries([await seriesOf(366)]);
  const [fortnight] = regionSeries([await seriesOf(14)]);
  const matchOf = (series, iso, zone, hours = 48) =>
    aligned(series, { origin: Date.parse(iso) / 1000, zone }, 0, hours);
  expect(matchOf(year, "2020-01-02T00:00Z", "Asia/Tokyo")).toMatchObject({
    how: "covers the trace's own dates",
    hourly: { 0: 25, 47: 72 },
  });
  expect(matchOf(year, "1996-07-01T13:00Z", "America/New_York").how).toBe(
    "is moved by whole weeks, so that the trace's 1996-07-01 09:00 is its 2020-06-29 09:00",
  );
  const { how, hourly } = matchOf(fortnight, "1996-07-01T09:00Z", "UTC", 400);
  expect(how).toMatch(
    /does not cover that time of year.* is its 2020-01-(06|13) 09:00.*repeats every 14 d/,
  );
  expect(hourly[336]).toBe(hourly[0]);
});

test("emissions are power × PUE × intensity, and an unknown home is named", async () => {
  const workspace = await workspaceOf(
    [{ runtime: 7200, processors: 100 }],
    "; UnixStartTime: 1577836800\n; TimeZoneString: UTC\n",
  );
  const inputs = [await seriesOf(14)];
  const emissionsWith = async (given) =>
    (await run(workspace, "carbon", given, inputs)).result.values.baselineEmissions;
  expect(await emissionsWith({})).toBeCloseTo((1.3 * (1 + 2)) / 1000, 9);
  expect(await emissionsWith({ regions: '[{"name": "DE", "pue": 2}]' })).toBeCloseTo(
    (2 * (1 + 2)) / 1000,
    9,
  );
  await expect(emissionsWith({ home: "fr" })).rejects.toThrow(
    "There is no region called fr. The regions are de.",
  );
  await expect(emissionsWith({ capacity: 0.5 })).rejects.toThrow(
    "Job 1 needs 100 processors, and the home region, de, has 50",
  );
});

test.each([
  ["Carbon Intensity gCO₂eq/kWh (LCA)", 1],
  ["Intensity (kg/kWh)", 1000],
  ["Intensity (kg CO2e/MWh)", 1],
  ["tco2_per_mwh", 1000],
  ["MOER (lbs/MWh)", 0.4536],
])("the unit in %s is converted", async (heading, first) => {
  expect(regionSeries([await seriesOf(2, { heading })])[0].values[0]).toBeCloseTo(first, 3);
});

test("jobs that fall into a gap of the series are refused, and a short gap is counted", async () => {
  const [series] = regionSeries([await seriesOf(30, { gap: 2 })]);
  const matchOf = (hours) => aligned(series, { origin: 1_577_836_800, zone: "UTC" }, 0, hours);
  expect(() => matchOf(60)).toThrow("de has no sample for 48 of the 60 hours");
  expect(matchOf(200).how).toContain("48 hours with no sample");
});
