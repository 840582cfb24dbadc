import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import readXlsx from "read-excel-file/universal";
import { expect, test } from "vitest";
import { tool, works } from "../../testing/pins";
import { openTrace, rule } from "../../testing/traces";
import { unzipped } from "../../testing/zips";
import { figureRecipe } from "../recipes";
import { Workspace } from "../workspace";
import { FigureBuilder } from "./figure-builder";
import { reportFile } from "./report";

const AWKWARD = ["<img src=x onerror=alert(1)>", "=1+1", "Zoë & co", "x".repeat(300)];
const USERS = Array.from({ length: 150 }, (_, i) => `user${i}`);
const day = (i) => new Date(Date.UTC(2024, 0, 1 + i)).toISOString().slice(0, 19);
const table = (head, rows) => `${[head, ...rows].join("\n")}\n`;

const sources = {
  log: new Workspace(
    await openTrace({
      "log.csv": table(
        "user,submit,wait,runtime,processors",
        USERS.map((user, i) => `${user},${day(i)},0,3600,${i + 1}`),
      ),
    }),
  ),
  people: new Workspace(
    await openTrace({
      "people.csv": table(
        "user,unit/[team]",
        USERS.map((user, i) => `${user},${AWKWARD[i % AWKWARD.length]}`),
      ),
    }),
  ),
};
sources.log.setRules([rule('submit >= "2023-06-01"')]);

async function exported(format, title = AWKWARD[0]) {
  const workspaceOf = (source) => sources[source];
  const recipe = figureRecipe(sources.log, {
    source: "log",
    analysis: "report",
    parameters: { period: "2024", title },
    figure: "",
    selection: [{ source: "filter", expression: "processors > 1" }],
    inputs: [{ name: "table", source: "people", rules: [], runs: [] }],
  });
  const warnings = [];
  const warn = (message) => warnings.push(message);
  return {
    ...(await reportFile(new FigureBuilder(workspaceOf), workspaceOf, { recipe, format, warn })),
    warnings,
  };
}

const CAVEATS = [
  "A selection narrows",
  "Selected: processors",
  "only partly",
  "is tied to dates",
  "They remove 0%",
];

test("the page keeps users' text as text, and has every caveat", async () => {
  const { content } = await exported("html");
  expect(content).not.toMatch(/<img|<script|(href|src)="/);
  for (const text of [...CAVEATS, "&#60;img src=x", "Zoë &#38; co"])
    expect(content).toContain(text);
});

test("the page rounds a column to suit its largest number, but never to nothing", async () => {
  const { content } = await exported("html");
  expect(content).toContain("<td>150.0</td><td>1.3%</td>");
  expect(content).toContain("<td>2.0</td><td>&#60; 0.1%</td>");
});

test("the workbook has a sheet a table, with numbers as numbers and no formula", async () => {
  const { content } = await exported("xlsx");
  const sheets = Object.fromEntries(
    (await readXlsx(content)).map(({ sheet, data }) => [sheet, data]),
  );
  expect(Object.keys(sheets)).toEqual([
    "About",
    "Summary",
    "Usage over the period",
    "Usage by unit  team",
    "Usage by user",
    "Unmatched keys",
  ]);
  for (const text of CAVEATS) expect(sheets.About.join(" ")).toContain(text);
  expect(sheets.Summary).toContainEqual(["Core-hours", null, (150 * 151) / 2 - 1]);
  expect(sheets["Usage by user"][1].slice(0, 4)).toEqual(["user149", "=1+1", 1, 150]);
  const files = Object.values(await unzipped(content));
  expect(files.join()).not.toMatch(/<f[ >]/);
});

test.skipIf(!works("pdffonts", "-v"))(
  "the PDF embeds its fonts, and loses no row between pages",
  async () => {
    const folder = mkdtempSync(join(tmpdir(), "queuelore-"));
    const { content, warnings } = await exported("pdf");
    writeFileSync(join(folder, "report.pdf"), Buffer.from(await content.arrayBuffer()));
    const fonts = tool(folder, "pdffonts", "report.pdf").trim().split("\n").slice(2);
    expect(fonts).toEqual(Array(2).fill(expect.stringMatching(/Arimo.* yes +yes +yes/)));
    const text = tool(folder, "pdftotext", "-layout", "report.pdf", "-");
    for (const caveat of CAVEATS) expect(text.replace(/\s+/g, " ")).toContain(caveat);
    for (const user of USERS.slice(1)) expect(text).toMatch(new RegExp(`^\\s*${user} `, "m"));
    const pages = text.split("\f").filter((page) => /^\s*user\d+ .*%/m.test(page));
    expect(pages.length).toBeGreaterThan(2);
    for (const page of pages) expect(page).toMatch(/User +Unit/);
    expect(warnings).toEqual([]);
  },
);

test.skipIf(!works("pdftotext", "-v"))("a PDF has every row of a long table", async () => {
  const users = Array.from({ length: 700 }, (_, i) => `user${i}`);
  const rows = users.map((user, i) => `${user},p${i % 3},${day(i % 90)},0,3600,1`);
  const text = table("user,partition,submit,wait,runtime,processors", rows);
  const log = new Workspace(await openTrace({ "log.csv": text }));
  const parameters = { period: "all", by: "user+partition" };
  const request = { source: "log", analysis: "report", parameters, figure: "", selection: [] };
  const { content } = await reportFile(new FigureBuilder(() => log), () => log, {
    recipe: figureRecipe(log, request),
    format: "pdf",
    warn() {},
  });
  const folder = mkdtempSync(join(tmpdir(), "queuelore-"));
  writeFileSync(join(folder, "report.pdf"), Buffer.from(await content.arrayBuffer()));
  const printed = tool(folder, "pdftotext", "-layout", "report.pdf", "-");
  expect(printed.match(/user\d+(?= +p\d +1 )/g).sort()).toEqual(users.sort());
});

test("a PDF warns of letters that its font lacks", async () => {
  expect((await exported("pdf", "利用")).warnings).toEqual([
    expect.stringContaining("lacks 利 用"),
  ]);
});
