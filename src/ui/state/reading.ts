import type { GivenFile } from "../../project/loader";
import type { ReadOptions } from "../../project/session";
import { messageOf } from "../../trace/errors";
import { counted } from "../../trace/format";
import type { TraceInfo } from "../../trace/trace";
import { session } from "../../workers/client";
import { notify, showNotice } from "./notices";
import { ask } from "./questions";
import { asTask } from "./tasks";
import type { HashedFile } from "./traces";

/** A dataset that the worker has read. It may not be in the document yet. */
export interface Dataset {
  id: string;
  info: TraceInfo;
  files: HashedFile[];
}

/** Shows a notice for each unreadable file, and asks a question for each ambiguous one. */
export async function readFiles(files: GivenFile[], opening: ReadOptions = {}): Promise<Dataset[]> {
  const what = files.length === 1 ? files[0].name : counted(files.length, "file");
  const { settings = {} } = opening;
  const read = await asTask(`Reading ${what}`, "open", (task, onProgress) =>
    session.open(task, files, opening, onProgress),
  ).catch((error) => notify(`Could not read ${what}. ${messageOf(error)}`));
  if (!read) return [];

  for (const { ambiguity, ...problem } of read.problems)
    if (ambiguity) ask({ ...problem, ambiguity, settings });
  for (const problem of read.problems.filter(({ ambiguity }) => !ambiguity))
    showNotice(
      problem.isTooLarge
        ? `${problem.message} Open only some of its jobs or columns.`
        : problem.message,
      {
        label: problem.isTooLarge ? "Open a slice…" : "Read as…",
        run: () => ask({ ...problem, settings }),
      },
      "unread",
    );
  return read.opened;
}

/** Undefined if the user cancels it. */
export async function withHashes(
  files: GivenFile[],
  title: string,
): Promise<HashedFile[] | undefined> {
  const contents = files.map(({ content }) => content);
  const hashes = await asTask(title, "open", (task) => session.hash(task, contents));
  return (
    hashes && files.map((file, i) => ({ ...file, size: file.content.size, sha256: hashes[i] }))
  );
}

export async function readSample(id: string): Promise<Dataset[]> {
  const opened = await asTask("Making the sample", "open", (task) =>
    session.openSample(task, id),
  ).catch(notify);
  return opened ? [{ ...opened, files: [] }] : [];
}
