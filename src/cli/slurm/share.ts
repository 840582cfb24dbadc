import { range } from "d3-array";
import type { Parts } from "../../contracts/experiment";
import { packParts, unpackParts } from "../../project/stored-parts";
import { computeHere } from "../../project/workspace";
import { UsageError } from "../../trace/errors";
import { counted } from "../../trace/format";
import { z } from "../../trace/zod";
import { openPlanned } from "./experiment";
import { Folder, type Manifest, parsedIfSound, textIfAny, writeWhole } from "./folder";

const shareSchema = z.object({
  madeWith: z.string(),
  source: z.string(),
  digest: z.string(),
  parts: z.string(),
});

/** Dealt in turn, since neighbouring runs tend to be alike in cost. */
const runsOf = (share: number, { runs, shares }: Manifest) => range(share, runs, shares);

/** What one task of the array does. */
export async function runShare(path: string, number: string): Promise<void> {
  const folder = new Folder(path);
  const manifest = await folder.readManifest();
  const { madeWith, source, digest, shares } = manifest;
  const share = Number(number);
  if (!/^\d+$/.test(number) || share >= shares)
    throw new UsageError(`There is no share ${number}. They are numbered from 0 to ${shares - 1}.`);
  const { plan } = await openPlanned(folder, manifest);
  const runs = runsOf(share, manifest);
  console.log(`Share ${share} is making ${counted(runs.length, "run")}.`);
  const { model } = await computeHere({
    ...plan,
    parameters: { ...plan.parameters, only: runs.join() },
  });
  const parts = packParts(model as Parts<unknown>);
  await writeWhole(folder.share(share), `${JSON.stringify({ madeWith, source, digest, parts })}\n`);
  console.log(`Share ${share} is done.`);
}

/** A share's parts, or else what is wrong with it. */
export async function readShare(
  folder: Folder,
  manifest: Manifest,
  share: number,
): Promise<{ parts?: Parts<unknown>; fault?: string }> {
  const text = await textIfAny(folder.share(share));
  if (text === undefined) return { fault: await whyAbsent(folder, share) };
  const found = parsedIfSound(shareSchema, text);
  const parts = found && (await unpackParts(found.parts).catch(() => undefined));
  if (!found || !parts) return { fault: "cut short or damaged" };
  if (found.source !== manifest.source) return { fault: "made from another trace" };
  if (found.digest !== manifest.digest) return { fault: "made for another experiment" };
  if (found.madeWith !== manifest.madeWith) return { fault: `made by Queuelore ${found.madeWith}` };
  if (Object.keys(parts).join() !== runsOf(share, manifest).join())
    return { fault: "made of other runs than its own" };
  return { parts };
}

async function whyAbsent(folder: Folder, share: number): Promise<string> {
  const failure = await textIfAny(folder.file(folder.failureName(share)));
  if (failure === undefined) return "missing";
  const log = await textIfAny(folder.file(folder.logName(share)));
  const [, message] = log?.match(/.*^queuelore: ([^\n]*)/ms) ?? [];
  return `failed (${failure.trim()})${message ? `: ${message}` : ""}`;
}
