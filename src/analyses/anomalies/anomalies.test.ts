import { range } from "d3-array";
import { randomLogNormal } from "d3-random";
import { describe, expect, test } from "vitest";
import { findChanges } from "../../engines/detection/shifts";
import { movedExtent, readBrush, writeBrush } from "../../figures/brush";
import { columnsUsed } from "../../figures/figure";
import { seededRandom } from "../../math/random";
import { presentView } from "../../project/presenting";
import { layoutOf, pinned } from "../../testing/pins";
import { cells, rule, run, STOCKHOLM, workspaceOf } from "../../testing/traces";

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
      [30, 30],
      [40, 900],
    ],
    [40, 70],
  ],
  [
    "a short batch of other jobs",
    [
      [200, 900],
      [20, 30],
      [200, 900],
    ],
    [],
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
  expect(findChanges(runtimes(...stretches), "lasting").shifts.map(({ from }) => from)).toEqual(
    shifts,
  );
});

test("shifts are ranked, marked on their first job, and a pick selects the jobs after", async () => {
  const user = (user, before, after) =>
    range(40).map((i) => ({ user, submit: i, runtime: i < 20 ? before : after }));
  const workspace = await workspaceOf([...user(1, 100, 300), ...user(2, 6000, 60)]);
  const { values, tables } = (await run(workspace, "anomalies")).result;
  expect(values).toMatchObject({ shifts: 2, flurries: 0, outliers: 0, gaps: 0, outages: NaN });
  expect(tables[1].rows).toMatchObject([
    { class: "2", id: 61, factor: 0.01, jobs: 20 },
    { class: "1", id: 21, factor: 3, jobs: 20 },
  ]);
  expect(cells(workspace.jobs, "shift").filter(Boolean)).toEqual([3, 0.01]);

  const shown = await presentView(workspace, "anomalies", {}, [], { sizes: {} });
  const picked = workspace
    .select([{ source: "class", expression: shown.tables[0].picks.expressions[0] }])
    .selection.rows();
  expect(cells(workspace.jobs, "id").filter((_, job) => picked.has(job))).toEqual(range(21, 41));
  const groups = await presentView(workspace, "groups", {}, [], { sizes: {} });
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
  expect(tables[2].rows).toMatchObject([
    { user: "2", from: 3 * DAY, jobs: 250 },
    { user: "2", from: 9 * DAY, jobs: 120 },
  ]);
});

/** A steady user with one outlier and a shift, a flurry from another, and then a long silence. */
const EVENTFUL = [
  ...range(400).map((i) => ({
    submit: 3600 * i + (i >= 390 ? 9 * DAY : 0),
    user: 1,
    runtime: i === 50 ? 90_000 : i < 200 ? 240 : 10_800,
  })),
  ...range(900).map((i) => ({ submit: 3 * DAY + 1 + i, user: 2, runtime: 5 })),
];

test("the kinds stand in one ranked list, each in a sentence", async () => {
  const { tables } = (await run(await workspaceOf(EVENTFUL, STOCKHOLM), "anomalies")).result;
  expect(tables.at(-1).rows.map(({ sentence }) => sentence)).toEqual([
    "user 2 submitted 900 jobs in 15 min from 1997-01-04 00:00. Without those jobs, the log's median run time is 2,200 times as high.",
    "The median run time of user 1's jobs went from 4 min to 3 h on 9 Jan 1997, for the next 200 jobs. Without those jobs, the log's mean run time is 93% lower.",
    "A job of user 1 ran for 25 h on 3 Jan 1997, when 4 min was usual. Without it, the log's mean run time is 3.8% lower.",
    "No job was submitted for 9 d from 17 Jan 1997.",
  ]);
});

test("a lower sensitivity finds less, and a higher one more", async () => {
  const workspace = await workspaceOf(
    range(90).map((i) => ({ submit: i, user: 1, runtime: [100, 170, 500][Math.floor(i / 30)] })),
  );
  const found = [];
  for (const sensitivity of [1, 3, 5])
    found.push((await run(workspace, "anomalies", { sensitivity })).result.values.shifts);
  expect(found).toEqual([0, 1, 2]);
});

test("a picked anomaly gets a close-up, and the effect shown is that of excluding it", async () => {
  const workspace = await workspaceOf(EVENTFUL, STOCKHOLM);
  await run(workspace, "anomalies");
  const expression = 'user == "1" && submit == "1997-01-03 02:00"';
  const { figures, tables } = await presentView(
    workspace,
    "anomalies",
    {},
    [{ source: "class", expression }],
    { sizes: {} },
  );
  expect(figures[0].layers[1].marks).toMatchObject([{ x: 50 * 3600, y: 90_000 }]);
  expect(figures[0].x.to).toBeLessThan(100 * 3600);
  workspace.setRules([rule(`!(${expression})`)]);
  const { jobs, meanRuntime } = (await run(workspace, "summary")).result.values;
  expect(tables[1].rows[1]).toMatchObject({ jobs, meanRuntime });
});

test("other views mark the anomalies, and so do their exports", async () => {
  const workspace = await workspaceOf(EVENTFUL, STOCKHOLM);
  await run(workspace, "anomalies");
  const { figures } = await presentView(workspace, "summary", {}, [], { sizes: {} });
  const marksOf = (figure) => figure.layers.at(-1).marks.map(({ note }) => note[0].slice(0, 6));
  expect(marksOf(figures[0])).toEqual(["user 2", "No job"]);
  const { panels } = await layoutOf(
    workspace,
    pinned(workspace, "summary", figures[5].id, { uses: columnsUsed(figures[5]) }),
  );
  expect(marksOf(panels[0].figure)).toEqual(["user 2", "The me", "A job ", "No job"]);
});

test("a pick selects just its jobs, and needs the run only among jobs of one second", async () => {
  const picksAmong = async (submitOf) => {
    const rows = range(80).map((i) => ({
      user: 1,
      submit: submitOf(i),
      runtime: i === 60 ? 0 : i < 40 ? 10 : 900,
    }));
    const workspace = await workspaceOf(rows);
    await run(workspace, "anomalies");
    const [expression] = (await presentView(workspace, "anomalies", {}, [], { sizes: {} }))
      .tables[0].picks.expressions;
    expect(workspace.select([{ source: "", expression }]).selection.count(0)).toBe(39);
    return expression;
  };
  expect(await picksAmong((i) => i)).toBe(
    'user == "1" && submit >= 40s && submit <= 79s && runtime > 0',
  );
  expect(await picksAmong(() => 5)).toBe(
    'user == "1" && submit == 5s && anomalies.afterShift == 1',
  );
});

describe("what is chosen", () => {
  const SHIFT = 'user == "1" && submit >= "1997-01-09 08:00" && submit <= "1997-01-26 15:00"';
  const OUTLIER = 'user == "1" && submit == "1997-01-03 02:00"';

  async function shownFor(expression, anomalyKind = "", source = "class") {
    const workspace = await workspaceOf(EVENTFUL, STOCKHOLM);
    await run(workspace, "anomalies");
    const clauses = expression ? [{ source, expression }] : [];
    const viewport = { sizes: {}, options: { anomalyKind } };
    const shown = await presentView(workspace, "anomalies", {}, clauses, viewport);
    const closeUp = shown.figures
      .find(({ id }) => id === "anomaly")
      ?.title.split(" ")
      .at(-1);
    const kinds = shown.tables[0].rows.map(({ kind }) => kind).join(" ");
    return { ...shown, workspace, closeUp, kinds };
  }

  test.each([
    ['user == "2"', "", "class", "flurry", "flurry", 900],
    ['user == "2"', "", "filter", "flurry", "flurry", 900],
    ['user == "1" && runtime > 1d', "", "class", "outlier", "outlier", 1],
    ["", "outlier", "class", "outlier", "outlier", 1],
    ['user == "1"', "shift", "class", "shift", "shift", 200],
    [`${SHIFT} || ${OUTLIER}`, "", "class", "flurry shift outlier gap", "outlier", 201],
    [`${SHIFT} || ${OUTLIER}`, "shift", "class", "shift", "shift", 200],
    [SHIFT, "", "scatter", "shift gap", "shift", 200],
  ])("under %j, kind %j and source %s", async (expression, kind, source, kinds, closeUp, jobs) => {
    const shown = await shownFor(expression, kind, source);
    expect(shown).toMatchObject({ kinds, closeUp });
    shown.workspace.setRules(shown.exclusion.rules.map(({ expression }) => rule(expression)));
    expect(shown.workspace.jobs.count).toBe(EVENTFUL.length - jobs);
    expect(shown.tables[1].rows[1].jobs).toBe(EVENTFUL.length - jobs);
  });

  test.each([
    ['user == "2"', "shift"],
    [OUTLIER, "flurry"],
  ])("is never outside the selection %s", async (expression, kind) => {
    const { closeUp, exclusion, tables } = await shownFor(expression, kind);
    expect([closeUp, exclusion, tables[1]]).toEqual([undefined, undefined, undefined]);
  });

  test("leaves the selection when it is excluded, and a class stays", async () => {
    const left = async (...given) => (await shownFor(...given)).exclusion.clauses[0].expression;
    expect(await left(`${SHIFT} || ${OUTLIER}`, "shift")).toBe(OUTLIER);
    expect(await left('user == "2"')).toBe('user == "2"');
  });

  test("is pinned with its kind, and a pin with no kind ignores a picked class", async () => {
    const { workspace } = await shownFor("");
    const titleOf = async (more) =>
      (await layoutOf(workspace, pinned(workspace, "anomalies", "anomaly", more))).panels[0].figure
        .title;
    expect(await titleOf({ options: { anomalyKind: "outlier" } })).toContain("outlier");
    const other = [{ source: "class", expression: 'user == "1"' }];
    expect(await titleOf({ selection: other, options: { anomalyKind: "" } })).toContain("shift");
    expect(await titleOf({ selection: other })).toContain("flurry");
  });
});

test("a picked shift's brush covers the shift, and only on a chart that can show all of it", async () => {
  const rows = range(120).map((i) => ({ user: 1, submit: i, runtime: i % 80 < 40 ? 10 : 900 }));
  const workspace = await workspaceOf(rows);
  await run(workspace, "anomalies");
  const { tables, figures } = await presentView(workspace, "anomalies", {}, [], { sizes: {} });
  const [, series, histogram] = figures;
  const shift = tables[0].picks.expressions.find((pick) => pick.includes("submit >= 40s"));
  const held = readBrush(series, shift);
  expect(held).toEqual({ x: [40, 80] });
  const nudged = writeBrush(series, movedExtent(series, held, { x: 50, y: 9 }, { x: 51, y: 9 }));
  expect(workspace.select([{ source: "class", expression: nudged }]).selection.count(0)).toBe(40);
  expect(readBrush(histogram, `${shift} && runtime > 0`)).toBeUndefined();
  expect(readBrush(series, 'user == "1" && submit == 40s && runtime > 0')).toBeUndefined();
  expect(readBrush(series, 'user == "1" && submit > 9s && submit >= 5s && submit < 20s')).toEqual({
    x: [9, 20],
  });
});

test("a narrow chart on screen marks the largest of shifts that are close, and an export all", async () => {
  // The run time changes every 40 jobs, and most at the fifth change.
  const level = (i) => (i % 2 ? (i === 5 ? 100_000 : 1000) : 10);
  const jobs = range(24 * 40).map((i) => ({ user: 1, submit: i, runtime: level((i / 40) | 0) }));
  const workspace = await workspaceOf(jobs);
  await run(workspace, "anomalies");
  async function marked(isOnScreen) {
    const viewport = { isOnScreen, sizes: { "small-multiple": { width: 84, height: 100 } } };
    const { named } = await presentView(workspace, "groups", {}, [], viewport);
    return named.figures.classes[0].series.layers.at(-1).marks.map(({ x }) => Math.floor(x / 40));
  }
  expect(await marked(false)).toEqual(range(1, 24));
  const onScreen = await marked(true);
  expect(onScreen.map((shift) => Math.floor(shift / 3))).toEqual(range(8));
  expect(onScreen).toContain(5);
});
