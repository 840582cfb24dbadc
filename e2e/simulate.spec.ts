import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { queuelore } from "./command";
import { test } from "./dashboard";
import { firstRows, LOG, saved, scratch, WHOLE } from "./log";
import { holdWork } from "./workers";

const SHORT_LOG = firstRows(1000);
const DAY = 86_400;
const namesIn = async (app, table) => (await app.rows(table)).map(([name]) => name);

test("a policy is typed, corrected, kept over a reload, and put to the test @slow", async ({
  app,
  page,
}) => {
  await app.open(SHORT_LOG);
  await app.view("Simulate");
  await page.getByRole("textbox", { name: "Name" }).fill("mine");
  const order = page.getByRole("combobox", { name: "Queue order" });
  await order.fill("estimate * widht");
  await app.button("Run").click();
  await expect(page.getByRole("alert")).toContainText("character 12: estimate * ▶widht");
  await order.fill("estimate * max(width, 2)");
  await app.button("Run").click();
  expect(await namesIn(app, "Metrics")).toEqual(["recorded", "fcfs", "easy", "mine"]);

  await page.reload();
  await page.getByRole("button", { name: /^mine, order/ }).click();
  await expect(order).toHaveValue("estimate * max(width, 2)");

  await app.view("Machine size");
  await expect(page.getByRole("textbox", { name: "Under", exact: true })).toHaveValue("1 h");
  await app.button("Use my runs").click();
  await app.button("Run").click();
  expect(await namesIn(app, "Metrics at the required size")).toEqual(["fcfs", "easy", "mine"]);
});

test("a sweep shows its runs as they come, and keeps them when it is cancelled", async ({
  app,
  page,
}) => {
  await app.open(LOG);
  await app.view("Simulate");
  const cancel = await holdWork(app, { spared: 3 });
  await page.getByRole("link", { name: "What if" }).click();
  await expect(app.card("Findings")).toContainText("from 3 of the 18 runs");
  await cancel();
  expect(await app.rows("Runs")).toHaveLength(3);
  await expect(app.card("Findings")).toContainText("from 3 of the 18 runs");
  await app.button("Export Mean wait against load").click();
  expect(String(await app.exported("SVG"))).toContain("Mean wait");
});

test("a resampled workload is saved as the command writes it @slow", async ({ app, page }) => {
  // Resampling needs several weeks of jobs.
  await app.open(WHOLE.LOG);
  await app.view("Simulate");
  const cancel = await holdWork(app);
  await page.getByRole("link", { name: "Is it real?" }).click();
  await cancel();
  const file = await app.saving(() => app.button("Save a resampled workload (seed 1)").click());
  const { stdout } = queuelore(["convert", WHOLE.LOG, "--to", "swf", "--resample", "1"]);
  expect(stdout).toContain("resampled, with the seed 1");
  expect(readFileSync(file, "utf8") === stdout).toBe(true);
});

test("a Batsim result stands beside the runs, on the page and on the command line @slow", async ({
  app,
  page,
}) => {
  const { jobs } = JSON.parse(queuelore(["convert", SHORT_LOG, "--to", "batsim"]).stdout);
  const resultOf = (waitOf) =>
    [
      "job_id,submission_time,requested_number_of_resources,execution_time,waiting_time,allocated_resources",
      ...jobs.map(
        ({ id, subtime, res, profile }, i) =>
          `${id},${subtime},${res},${profile},${waitOf(i)},0-${res - 1}`,
      ),
    ].join("\n");
  // One job runs at a time, or else all start in the same second.
  const crowded = saved(
    "crowded.csv",
    resultOf((i) => jobs.at(-1).subtime - jobs[i].subtime),
  );
  const result = saved(
    "out_jobs.csv",
    resultOf((i) => 10 * DAY * i),
  );
  await app.open(result);
  await app.open(crowded);
  await app.open(SHORT_LOG);
  await app.view("Simulate");
  await page.getByRole("checkbox", { name: "Show out_jobs.csv beside the runs" }).check();
  await page.getByRole("checkbox", { name: "Show crowded.csv beside the runs" }).check();
  await expect(app.card("The machine")).toContainText(/crowded.csv cannot have run.*too many/);
  expect(await namesIn(app, "Metrics")).toEqual(["recorded", "fcfs", "easy", "out_jobs.csv"]);
  const { stdout } = queuelore([
    "run",
    "simulate",
    SHORT_LOG,
    "--input",
    `beside=${result}`,
    "--json",
  ]);
  const { jobs: scored, maxWait } = JSON.parse(stdout).tables.metrics.at(-1);
  expect([scored, maxWait]).toEqual([jobs.length, 10 * DAY * (jobs.length - 1)]);
  const refused = queuelore(["run", "simulate", SHORT_LOG, "--input", `beside=${crowded}`]);
  expect([refused.status, refused.stdout]).toEqual([1, ""]);
  expect(refused.stderr).toContain("crowded.csv cannot have run on this machine");
});

test("partitions get pools of their own, and deadlines stay out of sight until asked for @slow", async ({
  app,
  page,
}) => {
  const at = (hour) => `2024-01-01T0${hour}:00:00`;
  const log = saved(
    "partitions.txt",
    [
      "JobID|Partition|Submit|Start|End|NCPUS|AllocTRES|State",
      ...[0, 1, 2].map((i) => `${i + 1}|gpu|${at(0)}|${at(i)}|${at(i + 1)}|2|gres/gpu=1|COMPLETED`),
      `4|cpu|${at(5)}|${at(5)}|${at(6)}|64|cpu=64|COMPLETED`,
    ].join("\n"),
  );
  await app.open(log);
  await app.view("Simulate");
  await expect(app.card("The machine")).toContainText(/cpu \(64\) and gpu \(2\).*ignores GPUs/);
  expect((await app.rows("Pools"))[1]).toEqual(["gpu", "2", "3", "1 h", "1 h", "1 h"]);
  await expect(app.card("Metrics")).not.toContainText("Deadlines met");

  await app.button("More").click();
  await page.getByRole("combobox", { name: "Machine" }).selectOption("pool");
  await app.button("Run").click();
  await expect(app.card("The machine")).toContainText(
    "easy2: The machine has 64 processors in one",
  );
  expect((await app.rows("Pools"))[1].at(-1)).toBe("0 s");

  const printed = (...more) => queuelore(["run", "simulate", log, ...more]).stdout;
  expect(printed()).toMatch(/Recorded mean wait +45 min.*ignores GPUs/s);
  expect(printed()).not.toContain("Deadlines met");
  expect(printed("--set", "policy=edf")).toContain("Deadlines met");
  const out = scratch();
  printed("--out", out);
  expect(readFileSync(`${out}/metrics.csv`, "utf8")).toContain("fairness,deadlinesMet,processors");
  expect(JSON.parse(printed("--json")).values.deadlinesMet).toBeGreaterThan(0);
});
