import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { STUDIES } from "../src/analysis/catalogue";
import { computeHere, Workspace } from "../src/project/workspace";
import { read } from "../src/testing/traces";
import { withLog } from "./browser";
import { logFile } from "./logs";
import { elapsed, ms } from "./timing";

const CTC = ["CTC-SP2-1996-3.1-cln.swf.gz", 77_222];

/** Each is timed once, since a user's first run is the one that counts. */
export async function studies() {
  const path = logFile(...CTC);
  const workspace = new Workspace(await read(readFileSync(path)));
  const underNode = (id) => elapsed(() => computeHere(workspace.plan(id, {})));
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
