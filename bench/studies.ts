import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { STUDIES } from "../src/project/catalogue";
import { planRun } from "../src/project/planning";
import { sampleTrace } from "../src/project/sample";
import { computeHere, Workspace } from "../src/project/workspace";
import { read } from "../src/testing/traces";
import { withLog } from "./browser";
import { logFile } from "./logs";
import { elapsed, ms, timed } from "./timing";

const CTC = ["CTC-SP2-1996-3.1-cln.swf.gz", 77_222];

const MILLION = 1_000_000;

/** The whole study: making the types, solving, rounding and assigning. */
export async function millionTasks() {
  const workspace = new Workspace(sampleTrace(MILLION));
  const runOf = (jobs) => () =>
    computeHere(planRun(workspace, "makespan", { jobs, fleet: 10, repeats: 1 }));
  const [million, tenth] = await timed(runOf(MILLION), runOf(MILLION / 10));
  const { gap } = (await runOf(MILLION)()).values;
  console.log(
    `A million tasks of 8 types on 1,000 machines: ${ms(million)}, ${(million / tenth).toFixed(1)} times a tenth of them, and ${(100 * gap).toFixed(3)}% above the bound`,
  );
}

/** Each is timed once, since a user's first run is the one that counts. */
export async function studies() {
  const path = logFile(...CTC);
  const workspace = new Workspace(await read(readFileSync(path)));
  const underNode = (id) => elapsed(() => computeHere(planRun(workspace, id, {})));
  const easy = await underNode("simulate");
  console.log(
    `Studies of ${basename(path)}, with their defaults; a replay under EASY takes ${ms(easy)}`,
  );
  await withLog(path, async (page) => {
    for (const { id, question } of STUDIES) {
      const time = await underNode(id);
      await page.getByRole("link", { name: "Studies", exact: true }).click();
      const shown = await elapsed(async () => {
        await page.getByRole("link", { name: question }).click();
        await page.waitForFunction(() => document.querySelector('[aria-label="Findings"]'));
      });
      console.log(
        `  ${id}: ${ms(time)}, ${(time / easy).toFixed(1)} times EASY; click to answer ${ms(shown)}`,
      );
    }
  });
}
