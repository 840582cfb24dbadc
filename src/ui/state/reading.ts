import type { GivenFile } from "../../project/loader";
import type { Opening } from "../../project/session";
import { messageOf } from "../../trace/errors";
import { counted } from "../../trace/format";
import type { TraceInfo } from "../../trace/trace";
import { traces } from "../../workers/client";
import { notify, offer } from "./notices";
import { ask } from "./questions";
import { asTask } from "./tasks";
import type { HeldFile } from "./traces";

/** What the worker has read, and the document may not have yet. */
export interface Dataset {
  id: string;
  info: TraceInfo;
  files: HeldFile[];
}

/** What cannot be read is reported, or asked about. */
export async function readFiles(files: GivenFile[], opening: Opening = {}): Promise<Dataset[]> {
  const what = files.length === 1 ? files[0].name : counted(files.length, "file");
  const { settings = {} } = opening;
  const read = await asTask(`Reading ${what}`, "open", (task, onProgress) =>
    traces.open(task, files, opening, onProgress),
  ).catch((error) => notify(`Could not read ${what}. ${messageOf(error)}`));
  if (!read) return [];

  for (const { doubt, ...problem } of read.problems)
    if (doubt) ask({ ...problem, doubt, settings });
  for (const problem of read.problems.filter(({ doubt }) => !doubt))
    offer(
      problem.message,
      { label: "Read as…", run: () => ask({ ...problem, settings }) },
      "unread",
    );
  return read.opened;
}

/** Undefined if the user cancels it. */
export async function hashed(files: GivenFile[], title: string): Promise<HeldFile[] | undefined> {
  const contents = files.map(({ content }) => content);
  const hashes = await asTask(title, "open", (task) => traces.hash(task, contents));
  return (
    hashes && files.map((file, i) => ({ ...file, size: file.content.size, sha256: hashes[i] }))
  );
}

export async function readSample(): Promise<Dataset[]> {
  const opened = await asTask("Making the sample", "open", (task) => traces.openSample(task)).catch(
    notify,
  );
  return opened ? [{ ...opened, files: [] }] : [];
}
