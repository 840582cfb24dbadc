import { readSheet } from "read-excel-file/universal";
import { expect, test } from "vitest";
import { columnsOf } from "../figures/table";
import { TABLE_FORMATS } from "./table-files";

const table = {
  title: "50% of it",
  scope: "From log.swf.",
  clock: { origin: 0, zone: "Europe/Stockholm" },
  columns: columnsOf({
    user: ["User", "text"],
    wait: ["Wait", "duration"],
    slowdown: ["Slowdown", "number"],
    from: ["From", "time"],
  }),
  rows: [
    { user: "a_b & 50%", wait: 4321.987, slowdown: 92.6188, from: 0 },
    { user: "<b>x|</b>", wait: NaN, slowdown: 1, from: null },
    { user: "=1+1", wait: 0, slowdown: 6818.3216, from: 60 },
    { user: "Zoë", wait: 90, slowdown: null, from: 120 },
  ],
};
const write = (extension) => TABLE_FORMATS[extension].write(table, () => {});

test("CSV is unrounded, and no cell is a formula", () => {
  expect(write("csv")).toBe(
    `user,wait,slowdown,from\na_b & 50%,4321.987,92.6188,0\n<b>x|</b>,,1,\n"'=1+1",0,6818.3216,60\nZoë,90,,120\n`,
  );
});

test("Markdown is rounded for reading, and no cell is markup", () => {
  expect(write("md").split("\n").slice(1, 5)).toEqual([
    "| :-- | --: | --: | --: |",
    "| a\\_b \\& 50% | 1.2 h | 92.6 | 1970-01-01 01:00 |",
    "| \\<b\\>x\\|\\</b\\> | – | 1.0 | – |",
    "| =1+1 | 0 s | 6,818.3 | 1970-01-01 01:01 |",
  ]);
});

test("LaTeX uses booktabs, and no cell is a command", () => {
  const latex = write("tex");
  expect(latex).toContain("\\caption{50\\% of it. From log.swf.}");
  expect(latex).toContain("\\midrule\n    a\\_b \\& 50\\% & 1.2 h & 92.6 & 1970-01-01 01:00 \\\\");
  expect(latex).toContain('Zo\\"{e} & 1.5 min & -- &');
});

test.each(["constructor", "__proto__", "toString"])(
  "a job may be called %s in xlsx",
  async (user) => {
    const rows = [{ ...table.rows[0], user }, table.rows[3]];
    const sheet = await readSheet(await TABLE_FORMATS.xlsx.write({ ...table, rows }));
    expect(sheet.map(([name]) => name)).toEqual(["User", user, "Zoë"]);
  },
);

test("xlsx holds numbers as numbers and names as text", async () => {
  expect(await readSheet(await write("xlsx"))).toEqual([
    ["User", "Wait (s)", "Slowdown", "From"],
    ["a_b & 50%", 4321.987, 92.6188, "1970-01-01 01:00:00"],
    ["<b>x|</b>", null, 1, null],
    ["=1+1", 0, 6818.3216, "1970-01-01 01:01:00"],
    ["Zoë", 90, null, "1970-01-01 01:02:00"],
  ]);
});
