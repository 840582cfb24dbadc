import type { Kind } from "../../project/export/files";
import type { Pin } from "../../project/saved";
import { papers } from "../../workers/client";
import { download } from "../components/download";
import { warnOf } from "../state/notices";
import { asTask } from "../state/tasks";

export const EVERYTHING: Kind[] = ["pdf", "svg", "data", "script", "text"];

/** Warnings that the user has `seen` beside a preview are not repeated. */
export async function saveFiles(pins: Pin[], kinds: Kind[], seen: string[] = []): Promise<void> {
  const made = await asTask("Exporting", "export", (task) => papers.files(task, pins, kinds));
  if (!made) return;
  download(made.content, made.name);
  warnOf(made.warnings.filter((warning) => !seen.includes(warning)));
}
