import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { build, preview } from "vite";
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
  for (const [folder, packages] of Object.entries(LICENSED)) {
    const notices = readFileSync(join(installed, "dist", folder, "licences.txt"), "utf8").split(
      /^==== /m,
    );
    for (const [name, words] of Object.entries(packages))
      expect(
        notices.find((notice) => notice.startsWith(`${name} `)),
        name,
      ).toContain(words);
  }
}

const SCRIPT = `import { open, run } from "queuelore";

const trace = await open(${JSON.stringify(resolve(LOG))});
const { values, tables, columns } = await run("simulate", trace, { policy: "easy" });
console.log(JSON.stringify([trace.count, columns.simulatedWait.length, tables.metrics.length]));
if (!(values.meanWait >= 0)) throw new Error("There is no mean wait.");
// @ts-expect-error
export const misspelt = () => values.meanWaits;
// @ts-expect-error
export const foreign = () => run("simulate", trace, { policy: "fcfs", giveUp: 0.1 });
`;

/** A script runs, and type-checks with nothing but the package's own declarations. */
function expectLibrary(home) {
  writeFileSync(join(home, "script.mts"), SCRIPT);
  const tsc = resolve("node_modules/typescript/bin/tsc");
  runIn(home, process.execPath, tsc, "--strict", "--module", "nodenext", "script.mts");
  const printed = runIn(home, process.execPath, "script.mjs");
  expect(JSON.parse(printed)).toEqual([ROWS.length, ROWS.length, 2]);
}

test("through a bundler, the library opens a Blob, solves and writes figures in a page @slow", async ({
  page,
}) => {
  const home = scratch();
  mkdirSync(join(home, "node_modules"));
  symlinkSync(resolve("."), join(home, "node_modules/queuelore"));
  const log = JSON.stringify(readFileSync(firstRows(100), "utf8"));
  writeFileSync(
    join(home, "index.html"),
    `<script type="module">
      import { open, run } from "queuelore";
      (async () => {
        const result = await run("provisioning", await open(new Blob([${log}])), { repeats: 1 });
        for await (const { name } of result.files({ format: "pdf" })) if (name.endsWith(".pdf")) return name;
      })().catch(String).then((text) => document.body.append(text));
    </script>`,
  );
  await build({ root: home, configFile: false, logLevel: "error", build: { minify: false } });
  const server = await preview({
    root: home,
    configFile: false,
    preview: { host: "127.0.0.1", port: 0 },
  });
  try {
    await page.goto(server.resolvedUrls.local[0]);
    await expect(page.locator("body")).toHaveText(/^[\w-]+\.pdf$/);
  } finally {
    await server.close();
  }
});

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

    expectLibrary(home);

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
