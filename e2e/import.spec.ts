import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect } from "@playwright/test";
import { lines, SACCT, SERIES } from "../src/testing/logs";
import { DATA, filesIn } from "../src/testing/reference";
import { importAll } from "../src/testing/traces";
import { queuelore } from "./command";
import { test } from "./dashboard";
import { saved, scratch, written } from "./log";

const LATER = SACCT.replaceAll("03-2", "04-2").replaceAll("|4", "|5");
const UNNAMED = lines(
  "Nr;Wer;Eingang;Dauer",
  "1;<b>Zoë</b>;03/04/2024 08:00;1,5",
  "2;Åsa;05/04/2024 09:00;2",
);

function folderOf(files) {
  const folder = join(scratch(), "logs");
  mkdirSync(folder);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

async function openFolder(app, folder) {
  const chooser = app.page.waitForEvent("filechooser");
  await app.button("Open a folder").click();
  await (await chooser).setFiles(folder);
}

const openReport = (page) => page.getByRole("button", { name: /rows? read/ }).click();

test("the empty page copies the sacct command, and opens what is pasted", async ({
  app,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.button("Copy").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^sacct -a -D -P /m);
  await page.evaluate((text) => navigator.clipboard.writeText(text), SACCT);
  await page.keyboard.press("ControlOrMeta+V");
  await expect(app.button("Trace: Pasted text")).toBeVisible();
  expect(await app.selected()).toBe(3);
});

test("a format's code is fetched only when a file needs it", async ({ app, context }) => {
  const fetched = [];
  context.on("request", (request) => fetched.push(basename(request.url())));
  await app.open(saved("jobs.txt", SACCT));
  const readers = fetched.flatMap(
    (name) => /^(sacct|parquet|xlsx|pbs|zip|gzip)-/.exec(name)?.[1] ?? [],
  );
  expect(readers).toEqual(["sacct"]);
});

test("the report accounts for the rows, and takes a zone and a capacity", async ({ app, page }) => {
  await app.open(saved("jobs.txt", SACCT));
  await app.filter('user == "jon"');
  await app.button("Exclude").click();
  await openReport(page);
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("2 rows: a step of a job (lines 3, 4)");
  await expect(dialog).toContainText("The dates name no time zone");
  await dialog.getByLabel("Time zone").fill("Europe/Berlin");
  await dialog.getByLabel("Capacity").fill("4");
  await app.button("Read again").click();
  await app.settled();
  await expect(app.card("Rules")).toContainText("Rules keep 2 of 3 jobs");
  await openReport(page);
  await expect(dialog).toContainText("Dates are in Europe/Berlin");
  await expect(dialog).toContainText("more than the machine's 4 processors");
});

test("answers about a table are kept through a reload, a project and a replay", async ({
  app,
  page,
}) => {
  await app.drop(saved("auftraege.csv", UNNAMED));
  await expect(page.getByRole("cell", { name: "<b>Zoë</b>" })).toBeVisible();
  await page.getByLabel("Field in Wer").selectOption("user");
  await page.getByLabel("Field in Eingang").selectOption("submit");
  await page.getByLabel("Field in Dauer").selectOption("runtime");
  await page.getByLabel("Unit of Dauer").selectOption("h");
  await app.button("Open").click();
  await page.getByLabel("Date order").selectOption("dmy");
  await app.button("Open").click();
  await app.filter('runtime == 90min && submit > "2024-04-01"');
  expect(await app.selected()).toBe(1);

  await app.button("Pin Jobs by run time").click();
  await app.settled();
  await page.reload();
  await expect(app.count).toContainText("1 of 2");
  const project = await app.saving(() => app.menu("Project", "Save project with its traces"));
  const out = scratch();
  expect(queuelore(["replay", project, "--out", out]).status).toBe(0);
  expect(readdirSync(out, { recursive: true }).join()).toMatch(/\.pdf/);
});

test("unknown statuses are asked about, and the answer is kept and can be changed @slow", async ({
  app,
  page,
}) => {
  const rows = ["DONE", "Abbruch", "Abbruch", "Zeitlimit"].map((word, i) => `${i},${i},5,${word}`);
  const log = saved("jobs.csv", lines("id,submit,runtime_s,status", ...rows));
  await app.drop(log);
  await page.getByLabel("Meaning of Abbruch").selectOption("failed");
  await page.getByLabel("Meaning of Zeitlimit").selectOption("timeout");
  await app.button("Open").click();
  await app.filter('status == "failed"');
  await page.reload();
  await expect(app.count).toContainText("2 of 4");
  await openReport(page);
  await page.getByLabel("Meaning of Zeitlimit").selectOption("failed");
  await app.button("Read again").click();
  await expect(app.count).toContainText("3 of 4");

  expect(queuelore(["run", "summary", log])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--status WORD=STATUS"),
  });
  const answers = ["--status", "Abbruch=cancelled", "--status", "zeitlimit=timeout"];
  expect(
    queuelore(["convert", log, "--to", "csv", ...answers]).stdout.match(/\b(cancelled|timeout)\b/g),
  ).toEqual(["cancelled", "cancelled", "timeout"]);
});

test("in a folder, parts merge, a series stays apart and a bad file is reported", async ({
  app,
  page,
}) => {
  const files = { "a.txt": SACCT, "b.txt": SACCT + LATER, "load.csv": SERIES, "bad.txt": "" };
  await openFolder(app, folderOf({ ...files, ".DS_Store": "\0" }));
  await expect(page.getByRole("alert")).toHaveText([/logs\/bad.txt is empty/]);
  await expect(app.count).toHaveText("6 jobs");
  await app.settled();
  await page.reload();
  await expect(app.count).toHaveText("6 jobs");
  await app.menu("Trace: logs/a.txt + logs/b.txt", "Switch to logs/load.csv (4 samples)");
  await expect(app.card("value over time")).toBeVisible();
});

test("an export dropped later can be merged with the first", async ({ app }) => {
  await app.open(saved("march.txt", SACCT));
  await app.open(saved("april.txt", LATER));
  await app.menu("Trace: april.txt", "Merge with march.txt");
  await expect(app.count).toHaveText("6 jobs");
});

test("a series zooms, takes another step, and exports", async ({ app, page }) => {
  await app.open(saved("vm", lines(...Array.from({ length: 288 }, (_, i) => i % 50))));
  await openReport(page);
  await page.getByLabel("Step, in seconds").fill("60");
  await app.button("Read again").click();
  await app.settled();
  await app.point("Value over time", [0.25, 0.5], [0.5, 0.5]);
  await app.button("Export Value over time").click();
  const times = String(await app.exported("CSV"))
    .match(/\d+(?=,\d+\s*$)/gm)
    .map(Number);
  expect(times[1] - times[0]).toBe(60);
  expect(Math.abs(times.length - 72)).toBeLessThan(5);
});

test("the selection is saved for other tools, without names if asked", async ({ app, page }) => {
  await app.open(saved("jobs.txt", SACCT));
  await app.filter('user == "ida"');
  await app.menu("Trace: jobs.txt", "Save the selected jobs…");
  const save = async (format) => {
    const button = page.getByRole("dialog").getByRole("button", { name: format });
    return readFileSync(await app.saving(() => button.click()), "utf8");
  };
  expect((await save("SWF")).match(/^\d/gm)).toHaveLength(2);
  expect(JSON.parse(await save("Batsim 4")).jobs).toHaveLength(1);
  expect(await save("CSV")).toContain("ida");
  await page.getByRole("checkbox", { name: /Replace names/ }).check();
  expect(await save("CSV")).not.toContain("ida");
});

test("the command line asks the same questions, and takes the answers", () => {
  const convert = (...options) => queuelore(["convert", "-", "--to", "csv", ...options], UNNAMED);
  const columns = ["--column", "submit=Eingang", "--column", "runtime=4", "--unit", "runtime=h"];
  expect(convert()).toMatchObject({ status: 1, stderr: expect.stringContaining("--column") });
  expect(convert(...columns).stderr).toContain("--date-order dmy");
  const { stdout } = convert(...columns, "--date-order", "dmy", "--zone", "Europe/Berlin");
  expect(stdout).toContain(`${Date.parse("2024-04-03T06:00Z") / 1000},,5400,`);
  expect(convert("--zone", "Atlantis").status).toBe(2);
});

test("the command line reads a folder, and refuses two logs as one", () => {
  const folder = folderOf({ a: SACCT, b: LATER, "notes.csv": "x,y,z\n1,1,1\n1,2,3\n" });
  const { stdout, stderr } = queuelore(["run", "summary", folder, "--json"]);
  expect([JSON.parse(stdout).values.jobs, stderr]).toEqual([6, expect.stringContaining("notes")]);
  const other = saved("elm", SACCT.replaceAll("oak", "elm"));
  expect(queuelore(["run", "summary", folder, other]).stderr).toContain("2 different logs");
  expect(queuelore(["run", "summary", folder, other, "--merge"]).status).toBe(0);
});

for (const folder of DATA
  ? readdirSync(DATA).filter((name) => !/^(exp|cases|READ)/.test(name))
  : []) {
  test(`every real file in ${folder} opens with the rows that it has under Node`, async ({
    app,
    page,
  }) => {
    for (const file of filesIn(folder)) {
      const path = join(DATA, file);
      const [{ trace }] = (await importAll({ file: readFileSync(path) })).datasets;
      await page.setInputFiles("input[type=file]", path);
      if (file.includes("node_list")) {
        await expect(page.getByText("describes a cluster. Open its job log next.")).toBeVisible();
        continue;
      }
      await expect(app.count, file).toHaveText(new RegExp(`^${written(trace.jobs.count)} `));
      await app.settled();
      await expect(page.getByRole("alert"), file).toHaveCount(0);
      await app.menu(`Trace: ${basename(file)}`, "Close this trace");
    }
  });
}

test("a file that is too large is refused, and opens as a slice @slow", async ({ app, page }) => {
  const thousand = Buffer.from(`5,1,a\n${"5,1,b\n".repeat(999)}`);
  const log = Buffer.concat([
    Buffer.from("submit,runtime,user\n"),
    ...Array(20_001).fill(thousand),
  ]);
  await page.setInputFiles("input[type=file]", saved("long.csv", log));
  await expect(page.getByRole("alert")).toContainText("more than the limit of 20,000,000", {
    timeout: 60_000,
  });
  await app.button("Open a slice…").click();
  await page.getByLabel("Only the jobs where").fill('user == "a"');
  await app.button("Open").click();
  await expect(app.count).toHaveText(/^20,001 /, { timeout: 60_000 });
  await expect(page.getByRole("button", { name: /rows read/ })).toContainText(
    "19,980,999 left out",
  );
});

test("a slice and a choice of columns are saved with the project", async ({ app, page }) => {
  const path = saved("jobs.txt", SACCT);
  await app.open(path);
  await openReport(page);
  await page.getByLabel("Only the jobs where").fill('status == "completed"');
  await page.getByLabel("Only these columns").fill("user");
  await app.button("Read again").click();
  await expect(app.count).toHaveText(/^1 /);
  await app.settled();
  const rows = await app.rows("Jobs");
  await page.reload();
  await page.setInputFiles("input[type=file]", path);
  await expect(app.count).toHaveText(/^1 /);
  expect(await app.rows("Jobs")).toEqual(rows);
});
