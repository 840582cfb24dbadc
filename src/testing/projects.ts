import { createHash } from "node:crypto";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeSwf } from "../formats/write/swf";
import { sampleTrace } from "../project/sample";
import { FORMAT_VERSION } from "../project/saved";
import { Jobs } from "../trace/jobs";

export function sampleSwf(count, seed) {
  const { jobs, info } = sampleTrace(count, seed);
  return [...writeSwf(new Jobs(jobs), info)].join("");
}

export const hashOf = (content) => createHash("sha256").update(content).digest("hex");

/** A new folder with a project and its files. Each source has a `name` and its `content`. */
export function projectWith(sources, rest = {}) {
  const home = mkdtempSync(join(tmpdir(), "queuelore-"));
  const files = sources.map(({ name }) => join(home, name));
  const listed = sources.map(({ content, ...source }, i) => {
    writeFileSync(files[i], content);
    const size = Buffer.byteLength(content);
    return { size, sha256: hashOf(content), rules: [], runs: [], ...source };
  });
  const project = join(home, "project.json");
  const head = { format: "queuelore-project", version: FORMAT_VERSION, madeWith: "0.1.0" };
  writeFileSync(project, JSON.stringify({ ...head, sources: listed, figures: [], ...rest }));
  return { home, project, files };
}

export const savedRun = (analysis, parameters, more) => ({
  label: analysis,
  analysis,
  parameters,
  colour: 0,
  rules: [],
  needs: [],
  ...more,
});
