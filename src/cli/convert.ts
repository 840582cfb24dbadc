import { pipeline } from "node:stream/promises";
import { WRITERS } from "../formats/formats";
import { openWorkspace } from "./open";

export async function convert(
  files: string[],
  options: { to: keyof typeof WRITERS; where?: string[] },
) {
  const { workspace } = await openWorkspace(files, options.where);
  await pipeline(WRITERS[options.to](workspace.jobs, workspace.info), process.stdout);
}
