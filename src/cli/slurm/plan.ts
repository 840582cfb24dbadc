import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { version } from "../../../package.json";
import { counted, InputError, planExperiment } from "../../index";
import { type Assignments, TERMINAL_OPTIONS } from "../options";
import { Folder, writeAtomically } from "./folder";
import { jobScript, quoted, submitCommand } from "./script";

interface Flags {
  dir: string;
  shares: number;
  source?: string;
  allowCode?: boolean;
  set?: Assignments;
  input?: Assignments;
}

/** Writes a folder with a job-array script and all that its tasks need. No run is made. */
export async function plan(analysisId: string, path: string, flags: Flags): Promise<void> {
  const folder = new Folder(flags.dir);
  if (isTaken(folder.path))
    throw new InputError(`${folder.path} is not an empty folder. Choose another --dir.`);
  const experiment = await planExperiment(analysisId, path, {
    source: flags.source,
    allowCode: flags.allowCode,
    parameters: Object.fromEntries(flags.set ?? []),
    inputs: Object.fromEntries(flags.input ?? []),
    ...TERMINAL_OPTIONS,
  });
  const { request, digest, runs, description } = experiment;
  const shares = Math.min(runs, flags.shares);
  const manifest = { madeWith: version, ...request, digest, runs, shares };

  for await (const { sha256, content } of experiment.traces())
    await writeAtomically(folder.trace(sha256), content);
  await writeAtomically(folder.project, experiment.projectText);
  await writeAtomically(folder.manifest, `${JSON.stringify(manifest, null, 2)}\n`);
  const allowsCode = experiment.hasCode || flags.allowCode;
  const program = [process.execPath, realpathSync(process.argv[1])];
  await writeAtomically(folder.script, jobScript(folder, manifest, program, allowsCode));

  console.log(
    [
      ...description,
      `${counted(runs, "run")} in ${counted(shares, "share")}. Submit them, and merge when they have ended:`,
      `  ${submitCommand(folder)}`,
      `  queuelore slurm merge ${quoted(folder.path)}${flags.allowCode ? " --allow-code" : ""}`,
    ].join("\n"),
  );
}

const isTaken = (path: string) =>
  existsSync(path) && (!statSync(path).isDirectory() || readdirSync(path).length > 0);
