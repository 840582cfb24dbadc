import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { serveBuild } from "../scripts/serve.js";
import { copyOfCheckout, runIn } from "./checkout";
import { newTab, test } from "./dashboard";
import { firstRows, LOG, ROWS, scratch, written } from "./log";

const SOURCES = {
  "a tarball": (copy) => {
    cpSync("dist", join(copy, "dist"), { recursive: true });
    return join(copy, runIn(copy, "npm", "pack", "--silent", "--ignore-scripts").trim());
  },
  // For this one, npm itself installs the tools, builds and packs.
  "a git URL": (copy) => `git+${pathToFileURL(copy)}`,
};

/** For each build, packages of its page, workers and service worker, with words of their licences. */
const LICENSED = {
  web: {
    react: "Meta Platforms",
    echarts: "Apache License",
    highs: "HiGHS",
    serwist: "MIT License",
    "@fontsource-variable/inter": "Open Font License",
    "@expo-google-fonts/tinos": "Open Font License",
  },
  cli: {
    commander: "MIT License",
    highs: "HiGHS",
    "@expo-google-fonts/arimo": "Open Font License",
  },
};

function expectLicences(installed) {
  for (const [build, packages] of Object.entries(LICENSED)) {
    const notices = readFileSync(join(installed, "dist", build, "licences.txt"), "utf8").split(
      /^==== /m,
    );
    for (const [name, words] of Object.entries(packages))
      expect(
        notices.find((notice) => notice.startsWith(`${name} `)),
        name,
      ).toContain(words);
  }
}

for (const [source, specifierOf] of Object.entries(SOURCES)) {
  test(`installed from ${source}, queuelore runs an analysis and serves the dashboard @slow`, async ({
    context,
    faults,
  }) => {
    const [copy, home] = [copyOfCheckout(), scratch()];
    writeFileSync(join(home, "package.json"), "{}");
    runIn(home, "npm", "install", "--prefer-offline", "--no-audit", specifierOf(copy));
    rmSync(copy, { recursive: true });
    const modules = join(home, "node_modules");
    expect(readdirSync(modules).filter((name) => !name.startsWith("."))).toEqual(["queuelore"]);
    expectLicences(join(modules, "queuelore"));

    const command = join(modules, ".bin/queuelore");
    const run = (...args) => runIn(home, command, "run", ...args);
    expect(JSON.parse(run("summary", LOG, "--json")).values.jobs).toBe(ROWS.length);
    // This needs the solver and the fonts.
    run("provisioning", firstRows(300), "--out", "out", "--format", "pdf");
    expect(readdirSync(join(home, "out"))).toContainEqual(expect.stringMatching(/\.pdf$/));

    const server = await serveBuild(command, home);
    try {
      const app = await newTab(context, server.url, faults);
      await app.open(LOG);
      await expect(app.count).toHaveText(`${written(ROWS.length)} jobs`);
      await app.view("Forecast");
      await expect.poll(() => app.rows("Scores")).toHaveLength(3);
    } finally {
      server.stop();
    }
    rmSync(home, { recursive: true });
  });
}
