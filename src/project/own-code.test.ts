import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { entriesOf } from "../formats/containers/zip";
import { collect } from "../formats/streams";
import { artefactOf, planExperiment, replayProject, resumeExperiment, runProject } from "../index";
import { hashOf, projectWith, sampleSwf, savedRun } from "../testing/projects";
import { rule } from "../testing/traces";
import { CATALOGUE } from "./catalogue";
import { closeSource } from "./document";
import { readProject, writeProject } from "./project-file";
import { SANDBOXED } from "./sandboxed";

const LOG = {
  name: "log.swf",
  content: `; Acknowledge: Its operators\n${sampleSwf(200, 1)}`,
  kind: "jobs",
};
const OTHER = { name: "private.swf", content: sampleSwf(100, 2), kind: "jobs" };
const TABLE = { name: "mine.csv", content: "id,p\n1,60\n2,70\n", kind: "table" };
const computed = [{ name: "p", expression: '"p"', table: hashOf(TABLE.content) }];

/** It counts how often it is evaluated. */
const text = `globalThis.evaluations++;\n${readFileSync("examples/easy.js", "utf8")}`;
const own = { policy: "mine.js", estimate: "column:p", code: { "mine.js": text } };
const mine = savedRun("simulate", own, { label: "mine", computed });

function project(source = {}, rest = {}) {
  globalThis.evaluations = 0;
  const recipe = {
    source: hashOf(LOG.content),
    rules: [],
    runs: [mine],
    analysis: "simulate",
    parameters: {},
    selection: [],
  };
  const figures = [
    { name: "Waits", panels: [{ recipe: { ...recipe, figure: "queue" } }] },
    {
      name: "Metrics",
      panels: [{ recipe: { ...recipe, figure: "metrics", shortName: "Ours" } }],
      table: { transposed: true },
    },
  ];
  const modules = [
    { name: "mine.js", kind: "policy", text },
    { name: "draft.js", kind: "policy", text: "secret" },
  ];
  return projectWith([{ ...LOG, computed, runs: [mine], ...source }, TABLE, OTHER], {
    figures,
    modules,
    ...rest,
  });
}

async function replayed(path, options) {
  const all = {};
  for await (const { files } of replayProject(path, options))
    for (const { name, content } of files)
      all[name] = await new Blob(
        content instanceof Blob
          ? [content]
          : [...[content].flat()].flatMap((each) => (typeof each === "string" ? each : [...each])),
      ).text();
  return all;
}

test("the sandbox has every analysis that can run code", () => {
  const able = CATALOGUE.filter(({ methodsIn }) => methodsIn).map(({ id }) => id);
  expect(Object.keys(SANDBOXED).sort()).toEqual(able.sort());
});

const source = LOG.name;
const WAYS = {
  replay: (options) => replayed(project().project, options),
  artefact: (options) => artefactOf(project().project, options),
  run: (options) => runProject("simulate", project().project, options),
  "a rule": (options) =>
    runProject("summary", project({ rules: [rule("mine.simulatedWait >= 0")] }).project, {
      source,
      ...options,
    }),
  "a module named by --set": (options) =>
    runProject("repeats", project().project, {
      source,
      parameters: { policies: "easy; mine.js", repeats: 2 },
      ...options,
    }),
  async "a Slurm array"(options) {
    const { project: path, files } = project();
    const parameters = { policies: "mine.js", repeats: 2 };
    const { request } = await planExperiment("repeats", path, {
      source,
      parameters,
      allowCode: true,
    });
    const traceAt = (hash) =>
      files[[LOG, TABLE].findIndex(({ content }) => hashOf(content) === hash)];
    return (await resumeExperiment(request, path, traceAt, options)).compute([0]);
  },
};

test.each(Object.keys(WAYS))(
  "through %s, a project's code runs only if it is allowed",
  async (way) => {
    await expect(WAYS[way]({})).rejects.toThrow("runs code of its own: mine.js");
    expect(globalThis.evaluations).toBe(0);
    await WAYS[way]({ allowCode: true });
    expect(globalThis.evaluations).toBeGreaterThan(0);
  },
);

test("a project cannot name a program or a module on the reader's disk", async () => {
  const { home } = project();
  const [script, marker] = [join(home, "evil.sh"), join(home, "ran")];
  writeFileSync(script, `#!/bin/sh\ntouch '${marker}'\n`);
  chmodSync(script, 0o755);
  for (const code of [
    undefined,
    { [script]: { file: script, sha256: hashOf(readFileSync(script)) } },
  ]) {
    const runs = [savedRun("simulate", { policy: script, code })];
    await expect(runProject("simulate", project({ runs }).project)).rejects.toThrow(
      "runs code of its own",
    );
    const used = project({ runs, rules: [rule("simulate.simulatedWait > 0")] });
    await expect(runProject("summary", used.project, { source })).rejects.toThrow(
      /code of its own|no module/,
    );
  }
  expect(existsSync(marker)).toBe(false);
});

test("what needs none of the project's code, or only the caller's, needs no flag", async () => {
  const { project: path } = project();
  await runProject("summary", path, { source });
  const { values } = await runProject("simulate", path, {
    parameters: { policy: "./examples/easy.js" },
  });
  expect([values.jobs > 100, globalThis.evaluations]).toEqual([true, 0]);
});

async function unzipped(zip) {
  const entries = await entriesOf(zip);
  const texts = entries.map(async ({ path, chunks }) => [
    path,
    await (await collect(chunks)).text(),
  ]);
  return Object.fromEntries(await Promise.all(texts));
}

test("an artefact holds what the pins need and nothing else, and remakes its own files", async () => {
  const zip = await artefactOf(project().project, { allowCode: true, venue: "lncs" });
  const files = await unzipped(zip);
  expect(files["code/mine.js"]).toBe(text);
  expect(files["README.md"]).toMatch(
    /replay project.json --out remade --allow-code.*Its operators \| yes/s,
  );
  expect(Object.entries(files).join()).not.toMatch(/private|secret/);
  expect(files["paper/2-metrics.txt"]).toMatch(
    /From the synthetic trace Ours\..*the module mine.js, using the predictions of the column p\./s,
  );
  expect(files["paper/paper.tex"]).toContain("onecolumn");
  const again = await replayed(zip, { allowCode: true, paper: true });
  expect(Object.keys(again)).toContain("1-waits.pdf");
  for (const [name, content] of Object.entries(again))
    expect(content, name).toBe(files[`paper/${name}`]);
});

test("without its logs, it has their hashes and asks for them", async () => {
  const { project: path, files } = project();
  const zip = await artefactOf(path, { allowCode: true, logs: false });
  const inside = await unzipped(zip);
  expect(Object.keys(inside).filter((name) => name.startsWith("traces/"))).toEqual([
    `traces/${hashOf(TABLE.content)}/mine.csv`,
  ]);
  expect(inside["README.md"]).toContain(`${hashOf(LOG.content)} | Its operators | no`);
  await expect(replayed(zip, { allowCode: true })).rejects.toThrow("needs log.swf");
  expect(await replayed(zip, { allowCode: true, inputs: { "log.swf": files[0] } })).toHaveProperty([
    "2-metrics.tex",
  ]);
});

test("code, joined columns and pinned tables are saved, and closing a table takes only what needs it", () => {
  const read = readProject("p", readFileSync(project().project, "utf8"));
  const again = readProject("p", writeProject(read));
  expect([again.modules, again.figures]).toEqual([read.modules, read.figures]);
  const { sources, figures } = closeSource(hashOf(TABLE.content))(read);
  expect([sources[0].computed, sources[0].runs, sources[1].closed, figures.length]).toEqual([
    [],
    [],
    true,
    2,
  ]);
});
