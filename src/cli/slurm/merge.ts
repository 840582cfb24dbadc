import { existsSync, openAsBlob } from "node:fs";
import { groups, range } from "d3-array";
import type { Parts } from "../../contracts/experiment";
import { inMebibytes, LIMITS } from "../../formats/limits";
import { chunksOf } from "../../formats/streams";
import { filesOfSource } from "../../project/document";
import { writeProject } from "../../project/project-file";
import { zipProject } from "../../project/project-zip";
import { type RunResult, recipeOf } from "../../project/runs";
import type { Project, RunRecipe, SavedSource } from "../../project/saved";
import { packParts, resultFromStored } from "../../project/stored-parts";
import { InputError } from "../../trace/errors";
import { counted } from "../../trace/format";
import { warningsOf } from "../open";
import { type Reporting, reportRun } from "../run";
import { openPlanned } from "./experiment";
import { Folder, type Manifest, writeWhole } from "./folder";
import { asRanges, submitCommand } from "./script";
import { readShare } from "./share";

/** Gives what `run` would, and writes a project that holds the result. */
export async function merge(path: string, options: Reporting & { project?: string }) {
  const folder = new Folder(path);
  const manifest = await folder.readManifest();
  const parts = packParts(await allParts(folder, manifest));
  const { project, workspace, others, plan } = await openPlanned(folder, manifest);
  const result = await resultFromStored(plan, { digest: manifest.digest, parts });
  const run = workspace.addRun(plan, result as RunResult);

  const warnings = [
    ...warningsOf(workspace),
    ...others.flatMap((other) => warningsOf(other).map((each) => `${other.info.name}: ${each}`)),
  ];
  await reportRun({ workspace, run, others, warnings }, options);

  const sources = project.sources.map((source) =>
    source.sha256 === manifest.source ? withRun(source, recipeOf(run)) : source,
  );
  const target = options.project ?? folder.file("merged.zip");
  await saveProject(target, { ...project, sources, active: manifest.source }, folder);
  console.error(`Wrote ${target}, which opens in the dashboard.`);
}

async function allParts(folder: Folder, manifest: Manifest): Promise<Parts<unknown>> {
  const parts: Parts<unknown> = {};
  const faults = new Map<number, string>();
  for (const share of range(manifest.shares)) {
    const found = await readShare(folder, manifest, share);
    Object.assign(parts, found.parts);
    if (found.fault) faults.set(share, found.fault);
  }
  if (faults.size === 0) return parts;
  const lacking = [...faults.keys()];
  throw new InputError(
    [
      `${lacking.length} of ${counted(manifest.shares, "share")} cannot be merged.`,
      ...groups(lacking, (share) => faults.get(share)).map(
        ([fault, shares]) =>
          `  ${shares.length > 1 ? "Shares" : "Share"} ${asRanges(shares)}: ${fault}`,
      ),
      `A task's log is ${folder.logName("N")}. Once squeue lists none of these, run them again:`,
      `  ${submitCommand(folder, lacking)}`,
    ].join("\n"),
  );
}

/** In place of its earlier run of that analysis, and under a label that no other run has. */
function withRun(source: SavedSource, run: RunRecipe): SavedSource {
  const others = source.runs.filter(({ analysis }) => analysis !== run.analysis);
  let { label } = run;
  for (let n = 2; others.some((other) => other.label === label); n++) label = `${run.label}${n}`;
  return { ...source, runs: [...others, { ...run, label }] };
}

/** A zip has the traces too. */
async function saveProject(path: string, project: Project, folder: Folder): Promise<void> {
  const text = writeProject(project);
  if (Buffer.byteLength(text) > LIMITS.projectBytes)
    throw new InputError(
      `The result is over the limit of ${inMebibytes(LIMITS.projectBytes)} for a project, so none was written. --json and --out give all of it.`,
    );
  if (!/\.zip$/i.test(path)) return writeWhole(path, text);
  const traces = new Map<string, Blob>();
  for (const { sha256 } of project.sources.flatMap(filesOfSource))
    if (existsSync(folder.trace(sha256)))
      traces.set(sha256, await openAsBlob(folder.trace(sha256)));
  await writeWhole(path, chunksOf((await zipProject(project, traces)).stream()));
}
