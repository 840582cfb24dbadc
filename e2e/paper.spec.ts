// Follows docs/paper.md: its scripts and commands are taken from the page itself.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { sampleSwf } from "../src/testing/projects";
import { copyOfCheckout, runIn } from "./checkout";
import { test } from "./dashboard";
import { scratch } from "./log";

const LOGS = {
  KTH: "KTH-SP2-1996-2.1-cln",
  CTC: "CTC-SP2-1996-3.1-cln",
  Sandia: "Sandia-Ross-2001-1.1-cln",
  Thunder: "LLNL-Thunder-2007-1.1-cln",
  Curie: "CEA-Curie-2011-2.1-cln",
};
const { REFERENCE_DATA } = process.env;

const blocks = (language) =>
  Array.from(
    readFileSync("docs/paper.md", "utf8").matchAll(RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs")),
    ([, text]) => text,
  );

const works = (program, ...args) => spawnSync(program, args).status === 0;
const python = ["python3", "/usr/bin/python3"].find((each) => works(each, "-c", "import pandas"));

/** A folder of programs, with the package as a user installs it. */
function cleanInstall() {
  const [copy, home] = [copyOfCheckout(), scratch()];
  cpSync("dist", join(copy, "dist"), { recursive: true });
  const tarball = join(copy, runIn(copy, "npm", "pack", "--silent", "--ignore-scripts").trim());
  runIn(home, "npm", "install", "--global", "--prefix", home, "--no-audit", "--no-fund", tarball);
  return join(home, "bin");
}

test("the walk-through goes from five logs to a page, which a clean install makes again @slow", async ({
  app,
}) => {
  test.skip(
    !python ||
      !works("pdflatex", "--version") ||
      !works("unzip", "-v") ||
      !works("pdftotext", "-v"),
    "Needs pandas, pdflatex, unzip and pdftotext",
  );
  const { page } = app;
  const folder = join(scratch(), "my paper");
  const env = { ...process.env, PATH: `${cleanInstall()}:${process.env.PATH}` };
  const shell = (script) =>
    execFileSync(
      "bash",
      ["-eo", "pipefail", "-c", `python3() { command ${python} "$@"; }\n${script}`],
      { cwd: folder, env, stdio: "pipe" },
    );
  const choose = async (ending) => {
    const paths = readdirSync(folder).filter((name) => name.endsWith(ending));
    await page
      .locator("input[type=file]")
      .first()
      .setInputFiles(paths.map((name) => join(folder, name)));
  };
  mkdirSync(folder);
  for (const [seed, name] of Object.values(LOGS).entries()) {
    const path = join(folder, `${name}.swf.gz`);
    if (REFERENCE_DATA) cpSync(join(REFERENCE_DATA, `swf/${name}.swf.gz`), path);
    else writeFileSync(path, gzipSync(`; Computer: ${name}\n${sampleSwf(3000, seed + 1)}`));
  }
  const [policy] = blocks("js");
  const [predict, remake] = blocks("sh");
  expect(policy.trimEnd().split("\n").length).toBeLessThanOrEqual(30);
  writeFileSync(join(folder, "predict.py"), blocks("python")[0]);
  writeFileSync(join(folder, "mine.js"), policy);
  shell(predict);

  await choose(".swf.gz");
  await expect(page.getByRole("button", { name: /^Trace: / })).toBeVisible();
  await app.settled();
  await choose(".csv");
  await expect(page.getByText(/predictions.csv gives predicted to all/)).toContainText(
    /(gives.*){5}/,
  );
  await page.getByRole("button", { name: /^Trace: / }).click();
  await page.getByRole("menuitem", { name: `Switch to ${LOGS.KTH}` }).click();
  await app.drop(join(folder, "mine.js"));
  await page.getByRole("dialog").getByRole("button", { name: "Run", exact: true }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect((await app.rows("Metrics")).map(([name]) => name)).toContain("mine");

  await app.view("Is it real?");
  for (const [short, name] of Object.entries(LOGS)) {
    if (short !== "KTH") await page.getByRole("checkbox", { name: `${name}.swf.gz` }).check();
    await page.getByRole("textbox", { name: `Short name of ${name}` }).fill(short);
  }
  await page.getByRole("textbox", { name: "Policies" }).fill("easy; easy++; mine.js");
  await page.getByRole("textbox", { name: "Repeats" }).fill("5");
  await app.button("Run").click();
  const title = "Mean bounded slowdown by log and policy";
  await app.card(title).waitFor();
  const rows = await app.rows(title);
  expect(rows.map(([log]) => log).sort()).toEqual([...Object.keys(LOGS), "Geometric mean"].sort());
  await expect(app.card("Findings")).toContainText(/mine (is better than|and) easy/);
  await app.button(`Pin the table ${title}`).click();
  await app.button("Pin Mean bounded slowdown against easy").click();
  await app.button("Pin Longest wait against easy").click();
  await app.view("Forecast");
  await page.getByRole("combobox", { name: "Predictor" }).selectOption("column:predicted");
  await app.button("Run").click();
  await app.button("Pin Forecast against actual (predicted)").click();
  await app.button("Figures (4)").click();
  await app.settled();
  cpSync(
    await app.saving(() => app.menu("Artefact", "With the logs")),
    join(folder, "artefact.zip"),
  );

  shell("mkdir kept && mv *.gz *.csv *.js kept");
  shell(remake);
  const text = String(shell("pdftotext -layout artefact/remade/paper.pdf -"));
  for (const words of ["Table 1:", "Figure 3:", "Geometric mean", ...rows.flat()])
    expect(text.replace(/\s/g, "")).toContain(words.replace(/\s/g, ""));
  expect(text).not.toContain("[?]");
  expect(readFileSync(join(folder, "artefact/code/mine.js"), "utf8")).toBe(policy);
  const readme = readFileSync(join(folder, "artefact/README.md"), "utf8");
  expect(remake).toContain(/```sh\n(.*)\n/.exec(readme)[1]);
  const methods = readFileSync(
    join(folder, "artefact/paper/1-mean-bounded-slowdown-by-log-and-policy.txt"),
    "utf8",
  );
  for (const donor of REFERENCE_DATA ? ["Malinowsky", "Hotovy", "Stearley", "Jette", "Emeras"] : [])
    expect(methods).toContain(donor);
});
