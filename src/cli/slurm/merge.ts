import { groups, range } from "d3-array";
import { counted, InputError } from "../../index";
import { type OutputFlags, output } from "../output";
import { Folder, type Manifest, writeAtomically } from "./folder";
import { asRanges, submitCommand } from "./script";
import { readShare } from "./share";

/** Gives what `run` would, and writes a project that holds the result. */
export async function merge(
  path: string,
  flags: OutputFlags & { project?: string; allowCode?: boolean },
) {
  const folder = new Folder(path);
  const manifest = await folder.readManifest();
  const parts = await allParts(folder, manifest);
  const { result, save } = await (await folder.openExperiment(manifest, flags.allowCode)).merge(
    parts,
  );
  await output(result, flags);
  const target = flags.project ?? folder.file("merged.zip");
  const project = await save(/\.zip$/i.test(target) ? folder.trace : undefined);
  await writeAtomically(target, project.stream());
  console.error(`Wrote ${target}, which opens in the dashboard.`);
}

async function allParts(folder: Folder, manifest: Manifest): Promise<string[]> {
  const parts: string[] = [];
  const faults = new Map<number, string>();
  for (const share of range(manifest.shares)) {
    const found = await readShare(folder, manifest, share);
    if (found.parts) parts.push(found.parts);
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
