import { expect, test } from "vitest";
import { cellTexts, open, run } from "../../../index";
import { sacct } from "../../../testing/clusters";
import { sampleSwf } from "../../../testing/projects";

const logOf = (name, seed, options) => open(new File([sampleSwf(600, seed)], name), options);
const [A, B] = [
  await logOf("a.swf", 1, { capacity: 200 }),
  await logOf("b.swf", 2, { where: "runtime > 60" }),
];
const inputs = { other: [B] };
const REPEATS = { policies: "easy; fcfs; svf", repeats: 3 };

test("each log's rows are what that log gives alone, under its own rules and machine", async () => {
  const { tables } = await run("repeats", A, { ...REPEATS, names: "A, B" }, { inputs });
  const alone = await Promise.all([A, B].map((log) => run("repeats", log, REPEATS)));
  const rows = alone.flatMap((each, i) =>
    each.tables.byLog.map((row) => ({ ...row, log: "AB"[i] })),
  );
  expect(tables.byLog).toEqual(rows);
  expect(tables.means.map(({ processors }) => processors)).toEqual([200, 200, 200, 256, 256, 256]);
  const [easyA, fcfsA, , easyB, fcfsB] = rows.map(({ mean }) => mean);
  expect(tables["across-logs"].at(-1)["fcfs mean"]).toBeCloseTo(
    Math.sqrt((fcfsA / easyA) * (fcfsB / easyB)),
    9,
  );
  expect(rows[0].low < easyA && easyA < rows[0].high).toBe(true);
});

test("the best is in bold only where it is told apart from every other", async () => {
  const boldIn = async (policies) => {
    const result = await run("repeats", A, { policies, repeats: 3, load: 2 }, { inputs });
    return (await result.allTables())["across-logs"].rowStyles.map(({ bold }) => bold);
  };
  expect(await boldIn("fcfs; easy")).toEqual(["easy mean", "easy mean", undefined]);
  expect(await boldIn("fcfs; easy; easy, name=twin")).toEqual([undefined, undefined, undefined]);
});

test("a row of the table has one unit", async () => {
  const result = await run("repeats", A, { ...REPEATS, metric: "meanWait", load: 2 }, { inputs });
  const [[log, ...cells], , means] = cellTexts((await result.allTables())["across-logs"]);
  expect([log, new Set(cells.map((cell) => /^[\d.]+ ± [\d.]+ (\w+)$/.exec(cell)[1])).size]).toEqual(
    ["a.swf", 1],
  );
  expect(means.slice(0, 2)).toEqual(["Geometric mean", expect.stringMatching(/^1\.0+×$/)]);
});

test.each([
  ["repeats", {}, { repeats: 4, load: 3 }],
  ["repeats", inputs, { repeats: 4, load: 3 }],
  ["sweep", {}, { values: "3" }],
  ["sweep", inputs, { values: "3" }],
])("a verdict of %s names the longest wait that grew", async (id, others, parameters) => {
  const { tables } = await run(id, A, { policies: "easy; svf", ...parameters }, { inputs: others });
  expect(tables.findings[0].finding).toMatch(/svf.* worse .*longest wait \((a.swf )?\+\d+%/);
});

test("a sweep has a geometric mean for each value, and sizes that suit each log", async () => {
  const { tables } = await run(
    "sweep",
    A,
    { parameter: "processors", policies: "easy; fcfs", repeats: 2 },
    { inputs },
  );
  expect(tables["across-logs"].slice(3, 6).map(({ log, value }) => [log, value])).toEqual([
    ["a.swf", 220],
    ["b.swf", 282],
    ["Geometric mean", "1.1×"],
  ]);
  expect(tables.byLog).toHaveLength(2 * 5 * 2);
});

test("a log with a cluster runs on its nodes, beside one that runs on a pool", async () => {
  const conf = "NodeName=n[1-3] CPUs=4\nPartitionName=main Nodes=n[1-3] Default=YES\n";
  const slurm = await open([
    new File([sacct([{}, { submit: 5 }])], "sacct.txt"),
    new File([conf], "slurm.conf"),
  ]);
  for (const [first, other, sizes] of [
    [A, slurm, [200, 12]],
    [slurm, A, [12, 200]],
  ]) {
    const { tables } = await run(
      "repeats",
      first,
      { policies: "easy", repeats: 2 },
      { inputs: { other } },
    );
    expect(tables.means.map(({ processors }) => processors)).toEqual(sizes);
  }
});

test("each log gets its own table of columns, and an error names its log", async () => {
  const table = (name) => new File([`id,${name}\n1,5\n2,6\n3,7\n4,8\n5,9\n`], "p.csv");
  const given = (...columns) =>
    run(
      "repeats",
      A,
      { policies: "easy, estimate=column:p", repeats: 2 },
      { inputs: { ...inputs, columns } },
    );
  expect((await given(table("p"), table("p"))).values.runs).toBe(4);
  await expect(given(table("p"))).rejects.toThrow("columns is given 1 time, for 2 logs");
  await expect(given(table("p"), table("q"))).rejects.toThrow(
    /^b.swf: There is no column called p/,
  );
});

test("the leaderboard's means by log are each log's own scores", async () => {
  const predictors = "requested, last-two, similar";
  const { tables } = await run("leaderboard", A, { predictors }, { inputs });
  for (const { predictor, accuracy } of (await run("leaderboard", B, { predictors })).tables
    .leaderboard)
    expect(
      tables.byLog.find((row) => row.log === "b.swf" && row.predictor === predictor).mean,
    ).toBeCloseTo(accuracy, 9);
  expect(tables["across-logs"].at(-1)["last-two mean"]).toBe(1);
  expect(tables.findings[0].finding).toMatch(/^similar .* last-two/);
});
