import { range } from "d3-array";
import { z } from "zod";
import { counted, runsIn, UsageError } from "../../index";
import { Folder, type Manifest, textIfAny, tryParse, writeAtomically } from "./folder";

const shareSchema = z.object({
  madeWith: z.string(),
  source: z.string(),
  digest: z.string(),
  parts: z.string(),
});

/** Runs are assigned round-robin, since neighbouring runs tend to cost about the same. */
const runsOf = (share: number, { runs, shares }: Manifest) => range(share, runs, shares);

/** What one task of the array does. */
export async function runShare(
  path: string,
  number: string,
  { allowCode }: { allowCode?: boolean } = {},
): Promise<void> {
  const folder = new Folder(path);
  const manifest = await folder.readManifest();
  const { madeWith, source, digest, shares } = manifest;
  const share = Number(number);
  if (!/^\d+$/.test(number) || share >= shares)
    throw new UsageError(`There is no share ${number}. They are numbered from 0 to ${shares - 1}.`);
  const experiment = await folder.openExperiment(manifest, allowCode);
  const runs = runsOf(share, manifest);
  console.log(`Share ${share} is making ${counted(runs.length, "run")}.`);
  const parts = await experiment.compute(runs);
  await writeAtomically(
    folder.share(share),
    `${JSON.stringify({ madeWith, source, digest, parts })}\n`,
  );
  console.log(`Share ${share} is done.`);
}

/** A share's parts, or else what is wrong with it. */
export async function readShare(
  folder: Folder,
  manifest: Manifest,
  share: number,
): Promise<{ parts?: string; fault?: string }> {
  const text = await textIfAny(folder.share(share));
  if (text === undefined) return { fault: await whyAbsent(folder, share) };
  const found = tryParse(shareSchema, text);
  const runs = found && (await runsIn(found.parts).catch(() => undefined));
  if (!found || !runs) return { fault: "cut short or damaged" };
  if (found.source !== manifest.source) return { fault: "made from another trace" };
  if (found.digest !== manifest.digest) return { fault: "made for another experiment" };
  if (found.madeWith !== manifest.madeWith) return { fault: `made by Queuelore ${found.madeWith}` };
  if (runs.join() !== runsOf(share, manifest).join())
    return { fault: "made of other runs than its own" };
  return { parts: found.parts };
}

async function whyAbsent(folder: Folder, share: number): Promise<string> {
  const failure = await textIfAny(folder.file(folder.failureName(share)));
  if (failure === undefined) return "missing";
  const log = await textIfAny(folder.file(folder.logName(share)));
  const [, message] = log?.match(/.*^queuelore: ([^\n]*)/ms) ?? [];
  return `failed (${failure.trim()})${message ? `: ${message}` : ""}`;
}
