import { range } from "d3-array";
import { randomLogNormal } from "d3-random";
import { expect, test } from "vitest";
import { seededRandom } from "../../math/random";
import { cells, run, workspaceOf } from "../../testing/traces";
import { findShifts, segmentsOf } from "./shifts";

const DAY = 86_400;

function runtimes(...stretches) {
  const noise = randomLogNormal.source(seededRandom(3))(0, 0.3);
  return Float64Array.from(
    stretches.flatMap(([count, median]) => range(count).map(() => Math.ceil(median * noise()))),
  );
}

test.each([
  [
    "a large, sustained change",
    [
      [60, 100],
      [40, 2000],
    ],
    [60],
  ],
  [
    "a change and its undoing",
    [
      [40, 900],
      [20, 30],
      [40, 900],
    ],
    [40, 60],
  ],
  [
    "a change deep in a long class",
    [
      [30_000, 100],
      [200, 900],
    ],
    [30_000],
  ],
  [
    "a change of less than a factor of two",
    [
      [200, 100],
      [200, 170],
    ],
    [],
  ],
  [
    "a blip",
    [
      [60, 100],
      [4, 9000],
      [60, 100],
    ],
    [],
  ],
  [
    "a class of under 30 jobs",
    [
      [14, 10],
      [15, 9000],
    ],
    [],
  ],
])("%s", (_, stretches, shifts) => {
  expect(findShifts(segmentsOf(runtimes(...stretches))).map(({ from }) => from)).toEqual(shifts);
});

test("shifts are ranked, marked on their first job, and a pick selects the jobs after", async () => {
  const user = (user, before, after) =>
    range(40).map((i) => ({ user, submit: i, runtime: i < 20 ? before : after }));
  const workspace = await workspaceOf([...user(1, 100, 300), ...user(2, 6000, 60)]);
  const { values, tables } = (await run(workspace, "anomalies")).result;
  expect(values).toEqual({ shifts: 2, flurries: 0, outliers: 0, gaps: 0 });
  expect(tables[0].rows).toMatchObject([
    { class: "2", id: 61, factor: 0.01, jobs: 20 },
    { class: "1", id: 21, factor: 3, jobs: 20 },
  ]);
  expect(cells(workspace.jobs, "shift").filter(Boolean)).toEqual([3, 0.01]);

  const shown = await workspace.present("anomalies", {}, [], { sizes: {} });
  const { mask } = workspace.select([
    { source: "class", expression: shown.tables[0].picks.expressions[0] },
  ]).selection;
  expect(cells(workspace.jobs, "id").filter((_, job) => mask[job])).toEqual(range(61, 81));
  const groups = await workspace.present("groups", {}, [], { sizes: {} });
  expect(groups.figures[3].layers.at(-1)).toMatchObject({ kind: "markers", marks: [{ x: 20.5 }] });
});

test("a user's consecutive hot days are one flurry", async () => {
  const day = (day, user, count) =>
    range(count).map((i) => ({ submit: day * DAY + i, user, runtime: 5 }));
  const usual = range(20).flatMap((i) => day(i, 1, 10));
  const workspace = await workspaceOf([
    ...usual,
    ...day(3, 2, 100),
    ...day(4, 2, 150),
    ...day(9, 2, 120),
    ...day(12, 3, 99),
  ]);
  const { tables } = (await run(workspace, "anomalies")).result;
  expect(tables[1].rows).toMatchObject([
    { user: "2", from: 3 * DAY, jobs: 250 },
    { user: "2", from: 9 * DAY, jobs: 120 },
  ]);
});
